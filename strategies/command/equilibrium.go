package command

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/tally"
)

// findDominated names for each army those whose whole interval is higher against every opponent.
func (r *MatrixResult) findDominated() {
	for weak := range r.Armies {
		r.Armies[weak].DominatedBy = []string{}
		for strong := range r.Armies {
			better := true
			for opponent := range r.Armies {
				better = better && r.Score(strong, opponent).Low > r.Score(weak, opponent).High
			}
			if better {
				r.Armies[weak].DominatedBy = append(r.Armies[weak].DominatedBy, r.Armies[strong].Army)
			}
		}
	}
}

func (r *MatrixResult) findCycles() {
	beats := func(a, b int) bool { return r.Score(a, b).Low > 0.5 }
	r.Cycles = [][3]string{}
	for a := range r.Armies {
		for b := a + 1; b < len(r.Armies); b++ {
			for c := a + 1; c < len(r.Armies); c++ {
				if beats(a, b) && beats(b, c) && beats(c, a) {
					r.Cycles = append(r.Cycles, [3]string{r.Armies[a].Army, r.Armies[b].Army, r.Armies[c].Army})
				}
			}
		}
	}
}

// findEquilibrium solves the game as measured. Each share's interval is a
// parametric bootstrap: it covers 95% of the solutions when every score is
// drawn again from its own sampling error.
func (r *MatrixResult) findEquilibrium() error {
	const redraws, tail = 200, 5
	luck := rng.Trial(r.Seed, math.MaxUint64).Stream()
	measured, err := equilibrium(r.payoffs(func() float64 { return 0 }))
	if err != nil {
		return fmt.Errorf("cannot solve for the equilibrium: %w", err)
	}
	shares := make([][]float64, len(r.Armies))
	for range redraws {
		mix, err := equilibrium(r.payoffs(func() float64 { return normal(&luck) }))
		if err != nil {
			return fmt.Errorf("cannot solve for the equilibrium: %w", err)
		}
		for i, share := range mix {
			shares[i] = append(shares[i], share)
		}
	}
	for i, share := range measured {
		slices.Sort(shares[i])
		r.Armies[i].Share = tally.Estimate{Value: share, Low: min(share, shares[i][tail-1]), High: max(share, shares[i][redraws-tail])}
	}
	return nil
}

// payoffs returns the scores, each moved by as many standard errors as noise says.
func (r *MatrixResult) payoffs(noise func() float64) [][]float64 {
	scores := make([][]float64, len(r.Armies))
	for a := range scores {
		scores[a] = make([]float64, len(scores))
		scores[a][a] = 0.5
		for b := range a {
			e := r.Score(a, b)
			scores[a][b] = min(max(e.Value+noise()*e.HalfWidth()/1.96, 0), 1)
			scores[b][a] = 1 - scores[a][b]
		}
	}
	return scores
}

// normal is near enough a standard normal number, and the same on every processor.
func normal(luck *rng.Stream) float64 {
	const one = 1 << 20
	sum := 0
	for range 12 {
		sum += luck.Below(one)
	}
	return float64(sum-6*one) / one
}

// equilibrium returns a mix against which no army scores above a half. With
// payoffs P = scores + 1, it is y ÷ Σy for the y ≥ 0 that maximises Σy subject to P·y ≤ 1.
func equilibrium(scores [][]float64) ([]float64, error) {
	n := len(scores)
	costs, limits, slacks := make([]float64, 2*n), make([]float64, n), make([]int, n)
	constraints := mat.NewDense(n, 2*n, nil)
	for i, row := range scores {
		for j, score := range row {
			constraints.Set(i, j, score+1)
		}
		constraints.Set(i, n+i, 1)
		costs[i], limits[i], slacks[i] = -1, 1, n+i
	}
	least, y, err := lp.Simplex(costs, constraints, limits, 1e-10, slacks)
	if err != nil {
		return nil, err
	}
	for i := range n {
		y[i] = max(0, math.Round(y[i]/-least*1e9)/1e9) // processors differ in the last bits
	}
	return y[:n], nil
}
