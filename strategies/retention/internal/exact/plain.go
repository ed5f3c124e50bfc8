package exact

import (
	"context"
	"slices"

	"github.com/oddsmith/oddsmith/sim/strands"
)

// Plain follows a round with no fate dice, and returns each step's account, the
// round's value and the tests, if any, that had to be approximated.
//
// Without fate dice one unit's wounds have no bearing on another's. So it takes
// the units one at a time, and stays exact where a [Layout] could not.
func Plain(ctx context.Context, r Round) (accounts []Account, value float64, forgotten []string, err error) {
	steps := r.Plan.Steps()
	units := []int{strands.NoUnit} // which comes first, for the tests alone
	for _, s := range steps {
		units = append(units, s.Target, s.Caster)
	}
	slices.Sort(units)
	units = slices.Compact(units)
	r.Dice, r.Most, r.Budget = strands.Dice{}, 0, r.Budget.Times(4/float64(len(units)+3), 1)
	for _, unit := range units {
		l, err := lay(ctx, r, concerning(unit, steps))
		if err != nil {
			return nil, 0, nil, err
		}
		own, err := (&Solution{Layout: l}).Trace(ctx, strands.Dice{})
		if err != nil {
			return nil, 0, nil, err
		}
		if unit == strands.NoUnit {
			accounts = own
		}
		for i, s := range steps {
			if value += own[i].Points; unit == strands.NoUnit {
				value += float64(s.Worth * own[i].Success)
			} else if s.Target == unit {
				accounts[i] = own[i]
			}
		}
		forgotten = append(forgotten, l.Forgotten...)
	}
	slices.Sort(forgotten)
	return accounts, value, slices.Compact(forgotten), nil
}

// concerning returns the steps with whatever cannot touch one unit left out.
func concerning(unit int, steps []strands.Step) []strands.Step {
	kept := make([]strands.Step, len(steps))
	read := make([]bool, len(steps))
	for i, s := range slices.Backward(steps) {
		if s.Target != unit {
			s.Target = strands.NoUnit
		}
		if s.Caster != unit {
			s.Caster = strands.NoUnit
		}
		touches := s.Target != strands.NoUnit || s.Caster != strands.NoUnit
		if !touches && !read[i] && (unit != strands.NoUnit || !s.IsTest()) {
			continue
		}
		if !touches && s.Kind != strands.ChargeStep { // a power may re-roll a charge
			s.Powers = nil
		}
		s.Fate = false
		for _, earlier := range slices.Concat(s.Needs, s.Powers) {
			read[earlier] = true
		}
		kept[i] = s
	}
	return kept
}
