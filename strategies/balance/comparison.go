package balance

import (
	"context"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/ruling"
	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/command"
)

// A Comparison plays an army and an edit of it against each opponent, on the same
// rolls. Units are matched by name, so rows may be added, removed or reordered.
type Comparison struct {
	Original, Edited warpspawn.Army
	Opponents        []warpspawn.Army
	Policy           command.Policy
	// Tables replace the built-in tables that have their codes, or add to them.
	Tables  []warpspawn.Table
	Rulings ruling.Choices
}

// A ComparisonResult has a row for each opponent.
type ComparisonResult struct {
	Matchups []Difference `json:"matchups"`
	sim.Sample
}

// A Difference is what an edit does to the score against one opponent. The
// intervals of all the effects hold at once.
type Difference struct {
	Opponent string         `json:"opponent"`
	Original tally.Estimate `json:"original"`
	Edited   tally.Estimate `json:"edited"`
	Effect   tally.Estimate `json:"effect"`
	// Clear is false if the effect cannot be told from zero.
	Clear bool `json:"clear"`
}

// Run plays the games.
func (c Comparison) Run(ctx context.Context, opts sim.Options) (ComparisonResult, error) {
	if len(c.Opponents) == 0 {
		return ComparisonResult{}, input.Errorf("a comparison needs an opponent")
	}
	study := Bouts{
		Armies: append([]warpspawn.Army{c.Original, c.Edited}, c.Opponents...),
		Policy: c.Policy, Tables: c.Tables, Rulings: []ruling.Choices{c.Rulings},
		Versions: []version{{Army: 0, Like: 0}, {Army: 1, Like: 0}}, Comparisons: len(c.Opponents),
	}
	for i := range c.Opponents {
		opponent := study.version(2 + i)
		study.against(study.base(0, opponent), 1, opponent)
	}
	played, sample, err := study.run(ctx, opts)
	if err != nil {
		return ComparisonResult{}, err
	}
	r := ComparisonResult{Sample: sample}
	for i, opponent := range c.Opponents {
		effect := played.effect(2*i+1, study.Comparisons)
		r.Matchups = append(r.Matchups, Difference{opponent.Name, played.score(2*i, 1), played.score(2*i+1, 1), effect, !effect.Contains(0)})
	}
	return r, nil
}
