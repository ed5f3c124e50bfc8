package balance

import (
	"cmp"
	"slices"

	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

// A forecast is what a move is expected to do to its army's score against each
// opponent, and how far off that may be.
type forecast struct {
	move
	effects []int64
	doubt   int64
}

// forecast reads a move's own trials, or else scales those of the nearest move in its direction.
func (s *search) forecast(m move) (forecast, bool) {
	c := m.cell
	near := m.to
	for near != c.at && c.rungs[near].trials == 0 {
		near += cmp.Compare(c.at, near)
	}
	if near == c.at {
		return forecast{}, false
	}
	r := &c.rungs[near]
	// More of a stat nearly always helps, which decides it when nothing shows.
	common := int64(near - c.at)
	for _, effect := range r.effects {
		common += effect
	}
	common /= int64(len(r.effects))
	// A move does much the same against every opponent, so the differences are
	// believed only as far as they stand out from the noise.
	noise, spread := standardError(r.trials)*2/3, abs(common)/2+whole/500
	// A better stat that hurts only exploits the policy's misjudgment, so no patch may rest on one.
	if c.stat != warpspawn.CountStat && m.to != c.origin && common*int64(cmp.Compare(c.at, m.to)) > 2*noise {
		return forecast{}, false
	}
	f := forecast{move: m, effects: make([]int64, len(r.effects))}
	steps, nearSteps := int64(abs(m.to-c.at)), int64(abs(near-c.at))
	for j, effect := range r.effects {
		f.effects[j] = (common + (effect-common)*spread*spread/(spread*spread+noise*noise)) * steps / nearSteps
	}
	f.doubt = (noise*steps + abs(common)*(steps-nearSteps)/3) / nearSteps
	return f, true
}

// rank returns the most promising plans, best first: every move, and every two
// measured moves of one army.
func (s *search) rank() []plan {
	const kept, mostPaired = 200, 200
	var best []plan
	changes, gaps := s.changes(), make([]int64, len(s.gaps))
	consider := func(moves []move, doubt int64, effects ...[]int64) {
		p := s.judge(moves, gaps, doubt, effects...)
		if len(best) == kept && comparePlans(p, best[kept-1]) >= 0 || !s.allows(moves, changes) {
			return
		}
		at, _ := slices.BinarySearchFunc(best, p, func(a, b plan) int { return cmp.Or(comparePlans(a, b), -1) })
		p.moves, p.gaps = slices.Clone(moves), nil
		best = slices.Insert(best[:min(len(best), kept-1)], at, p)
	}
	paired := make([][]forecast, len(s.Armies))
	for _, c := range s.cells {
		for to := range c.rungs {
			if f, ok := s.forecast(move{c, to}); ok {
				consider([]move{f.move}, f.doubt, f.effects)
				if f.rung().trials > 0 || f.cards() != 0 || to == c.origin {
					paired[c.army] = append(paired[c.army], f)
				}
			}
		}
	}
	for _, forecasts := range paired {
		if len(forecasts) > mostPaired {
			slices.SortStableFunc(forecasts, func(a, b forecast) int {
				return cmp.Or(cmp.Compare(b.rung().trials, a.rung().trials), cmp.Compare(worst(b.effects), worst(a.effects)))
			})
			forecasts = forecasts[:mostPaired]
		}
		for i, f := range forecasts {
			for _, other := range forecasts[:i] {
				if other.cell != f.cell {
					consider([]move{other.move, f.move}, max(other.doubt, f.doubt), other.effects, f.effects)
				}
			}
		}
	}
	return best
}

// firstMoves returns the first few distinct moves of some plans.
func firstMoves(plans []plan, most int) []move {
	var moves []move
	for _, p := range plans {
		for _, m := range p.moves {
			if len(moves) < most && !slices.Contains(moves, m) {
				moves = append(moves, m)
			}
		}
	}
	return moves
}
