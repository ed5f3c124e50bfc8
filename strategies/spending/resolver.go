package spending

import "github.com/oddsmith/oddsmith/sim/destiny"

// A resolver solves Heroic Resolve for each number of points, in ascending
// order. Its figures are payoffs to the side that is wounded.
type resolver struct {
	boost bool
	value [][]float64 // by points and wounds coming; the caller fills in those for none
}

// A resolution has bit Short set for each [destiny.Threat] on which to spend.
type resolution uint8

func (r resolution) spends(short int) bool { return r>>short&1 != 0 }

func newResolver(boost bool, points, coming int) *resolver {
	return &resolver{boost, matrix(points+1, coming+1)}
}

// try is the payoff for spending a point on Resolve, and the dice to raise then.
func (r *resolver) try(points, coming int) (value float64, boosts resolution) {
	if points--; points < 0 {
		return impossible, 0
	}
	for face := 1; face <= 6; face++ {
		short, best := destiny.ResolveNeed-face, offer{value: r.value[points][coming]}
		if short <= 0 {
			best.value = r.value[points][coming-1]
		} else if r.boost && short <= points {
			best = offer{r.value[points-short][coming-1], 1}.or(best.value)
			boosts |= resolution(best.points) << short
		}
		value += best.value
	}
	return value / 6, boosts
}

// settle weighs trying against taking the wounds, whose payoff is given.
func (r *resolver) settle(points, coming int, take float64) resolution {
	value, boosts := r.try(points, coming)
	best := offer{value, 1}.or(take)
	r.value[points][coming] = best.value
	return boosts | resolution(best.points)
}
