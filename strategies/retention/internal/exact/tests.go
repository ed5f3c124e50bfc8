package exact

import (
	"slices"

	"github.com/oddsmith/oddsmith/sim/strands"
)

// A chance is one result of a test with its probability.
type chance struct {
	strands.Result
	p float64
}

// chances counts the results of a test over every roll and re-roll.
func chances(t strands.Test, fate int) []chance {
	rerolls := 1 + 35*bit(t.Reroll)
	var all []chance
	for first := range 36 {
		for second := range rerolls {
			result := t.Take(fate, [2]int{first/6 + 1, first%6 + 1}, [2]int{second/6 + 1, second%6 + 1})
			at := slices.IndexFunc(all, func(c chance) bool { return c.Result == result })
			if at < 0 {
				at, all = len(all), append(all, chance{Result: result})
			}
			all[at].p++
		}
	}
	for i := range all {
		all[i].p /= float64(36 * rerolls)
	}
	return all
}

// UsefulDice is how many fate dice can better a test's chances.
func UsefulDice(t strands.Test) int {
	merit := func(fate int) (sum float64) {
		for _, c := range chances(t, fate) {
			sum += float64(c.p * float64(bit(c.Success)+bit(c.Peak && t.Peak != t.Harm)))
		}
		return sum
	}
	n := 0
	for n < t.MostFateDice() && merit(n+1) > merit(n)+tie {
		n++
	}
	return n
}

func testGraph(step strands.Step, t strands.Test, units []strands.Unit) *graph {
	g := newGraph()
	built := map[strands.Result]mix{}
	sequel := func(r strands.Result) mix {
		if r.Total = 0; built[r] == nil {
			next := only(bit(r.Success))
			if r.Peak {
				next = g.hurt(t.Peak, step.Target, units, next)
			} else if r.Success {
				next = g.hurt(t.Harm, step.Target, units, next)
			}
			if r.Perils {
				next = g.hurt(t.Perils, step.Caster, units, next)
			}
			built[r] = next
		}
		return built[r]
	}
	options := make([]mix, 1+UsefulDice(t)*bit(step.Fate))
	for fate := range options {
		g.results = append(g.results, chances(t, fate))
		for _, c := range g.results[fate] {
			options[fate] = options[fate].plus(c.p, sequel(c.Result))
		}
	}
	return g.finish(g.choose(t.Kind, options...))
}
