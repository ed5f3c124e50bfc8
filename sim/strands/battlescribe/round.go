package battlescribe

import (
	"cmp"
	"fmt"
	"slices"
)

// stockTargets go from light to heavy. profile is one that plans know by name.
var stockTargets = [...]struct {
	name, profile  string
	models, wounds int
}{
	{"Enemy Intercessors", "Intercessor", 5, 2},
	{"Enemy Terminators", "Terminator", 5, 3},
	{"Enemy Leman Russ", "Leman Russ", 1, 13},
}

// The most that a draft has, which is within the limits of a plan.
const (
	maxTargets = 60
	maxSteps   = 400
)

// A round is a guess at what an army will do.
type round struct {
	*Roster
	steps   []step
	targets []target
	// stepNames are apart from the units' names.
	stepNames names
}

// A step is a line of the plan. One that is spare is written as a comment.
type step struct {
	phase, yaml string
	spare       bool
}

type target struct {
	label string
	stock int
	// harm is about how many wounds its attackers will take off, in twelfths.
	harm int
}

// An order is one unit's attacks with one weapon.
type order struct {
	by     string
	weapon Weapon
	needs  string
	spare  bool
}

func (r *Roster) newRound() *round {
	d := &round{Roster: r, stepNames: names{}}
	var shots, blows []order
	var charges []step
	for _, u := range r.Units {
		for _, w := range u.Weapons {
			if !w.Melee {
				shots = append(shots, order{by: u.Label, weapon: w})
			}
		}
		if charge, fights := d.charge(u); len(fights) > 0 {
			charges, blows = append(charges, charge), append(blows, fights...)
		}
	}
	// Steps against one target go together, which keeps the plan quick to solve.
	slices.SortStableFunc(shots, func(a, b order) int { return b.weapon.stock() - a.weapon.stock() })
	shooting, fighting := d.attack("Shooting", shots), d.attack("Fight", blows)
	runner := r.best(func(u Unit) int { return u.Models })
	mark := r.best(func(u Unit) int { return int(u.Points) })
	d.steps = slices.Concat(
		[]step{{phase: "Movement", yaml: fmt.Sprintf("{name: %s, by: %s, advance: 4, worth: 10}", d.stepName("Run to an objective"), quote(runner))}},
		d.cast(mark), shooting, charges, fighting,
		[]step{{phase: "The enemy's turn", yaml: fmt.Sprintf("{name: %s, defend: {attacks: 4, skill: 3+, strength: 9, ap: -3, damage: D6}, target: %s}", d.stepName("Return fire"), quote(mark))}},
	)
	if len(d.steps) > maxSteps {
		r.warn("The plan stops after %d steps.", maxSteps)
		d.steps = d.steps[:maxSteps]
	}
	return d
}

func (d *round) stepName(name string) string { return quote(d.stepNames.unique(name)) }

// best returns the unit that scores most, among those with Strands of Fate if there are any.
func (r *Roster) best(score func(Unit) int) string {
	rank := map[bool]int{true: 1}
	return slices.MaxFunc(r.Units, func(a, b Unit) int { return cmp.Or(rank[a.Fate]-rank[b.Fate], score(a)-score(b)) }).Label
}

func (u Unit) punch(melee bool) (total int) {
	for _, w := range u.Weapons {
		if w.Melee == melee {
			total += w.punch()
		}
	}
	return total
}

// charge has a unit charge and fight, if it has any weapon for that. The steps
// are spare if it does more by shooting or is a psyker.
func (d *round) charge(u Unit) (step, []order) {
	if !slices.ContainsFunc(u.Weapons, func(w Weapon) bool { return w.Melee && w.Name != bareHands.Name }) {
		return step{}, nil
	}
	name, spare := d.stepName(u.Label+" charge"), u.punch(true) <= u.punch(false) || len(u.Powers) > 0
	var fights []order
	for _, w := range u.Weapons {
		if w.Melee {
			fights = append(fights, order{u.Label, w, name, spare})
		}
	}
	return step{"Charge", fmt.Sprintf("{name: %s, by: %s, charge: 8}", name, quote(u.Label)), spare}, fights
}

// stock returns the kind of target that a weapon suits.
func (w Weapon) stock() int {
	switch damage := w.damage.twiceMean(); {
	case w.Strength >= 7 && damage >= 6:
		return 2
	case damage >= 4:
		return 1
	}
	return 0
}

func (d *round) attack(phase string, orders []order) (steps []step) {
	fresh := len(d.targets) // what was shot at is not charged
	for _, o := range orders {
		needs, stock := "", o.weapon.stock()
		if o.needs != "" {
			needs = ", needs: " + o.needs
		}
		t := d.target(stock, fresh)
		if !o.spare {
			// About a third of attacks get through.
			t.harm += o.weapon.attacks.twiceMean() * min(o.weapon.damage.twiceMean(), 2*stockTargets[stock].wounds)
		}
		yaml := fmt.Sprintf("{name: %s, by: %s%s, attack: %s, target: %s}", d.stepName(o.by+" - "+o.weapon.Name), quote(o.by), needs, o.weapon.spell(), quote(t.label))
		steps = append(steps, step{phase, yaml, o.spare})
	}
	return steps
}

// target returns one of a kind, from the first on, that is not likely to be nearly dead.
func (d *round) target(stock, first int) *target {
	kind := stockTargets[stock]
	for i := len(d.targets) - 1; i >= 0; i-- {
		if t := &d.targets[i]; t.stock == stock && (i >= first && t.harm < 8*kind.models*kind.wounds || len(d.targets) >= maxTargets) {
			return t
		}
	}
	d.targets = append(d.targets, target{label: d.names.unique(kind.name), stock: stock})
	return &d.targets[len(d.targets)-1]
}

// cast has each psyker cast what it can. Only Smite may be cast twice.
func (d *round) cast(mark string) (steps []step) {
	cast := map[string]bool{}
	for _, u := range d.Units {
		left := u.casts
		for _, power := range u.Powers {
			if len(d.targets) == 0 {
				d.target(0, 0)
			}
			on := d.targets[0].label
			if power == "Guide" {
				on = d.best(func(u Unit) int { return u.punch(false) })
			} else if power == "Fortune" {
				on = mark
			}
			spare := left == 0 || cast[power] && power != "Smite"
			if !spare {
				left, cast[power] = left-1, true
			}
			steps = append(steps, step{"Psychic", fmt.Sprintf("{name: %s, by: %s, power: %s, target: %s}", d.stepName(power), quote(u.Label), power, quote(on)), spare})
		}
	}
	return steps
}
