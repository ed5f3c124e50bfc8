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

// A Roll is what a die is rolled for.
type Roll uint8

const (
	PriorityRoll Roll = iota
	FiftyFifty        // sight, spotting, things in the way, barriers, and every roll-off
	FightRoll
	HitRoll
	WoundRoll
	ResolveRoll
	repeatRoll // a re-roll, whose die stays what it was rolled for
)

// A Die is one D6 on the table.
type Die struct {
	Face  int
	Roll  Roll
	Owner *Model
	spent int // the points that raised it
}

// Adjust spends a Hero's points to move a die up or down, by 1 for each, or says
// why the rules forbid it. There is no cap. Every point spent on a die is spent
// here. The ability to adjust the priority roll is an [Action].
func (r Rules) Adjust(hero *Model, d *Die, by int) error {
	switch {
	case d.Roll == FiftyFifty:
		return ErrFiftyFifty
	case d.Roll == PriorityRoll:
		return ErrPriority
	case d.Owner != hero:
		return ErrNotOwnDie
	case d.Roll == ResolveRoll && !r.ResolveBoost:
		return ErrResolveDie
	}
	if err := hero.pay(max(by, -by)); err != nil {
		return err
	}
	d.Face += by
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
