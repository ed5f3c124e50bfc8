package balance

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/ruling"
	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

// The defaults and limits of a [Balance].
const (
	usualTolerance = 0.02
	leastTolerance = 0.001
	usualMaxStep   = 3
	changesPerArmy = 6
	maxArmies      = 20
)

// Balance searches for few, small changes that bring every matchup's score, with
// its whole interval, within a tolerance of its target. Both sides play greedily.
//
// A unit stays itself: its notes are untouched and a dash stays a dash.
type Balance struct {
	Armies []warpspawn.Army
	// Targets are the scores wanted. A matchup that has none should be even.
	Targets []Target
	// Tolerance is a fraction of 1. Zero means 0.02.
	Tolerance float64

	// Locks are the cells that may not change. Each is an army, a unit or a stat,
	// or several in that order with slashes between: "ork/Boyz Mob/hits".
	Locks  []string
	Bounds []Bound
	// MaxChanges caps how many cells change. Zero means 6 for each army.
	MaxChanges int
	// MaxStep caps how many steps one cell moves. Zero means 3.
	MaxStep int
	// AnyDeckSize lets a count change alone. Otherwise counts change in swaps.
	AnyDeckSize bool
	// SearchTrials is how many games of each matchup check the patch under the
	// search policy. Zero means some seconds' worth.
	SearchTrials uint64

	// Tables replace the built-in tables that have their codes, or add to them.
	Tables  []warpspawn.Table
	Rulings ruling.Choices
}

// A BalanceResult is the best patch found, measured on trials that the search never saw.
type BalanceResult struct {
	// Balanced means that every matchup is within the tolerance.
	Balanced  bool      `json:"balanced"`
	Tolerance float64   `json:"tolerance"`
	Changes   []Change  `json:"changes"`
	Matchups  []Matchup `json:"matchups"`
	// Checks say whether the patch holds under each other ruling and the search policy.
	Checks []Check `json:"checks"`
	// SearchGames is how many games the search for the patch took.
	SearchGames uint64 `json:"search_games"`
	// Armies are the armies with the changes made.
	Armies []warpspawn.Army `json:"-"`
	sim.Sample
}

// A Matchup is A's score against B, before and after the patch.
type Matchup struct {
	A       string         `json:"a"`
	B       string         `json:"b"`
	Target  float64        `json:"target"`
	Before  tally.Estimate `json:"before"`
	After   tally.Estimate `json:"after"`
	Verdict Verdict        `json:"verdict"`
}

// A Verdict says how an interval lies against the tolerance.
type Verdict string

// The verdicts.
const (
	Holds   Verdict = "holds"   // it is all within
	Unclear Verdict = "unclear" // it is partly within
	Fails   Verdict = "fails"   // none of it is
)

func judge(score tally.Estimate, target, tolerance float64) Verdict {
	switch {
	case target-tolerance <= score.Low && score.High <= target+tolerance:
		return Holds
	case score.High < target-tolerance || target+tolerance < score.Low:
		return Fails
	}
	return Unclear
}

func (b Balance) tolerance() float64 { return cmp.Or(b.Tolerance, usualTolerance) }

// Trials is how many games of each matchup the search counts on for the result:
// enough that an interval takes up a sixth of the tolerance.
func (b Balance) Trials() uint64 {
	return uint64(max(math.Round(40/b.tolerance()/b.tolerance()), 1000))
}

// Run searches, checks the patch, and last measures it afresh. The options'
// trials and precision are for that last stage alone. If ctx ends earlier, the
// result has the patch so far and no trials.
func (b Balance) Run(ctx context.Context, opts sim.Options) (BalanceResult, error) {
	switch n, tolerance := len(b.Armies), b.tolerance(); {
	case n < 2 || n > maxArmies:
		return BalanceResult{}, input.Errorf("balancing takes 2 to %d armies, not %d", maxArmies, n)
	case !(leastTolerance <= tolerance && tolerance < 0.5):
		return BalanceResult{}, input.Errorf("the tolerance must be at least %v%% and under 50%%, not %.4g%%", 100*leastTolerance, 100*tolerance)
	}
	s, err := newSearch(ctx, b, opts)
	if err != nil {
		return BalanceResult{}, err
	}
	err = s.run()
	r := BalanceResult{Tolerance: b.tolerance(), Changes: []Change{}, Checks: []Check{}, SearchGames: s.games}
	var checks checks
	if err == nil {
		checks, err = s.check()
	}
	final := s.beforeAndAfter()
	played := results(final.NewTally().Sums)
	if errors.Is(err, errInterrupted) {
		r.Sample, err = sim.Sample{Seed: opts.Seed, Partial: true}, nil
	} else if err == nil {
		played, r.Sample, err = final.run(ctx, opts)
	}
	if err != nil {
		return r, err
	}

	for i, army := range b.Armies {
		edits := s.edits(i, nil)
		r.Armies = append(r.Armies, edited(army, edits))
		for _, e := range edits {
			r.Changes = append(r.Changes, newChange(army, e))
		}
	}
	r.Balanced = true
	for i, p := range s.pairs {
		after := played.score(len(final.Bouts)-len(s.pairs)+i, 1)
		m := Matchup{b.Armies[p.a].Name, b.Armies[p.b].Name, p.target, played.score(i, 1), after, judge(after, p.target, r.Tolerance)}
		r.Matchups, r.Balanced = append(r.Matchups, m), r.Balanced && m.Verdict == Holds
	}
	if r.Trials > 0 {
		r.Checks = checks.read(r.Matchups, r.Tolerance)
	}
	return r, nil
}

// beforeAndAfter has a bout for each pair as it was and then, if there is a patch, as it is.
func (s *search) beforeAndAfter() Bouts {
	study, armies := s.study(), len(s.Armies)
	for army := range armies {
		study.version(army)
	}
	for _, p := range s.pairs {
		study.base(armies+p.a, armies+p.b)
	}
	if s.changes() > 0 {
		for i, p := range s.pairs {
			study.against(i, p.a, p.b)
		}
	}
	return study
}
