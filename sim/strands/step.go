package strands

import "github.com/oddsmith/oddsmith/sim/dice"

// A Kind is what happens in a step.
type Kind string

// The kinds of step. An AttackStep is ours and a DefendStep is theirs.
const (
	AdvanceStep Kind = "advance"
	ChargeStep  Kind = "charge"
	PsychicStep Kind = "psychic"
	AttackStep  Kind = "attack"
	DefendStep  Kind = "defend"
)

func (k Kind) attacks() bool { return k == AttackStep || k == DefendStep }

// NoUnit stands for the index of a unit where there is none.
const NoUnit = -1

// A Step is one thing that happens in a round. It knows units and other steps
// by their indexes in the plan.
type Step struct {
	Name string
	Kind Kind
	// Target is the unit that the step may harm, and Caster the one that its
	// Perils would.
	Target, Caster int
	// Needs are the earlier steps that must all succeed for this one to happen.
	Needs []int
	// Powers are the earlier steps that change this one if they succeed.
	Powers []int
	// Worth is the points that success earns.
	Worth float64
	// Fate is whether our unit in this step may spend fate dice.
	Fate bool

	by      int
	setting setting   // with no power cast
	changes []setting // what each of Powers adds

	weapon weapon
	victim Unit

	need, modifier        int
	reroll                bool
	mortals, peak, perils *dice.Expr
	// What success gives, and to which unit.
	boon      boon
	recipient int
}

// IsTest reports whether the step is a [Test]. If not, it is a [Volley].
func (s Step) IsTest() bool { return !s.Kind.attacks() }

// Test returns the step's test. Bit i of cast says whether Powers[i] succeeded.
func (s Step) Test(cast int, rules Rules) Test {
	set := s.settingWith(cast)
	return Test{
		Kind:     map[Kind]Face{AdvanceStep: Advance, ChargeStep: Charge, PsychicStep: Psychic}[s.Kind],
		Need:     s.need,
		Modifier: s.modifier,
		Reroll:   s.reroll || set.actor.rerollCharges,
		Harm:     mortalWounds(s.mortals, set.target),
		Peak:     mortalWounds(s.peak, set.target),
		Perils:   mortalWounds(s.perils, set.actor),
		rules:    rules,
	}
}

// Volley returns the step's attacks. cast is as for [Step.Test].
func (s Step) Volley(cast int) Volley { return s.weapon.volley(s.victim, s.settingWith(cast)) }

func (s Step) settingWith(cast int) setting {
	set := s.setting
	for i, change := range s.changes {
		if cast>>i&1 == 1 {
			set = set.and(change)
		}
	}
	return set
}

// bind works the units' abilities, and the powers of earlier steps, into the step.
func (s *Step) bind(units []Unit, earlier []Step) {
	ours := s.by
	if s.Kind == DefendStep {
		ours = s.Target
	}
	s.Fate = s.Fate && (ours == NoUnit || !units[ours].lacksFate)
	if s.Target != NoUnit {
		s.victim = units[s.Target]
	}
	for i := range units {
		if i == s.by || i == s.Target {
			for _, b := range boonsOn(units, i) {
				s.setting = s.setting.and(s.settingOf(i, b))
			}
		}
	}
	for i, power := range earlier {
		if power.recipient == NoUnit {
			continue
		}
		if change := s.settingOf(power.recipient, power.boon); change != (setting{}) {
			s.Powers, s.changes = append(s.Powers, i), append(s.changes, change)
		}
	}
}

// A power is a psychic power that plans may name.
type power struct {
	name          string
	warpCharge    int
	boon          boon
	mortals, peak string
}

var powers = []power{
	{name: "Smite", warpCharge: 5, mortals: "D3", peak: "D6"},
	{name: "Guide", warpCharge: 6, boon: boon{own: effect{offence: offence{rerollHits: Failures}}}},
	{name: "Doom", warpCharge: 7, boon: boon{against: effect{offence: offence{rerollWounds: Failures}}}},
	{name: "Fortune", warpCharge: 6, boon: boon{own: effect{defence: defence{feelNoPain: 5}}}},
}

// perilsWounds are the mortal wounds of Perils of the Warp.
const perilsWounds = "D3"
