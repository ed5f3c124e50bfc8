package retention

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/ruling"
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/strategies/retention/internal/exact"
)

// Midround asks whether to spend a die now. A step may be given by its name or
// by its number from 1.
type Midround struct {
	Plan strands.Plan
	Step string
	// Attacks is how many of the step's attacks are left, the next included. 0
	// means all of them.
	Attacks int
	Left    strands.Dice
	// Lost is the wounds that units have lost so far, by name.
	Lost map[string]int
	// Failed are the earlier tests that failed. The rest succeeded, if they happened.
	Failed  []string
	Effort  Effort
	Rulings ruling.Choices
}

// MidroundResult answers a [Midround].
type MidroundResult struct {
	Step    string       `json:"step"`
	Attacks int          `json:"attacks,omitempty"`
	Left    strands.Dice `json:"left"`
	// Spend is whether a die should go on any of Rolls.
	Spend bool `json:"spend"`
	// Rolls are those that a die could go on: the step's test, or the rolls of
	// its next attack, each supposing that the attack gets that far.
	Rolls []Verdict `json:"rolls"`
	// Gain is what the dice left are worth over the rest of the round.
	Gain          float64        `json:"gain"`
	Dice          []Outlook      `json:"dice"`
	Approximation *Approximation `json:"approximation,omitempty"`
}

// A Verdict is whether to spend on one roll.
type Verdict struct {
	Roll string       `json:"roll"`
	Face strands.Face `json:"face"`
	// Spend is how many dice to spend, and Margin what spending gains over
	// holding on: below 0 if holding is better.
	Spend  int     `json:"spend"`
	Margin float64 `json:"margin"`
}

// Solve works out the verdicts.
func (m Midround) Solve(ctx context.Context) (MidroundResult, error) {
	round, err := newRound(m.Plan, m.Rulings, m.Effort)
	if err != nil {
		return MidroundResult{}, err
	}
	if round.From, err = m.start(); err != nil {
		return MidroundResult{}, err
	}
	sol, err := solve(ctx, round, m.Left, m.Left.Len())
	if err != nil {
		return MidroundResult{}, err
	}
	r := MidroundResult{Step: m.Plan.Steps()[round.From.Step].Name, Attacks: round.From.Attacks, Left: m.Left, Rolls: []Verdict{}, Gain: sol.Gain(m.Left)}
	for _, option := range sol.Options(m.Left) {
		v := Verdict{Roll: option.Face.Roll(), Face: option.Face, Spend: option.Spend, Margin: slices.Max(option.Margins)}
		if option.AgainstSix {
			v.Roll += " against a wound roll of 6"
		}
		r.Rolls, r.Spend = append(r.Rolls, v), r.Spend || v.Spend > 0
	}
	if r.Dice, err = outlooks(ctx, sol, m.Left); err != nil {
		return MidroundResult{}, err
	}
	r.Approximation, err = measureGain(ctx, sol, m.Left)
	return r, err
}

// start checks how the round stands, and reports every fault.
func (m Midround) start() (exact.Start, error) {
	steps := m.Plan.Steps()
	at, stepErr := findStep(steps, m.Step)
	lost, lostErr := m.lost()
	start := exact.Start{Step: at, Lost: lost}
	faults := []error{stepErr, lostErr, checkHeld(m.Left, m.Plan.Allowance)}
	for _, name := range m.Failed {
		i, err := findStep(steps, name)
		if err == nil && stepErr == nil && (i >= at || !steps[i].IsTest()) {
			err = input.Errorf("%s cannot have failed: it is no Advance, charge or psychic test before %s", input.Quote(steps[i].Name), input.Quote(steps[at].Name))
		}
		start.Failed, faults = append(start.Failed, i), append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return start, err
	}
	for i, s := range steps[:at+1] {
		missed := slices.IndexFunc(s.Needs, func(need int) bool { return slices.Contains(start.Failed, need) })
		if missed >= 0 && i == at {
			return start, input.Errorf("%s does not happen, since %s did not succeed", input.Quote(s.Name), input.Quote(steps[s.Needs[missed]].Name))
		} else if missed >= 0 {
			start.Failed = append(start.Failed, i)
		}
	}
	var err error
	start.Attacks, err = m.attacksLeft(steps[at])
	return start, err
}

func (m Midround) attacksLeft(s strands.Step) (int, error) {
	if s.IsTest() {
		if m.Attacks != 0 {
			return 0, input.Errorf("%s has no attacks", input.Quote(s.Name))
		}
		return 0, nil
	}
	switch attacks := s.Volley(0).Attacks; {
	case m.Attacks < 0 || m.Attacks > attacks.Max():
		return 0, input.Errorf("%s has at most %d attacks, so %d cannot be left", input.Quote(s.Name), attacks.Max(), m.Attacks)
	case m.Attacks > 0:
		return m.Attacks, nil
	case attacks.Min() != attacks.Max():
		return 0, input.Errorf("%s makes %v attacks, so say how many attacks are left", input.Quote(s.Name), attacks)
	default:
		return attacks.Max(), nil
	}
}

func (m Midround) lost() (map[int]int, error) {
	units, lost := m.Plan.Units(), map[int]int{}
	names := make([]string, len(units))
	for i, u := range units {
		names[i] = u.Name
	}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(m.Lost)) {
		i, err := input.Choose("unit", name, names)
		_, twice := lost[i]
		switch wounds := m.Lost[name]; {
		case err != nil:
		case twice:
			err = input.Errorf("the wounds of %s are given twice", input.Quote(names[i]))
		case wounds < 0 || wounds > units[i].AllWounds():
			err = input.Errorf("%s has %d wounds, so it cannot have lost %d", input.Quote(names[i]), units[i].AllWounds(), wounds)
		default:
			lost[i] = wounds
		}
		faults = append(faults, err)
	}
	return lost, errors.Join(faults...)
}

func findStep(steps []strands.Step, name string) (int, error) {
	names := make([]string, len(steps))
	for i, s := range steps {
		names[i] = s.Name
	}
	i, err := input.Choose("step", name, names)
	if number, notNumber := input.Whole(name, 1, len(steps)); err != nil && notNumber == nil {
		return number - 1, nil
	}
	if err == nil && slices.ContainsFunc(names[i+1:], func(other string) bool { return input.Same(other, name) }) {
		err = input.Errorf("more than one step is named %s; give its number", input.Quote(name))
	}
	return i, err
}
