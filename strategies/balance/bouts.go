// Package balance helps a Warpspawn designer change armies: [Sensitivity]
// measures every small change, [Comparison] measures an edit of the designer's
// own, and [Balance] searches for the smallest patch that evens the armies out.
//
// Every difference is measured by playing both versions on the same rolls.
package balance

import (
	"context"
	"errors"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/ruling"
	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/command"
)

// Bouts is the study behind every question here: games between versions of some
// armies. A trial is one game of each bout. It is exported only so that another
// machine can decode it.
type Bouts struct {
	Armies   []warpspawn.Army
	Policy   command.Policy
	Tables   []warpspawn.Table
	Rulings  []ruling.Choices
	Versions []version
	Bouts    []bout
	// Comparisons is how many effects are reported together. If there are none,
	// the headline is a score.
	Comparisons int
}

// A version is an army with some cells changed, under one set of rulings.
type version struct {
	Army    int
	Like    int    // the army whose luck it shares
	Edits   []edit `json:",omitempty"`
	Rulings int    `json:",omitempty"`
}

// An edit gives one cell of an army a number.
type edit struct {
	Unit int
	Stat warpspawn.Stat
	To   int
}

// A bout is a game between two versions. It is played on the same luck as its
// base, an earlier bout or itself, and its effect is the difference from that.
type bout struct{ A, B, Base int }

func edited(army warpspawn.Army, edits []edit) warpspawn.Army {
	for _, e := range edits {
		army = army.With(e.Unit, e.Stat, e.To)
	}
	return army
}

// version adds a version of an army and returns its index.
func (b *Bouts) version(army int, edits ...edit) int {
	b.Versions = append(b.Versions, version{Army: army, Like: army, Edits: edits})
	return len(b.Versions) - 1
}

// base adds a bout that others can be compared with, and returns its index.
func (b *Bouts) base(versionA, versionB int) int { return b.against(len(b.Bouts), versionA, versionB) }

// against adds a bout to compare with a base, and returns its index.
func (b *Bouts) against(base, versionA, versionB int) int {
	b.Bouts = append(b.Bouts, bout{versionA, versionB, base})
	return len(b.Bouts) - 1
}

// run checks the study before it plays, so that a fault shows here and not on a worker.
func (b Bouts) run(ctx context.Context, opts sim.Options) (results, sim.Sample, error) {
	if _, err := b.NewTrial(); err != nil {
		return nil, sim.Sample{}, err
	}
	t, sample, err := sim.Run(ctx, b, opts)
	if err != nil {
		return nil, sample, err
	}
	return t.Sums, sample, nil
}

// results has two sums for each bout: its outcomes, and their differences from its base's.
type results []tally.Sum

// score is side A's share of a bout's games, with a draw as half a win.
func (r results) score(bout, comparisons int) tally.Estimate { return r[2*bout].Score(comparisons) }

// effect is a bout's score less its base's.
func (r results) effect(bout, comparisons int) tally.Estimate {
	return r[2*bout+1].ScoreChange(comparisons)
}

// Engine implements [sim.Study].
func (b Bouts) Engine() sim.Engine {
	const gamesPerBlock = 64
	return sim.Engine{Name: "warpspawn-bouts", Version: warpspawn.Version, Block: max(1, gamesPerBlock/b.Policy.Cost()/uint64(max(len(b.Bouts), 1)))}
}

// NewTally implements [sim.Study].
func (b Bouts) NewTally() *tally.Tally { return &tally.Tally{Sums: make([]tally.Sum, 2*len(b.Bouts))} }

// NewTrial implements [sim.Study].
func (b Bouts) NewTrial() (sim.Trial, error) {
	playerA, _ := b.Policy.NewPlayer()
	playerB, unknown := b.Policy.NewPlayer()
	decks, err := b.decks()
	if err := errors.Join(unknown, err); err != nil {
		return nil, err
	}
	game, outcomes := warpspawn.NewGame(playerA, playerB), make([]warpspawn.Outcome, len(b.Bouts))
	return func(ctx context.Context, _ uint64, key rng.Key, t *tally.Tally) {
		for i, bout := range b.Bouts {
			outcomes[i] = game.Play(ctx, key.With(uint64(bout.Base)), decks[bout.A], decks[bout.B])
			t.Sums[2*i].Add(int64(outcomes[i]))
			t.Sums[2*i+1].Add(int64(outcomes[i] - outcomes[bout.Base]))
		}
	}, nil
}

// decks returns a deck for each version.
func (b Bouts) decks() ([]*warpspawn.Deck, error) {
	originals := make([][]*warpspawn.Deck, len(b.Rulings))
	for i, rulings := range b.Rulings {
		var err error
		if originals[i], err = newDecks(b.Armies, rulings, b.Tables); err != nil {
			return nil, err
		}
	}
	decks := make([]*warpspawn.Deck, len(b.Versions))
	for i, v := range b.Versions {
		var err error
		if decks[i], err = originals[v.Rulings][v.Like].Variant(edited(b.Armies[v.Army], v.Edits)); err != nil {
			return nil, err
		}
	}
	return decks, nil
}

func newDecks(armies []warpspawn.Army, rulings ruling.Choices, tables []warpspawn.Table) ([]*warpspawn.Deck, error) {
	rules, err := warpspawn.NewRules(rulings, tables...)
	if err != nil {
		return nil, err
	}
	decks := make([]*warpspawn.Deck, len(armies))
	for i, army := range armies {
		if decks[i], err = rules.Deck(army); err != nil {
			return nil, err
		}
		if err := decks[i].Playable(); err != nil {
			return nil, err
		}
	}
	return decks, nil
}

// Headline implements [sim.Study]: the least certain effect, or else score.
func (b Bouts) Headline(t *tally.Tally) tally.Estimate {
	return tally.Widest(len(b.Bouts), func(i int) tally.Estimate {
		if b.Comparisons > 0 {
			return results(t.Sums).effect(i, b.Comparisons)
		}
		return results(t.Sums).score(i, 1)
	})
}
