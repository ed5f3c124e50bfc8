package destiny

import "errors"

// What the rules forbid.
var (
	ErrNotOwnDie   = errors.New("a point moves only the Hero's own dice")
	ErrFiftyFifty  = errors.New("no point may be spent on a 50/50 roll")
	ErrPriority    = errors.New("only an ability can adjust the priority roll")
	ErrResolveDie  = errors.New("no point may be spent on the Heroic Resolve die")
	ErrNoPoints    = errors.New("the Hero does not have the points")
	ErrWrongPhase  = errors.New("the action may not be used now")
	ErrNoAction    = errors.New("the Hero does not have that action, or has used it this turn")
	ErrWrongTarget = errors.New("the action cannot be used on that model")
)

// A roll is what a die is rolled for.
type roll uint8

const (
	priorityRoll roll = iota
	fiftyFifty
	fightRoll
	hitRoll
	woundRoll
	resolveRoll
	repeatRoll // a re-roll, whose die stays what it was rolled for
)

// A die is one D6 on the table.
type die struct {
	face  int
	spent int // the points that raised it
	roll  roll
	owner *Model
}

// adjust spends a Hero's points to move a die up or down, by 1 for each. There
// is no cap. Every point spent on a die is spent here.
func (r Rules) adjust(hero *Model, d *die, by int) error {
	switch {
	case d.roll == fiftyFifty:
		return ErrFiftyFifty
	case d.roll == priorityRoll:
		return ErrPriority
	case d.owner != hero:
		return ErrNotOwnDie
	case d.roll == resolveRoll && !r.ResolveBoost:
		return ErrResolveDie
	}
	if err := hero.pay(max(by, -by)); err != nil {
		return err
	}
	d.face += by
	d.spent += by
	return nil
}

func (m *Model) pay(points int) error {
	if points > m.Destiny {
		return ErrNoPoints
	}
	m.Destiny -= points
	return nil
}
