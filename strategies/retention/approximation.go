package retention

import (
	"context"
	"slices"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/strategies/retention/internal/exact"
	"github.com/oddsmith/oddsmith/strategies/retention/internal/played"
)

// An Approximation says that a plan was too large to be exact, and how close
// the answer is.
//
// Between two steps that concern it, a forgotten unit or test is taken to be as
// it usually is with no fate dice. The earlier step still pays for overkill.
type Approximation struct {
	Forgotten []string `json:"forgotten"`
	// Figure is what was measured: "gain", or "value" when there are no dice.
	Figure string `json:"figure"`
	// Computed is that figure as the approximation has it. Played is what
	// following the advice really gave, over that many rounds.
	Computed float64        `json:"computed"`
	Played   tally.Estimate `json:"played"`
	Rounds   uint64         `json:"rounds"`
}

// measureGain plays some rounds to see how good a solution's gain for some dice
// is. It returns nil if the solution is exact.
func measureGain(ctx context.Context, sol *exact.Solution, keep strands.Dice) (*Approximation, error) {
	if len(sol.Forgotten) == 0 {
		return nil, nil
	}
	a := &Approximation{Forgotten: sol.Forgotten, Figure: "gain", Computed: sol.Gain(keep)}
	hand := sol.Hands().Index(keep)
	return a, a.measure(ctx, sol, func(r *played.Round) int64 { return r.Play(hand, exact.Optimal) - r.Play(0, exact.Optimal) })
}

// measure always plays the same rounds, so that the same question gets the same bytes.
func (a *Approximation) measure(ctx context.Context, sol *exact.Solution, score func(*played.Round) int64) error {
	rounds := max(5_000, min(200_000, 4_000_000/rollsIn(sol.Plan)/1000*1000))
	t, sample, err := sim.Run(ctx, measurement{sol, score}, sim.Options{Seed: 1, Trials: rounds})
	if err != nil {
		return err
	}
	a.Played, a.Rounds = measurement{}.Headline(t), sample.Trials
	return ctx.Err()
}

// rollsIn is about how much there is to roll in a round.
func rollsIn(plan strands.Plan) uint64 {
	rolls := 1
	for _, s := range plan.Steps() {
		if rolls++; !s.IsTest() {
			rolls += s.Volley(0).Attacks.Max()
		}
	}
	return uint64(rolls)
}

// A measurement is a short study that never leaves this process.
type measurement struct {
	solution *exact.Solution
	score    func(*played.Round) int64
}

func (measurement) Engine() sim.Engine {
	return sim.Engine{Name: "strands-measurement", Version: 1, Block: 250}
}

func (measurement) NewTally() *tally.Tally { return &tally.Tally{Sums: make([]tally.Sum, 1)} }

func (m measurement) NewTrial() (sim.Trial, error) {
	round := played.New(m.solution)
	return func(_ context.Context, _ uint64, key rng.Key, t *tally.Tally) {
		round.Roll(key)
		t.Sums[0].Add(m.score(round))
	}, nil
}

func (measurement) Headline(t *tally.Tally) tally.Estimate {
	return t.Sums[0].Mean().Scale(played.Unit)
}

// baseline is the round's value with no fate dice. Where the solution is an
// approximation, this can still be exact.
func baseline(ctx context.Context, sol *exact.Solution) (float64, error) {
	if len(sol.Forgotten) == 0 {
		return sol.Baseline(), nil
	}
	_, value, _, err := exact.Plain(ctx, sol.Round)
	return value, err
}

// union lists the names that are in either list.
func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
