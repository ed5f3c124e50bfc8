package played

import (
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/strategies/retention/internal/exact"
)

// A test has its result ready for every four dice: two rolled and two re-rolled.
type test struct {
	face               strands.Face
	results            [][fourDice]result // by fate dice spent, up to the most that help
	harm, peak, perils harm
}

const fourDice = 6 * 6 * 6 * 6

type result struct{ success, peak, perils bool }

func newTest(s strands.Step, t strands.Test) test {
	own := test{face: t.Kind, harm: newHarm(t.Harm), peak: newHarm(t.Peak), perils: newHarm(t.Perils)}
	own.results = make([][fourDice]result, 1+exact.UsefulDice(t)*bit(s.Fate))
	for fate := range own.results {
		for n := range fourDice {
			r := t.Take(fate, [2]int{n/216 + 1, n/36%6 + 1}, [2]int{n/6%6 + 1, n%6 + 1})
			own.results[fate][n] = result{r.Success, r.Peak, r.Perils}
		}
	}
	return own
}

func (r *Round) takeTest(i, cast int) int64 {
	s, key := &r.steps[i], r.key.With(uint64(i))
	t, fate := &s.tests[cast], 0
	if len(t.results) > 1 && r.hands.Less(r.hand, t.face) >= 0 {
		if fate = 1; r.spending == exact.Optimal {
			r.solution.Choices(&r.choices, i, cast, r.standing)
			fate = r.choices.OnTest(r.hand)
		}
		for range fate {
			r.hand = r.hands.Less(r.hand, t.face)
		}
	}
	rolled, _ := Draw(uint64(key), fourDice)
	result := t.results[fate][rolled]
	r.standing[len(r.units)+i] = bit(result.success)
	score := s.worth * int64(bit(result.success))
	if s.Target != strands.NoUnit && result.success {
		h := &t.harm
		if result.peak {
			h = &t.peak
		}
		score += r.inflictMortals(s.Target, h.roll(key.With(0)))
	}
	if s.Caster != strands.NoUnit && result.perils {
		score -= r.inflictMortals(s.Caster, t.perils.roll(key.With(1)))
	}
	return score
}

func (r *Round) inflictMortals(unit, wounds int) int64 {
	return r.suffer(unit, min(r.standing[unit]+wounds, r.units[unit].all))
}
