package simtest

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/tally"
)

// A Toy is a study for testing executors. It rolls one die, and uses every kind
// of tally. It sums the trials' indices too, so one lost or counted twice shows.
type Toy struct {
	Sides int
	// Revision is added to the engine's version, to stand for a later build.
	Revision int `json:"-"`
}

func (toy *Toy) Engine() sim.Engine {
	return sim.Engine{Name: "toy", Version: 1 + toy.Revision, Block: 16}
}

func (toy *Toy) NewTally() *tally.Tally {
	return &tally.Tally{
		Counts:     make([]uint64, 1),
		Sums:       make([]tally.Sum, 1),
		Histograms: []tally.Histogram{tally.NewHistogram(1, 6, 1)},
		MaxRows:    100,
	}
}

func (toy *Toy) NewTrial() (sim.Trial, error) {
	if toy.Sides < 1 {
		return nil, input.Errorf("a die needs a side")
	}
	return func(_ context.Context, index uint64, key rng.Key, t *tally.Tally) {
		dice := key.Stream()
		roll := dice.Die(toy.Sides)
		t.Sums[0].Add(int64(index))
		t.Histograms[0].Add(int64(roll))
		if roll == 1 {
			t.Counts[0]++
			t.Note(tally.Row{Trial: index})
		}
	}, nil
}

func (toy *Toy) Headline(t *tally.Tally) tally.Estimate { return t.Rate(0) }

// Play has an executor play a whole job.
func Play(t *testing.T, executor sim.Executor, job sim.Job) *tally.Tally {
	t.Helper()
	counted := job.Study.NewTally()
	if err := executor.Execute(t.Context(), job, counted, func() {}); err != nil {
		t.Fatal(err)
	}
	return counted
}

// SameTally checks that two tallies have counted the very same.
func SameTally(t *testing.T, got, want *tally.Tally) {
	t.Helper()
	a, _ := json.Marshal(got) // integers cannot fail
	b, _ := json.Marshal(want)
	if string(a) != string(b) {
		t.Errorf("the tally is\n%.400s\nwant\n%.400s", a, b)
	}
}
