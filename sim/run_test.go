package sim_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/tally"
)

// A biasedCoin fills every part of a tally, and lets a test step into its trials.
type biasedCoin struct {
	heads  float64
	block  uint64
	rows   int
	during func(ctx context.Context, index uint64)
	broken error
}

func (c biasedCoin) Engine() sim.Engine                   { return sim.Engine{Name: "coin", Block: c.block} }
func (biasedCoin) Headline(t *tally.Tally) tally.Estimate { return t.Rate(0) }

func (c biasedCoin) NewTally() *tally.Tally {
	return &tally.Tally{
		Counts: make([]uint64, 1), Sums: make([]tally.Sum, 1),
		Histograms: []tally.Histogram{tally.NewHistogram(0, 7, 1)}, MaxRows: c.rows,
	}
}

func (c biasedCoin) NewTrial() (sim.Trial, error) {
	return func(ctx context.Context, index uint64, key rng.Key, t *tally.Tally) {
		if float64(key>>11) < c.heads*(1<<53) {
			t.Counts[0]++
		}
		t.Sums[0].Add(int64(index))
		t.Histograms[0].Add(int64(key % 8))
		t.Note(tally.Row{Trial: index})
		if c.during != nil {
			c.during(ctx, index)
		}
	}, c.broken
}

// inOrder is what a plain loop makes of the trials from first.
func (c biasedCoin) inOrder(seed, first, trials uint64) *tally.Tally {
	c.during = nil
	t := c.NewTally()
	trial, _ := c.NewTrial()
	for ; t.Trials < trials; t.Trials++ {
		trial(context.Background(), first+t.Trials, rng.Trial(seed, first+t.Trials), t)
	}
	return t
}

func mustRun(ctx context.Context, t *testing.T, study sim.Study, opts sim.Options) (*tally.Tally, sim.Sample) {
	t.Helper()
	counted, sample, err := sim.Run(ctx, study, opts)
	if err != nil {
		t.Fatal(err)
	}
	return counted, sample
}

func sameTally(t *testing.T, got, want *tally.Tally) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// patiently ends a test that would otherwise wait for ever.
func patiently(t *testing.T) (context.Context, context.CancelFunc) {
	return context.WithTimeout(t.Context(), time.Minute)
}

func TestSameTallyAtAnyWorkerCount(t *testing.T) {
	shuffle := func(_ context.Context, index uint64) {
		if index%37 == 0 {
			runtime.Gosched()
		}
	}
	for _, opts := range []sim.Options{
		{Trials: 1}, {Trials: 5003, First: 99}, {Precision: 0.01}, {Precision: 0.001, Trials: 777}, {Precision: 0.5},
	} {
		var trials uint64
		for _, block := range []uint64{0, 7, 1000} {
			for _, workers := range []int{1, 2, 3, 16} {
				study := biasedCoin{heads: 0.3, block: block, rows: 20, during: shuffle}
				opts.Seed, opts.Executor = 5, sim.Pool{Workers: workers}
				got, sample := mustRun(t.Context(), t, study, opts)
				if trials == 0 {
					trials = sample.Trials
				}
				sameTally(t, got, study.inOrder(5, opts.First, trials))
				if sample.Partial || opts.Trials > 0 && trials != opts.Trials || opts.Trials == 0 && got.Rate(0).HalfWidth() > opts.Precision {
					t.Errorf("%+v stopped at %+v", opts, sample)
				}
			}
		}
	}
}

func TestPrecisionStopsSoonAndStillCovers(t *testing.T) {
	const runs, precision = 3000, 0.03
	var held float64
	for seed := range uint64(runs) {
		p := (float64(seed) + 0.5) / runs
		got, _ := mustRun(t.Context(), t, biasedCoin{heads: p, block: 500}, sim.Options{Seed: seed, Precision: precision, Executor: sim.Pool{Workers: 1}})
		if got.Rate(0).Contains(p) {
			held++
		}
		if most := 1.05 * math.Pow(1.96/2/precision, 2); float64(got.Trials) > most {
			t.Fatalf("%d trials, where %.0f are enough for any rate", got.Trials, most)
		}
	}
	if math.Abs(held/runs-0.95) > 4*math.Sqrt(0.95*0.05/runs) {
		t.Errorf("the intervals cover %.3f", held/runs)
	}
}

// slowFirst makes trial 0 last until all the other trials have been played.
func slowFirst(trials uint64) biasedCoin {
	var played atomic.Uint64
	rest := make(chan struct{})
	return biasedCoin{heads: 0.5, block: 1, rows: 3, during: func(ctx context.Context, index uint64) {
		if index == 0 {
			select {
			case <-rest:
			case <-ctx.Done():
			}
		} else if played.Add(1) == trials-1 {
			close(rest)
		}
	}}
}

func TestWorkersStayBusyBehindASlowTrial(t *testing.T) {
	ctx, cancel := patiently(t)
	defer cancel()
	const trials = 100_001
	study := slowFirst(trials)
	got, _ := mustRun(ctx, t, study, sim.Options{Trials: trials, Executor: sim.Pool{Workers: 3}})
	sameTally(t, got, study.inOrder(0, 0, trials))
}

func TestMemoryDoesNotGrowWithTrials(t *testing.T) {
	ctx, cancel := patiently(t)
	defer cancel()
	allocated := func(study sim.Study, trials uint64) (count, bytes uint64) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		mustRun(ctx, t, study, sim.Options{Trials: trials, Executor: sim.Pool{Workers: 4}, Progress: func(uint64, uint64) {}})
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc
	}
	const trials = 200_000
	for name, study := range map[string]sim.Study{"even trials": biasedCoin{block: 1, rows: 3}, "one slow trial": slowFirst(trials)} {
		if count, bytes := allocated(study, trials); count > trials/500 || bytes > trials/2 {
			t.Errorf("%s: %d blocks made %d allocations of %d bytes", name, trials, count, bytes)
		}
	}
}

func TestCancelGivesAWholePrefix(t *testing.T) {
	ctx, cancel := patiently(t)
	defer cancel()
	// Trial 505 never ends, and the run is interrupted when the others are far ahead of it.
	study := biasedCoin{heads: 0.5, block: 10, rows: 1000, during: func(ctx context.Context, index uint64) {
		if index == 505 {
			<-ctx.Done()
		} else if index == 50_000 {
			cancel()
		}
	}}
	got, sample := mustRun(ctx, t, study, sim.Options{Trials: 1e9, Executor: sim.Pool{Workers: 2}})
	sameTally(t, got, study.inOrder(0, 0, sample.Trials))
	if !sample.Partial || sample.Trials < 500 || sample.Trials > 505 {
		t.Errorf("got %+v", sample)
	}
	if _, sample := mustRun(ctx, t, study, sim.Options{Trials: 10}); !sample.Partial || sample.Trials != 0 {
		t.Errorf("a run that was interrupted at once gives %+v", sample)
	}
}

func TestShardsPartitionTheTrials(t *testing.T) {
	study := biasedCoin{heads: 0.5, block: 7, rows: 1000}
	for _, trials := range []uint64{1, 7, 20, 21, 22, 500} {
		for count := uint64(1); count <= 5; count++ {
			merged := study.NewTally()
			for index := range count {
				job := sim.Job{Study: study, Seed: 3, First: 10, Trials: trials, Shard: sim.Shard{Index: index + 1, Count: count}}
				part := study.NewTally()
				if err := (sim.Pool{Workers: 3}).Execute(t.Context(), job, part, func() {}); err != nil || part.Trials != job.Len() {
					t.Fatalf("%+v played %d trials of %d: %v", job, part.Trials, job.Len(), err)
				}
				merged.Merge(part)
			}
			sameTally(t, merged, study.inOrder(3, 10, trials))
		}
	}
}

func TestPoolGoesOnFromAnyPrefix(t *testing.T) {
	study := biasedCoin{heads: 0.5, block: 64, rows: 5}
	want, _ := mustRun(t.Context(), t, study, sim.Options{Precision: 0.02})
	for _, played := range []uint64{1, 64, 200, 1001, want.Trials} {
		got := study.inOrder(0, 0, played)
		if err := (sim.Pool{}).Execute(t.Context(), sim.Job{Study: study, Trials: sim.MaxTrials, Precision: 0.02}, got, func() {}); err != nil {
			t.Fatal(err)
		}
		sameTally(t, got, want)
	}
}

func TestRowsAndProgressComeInOrder(t *testing.T) {
	var rows, done uint64
	mustRun(t.Context(), t, biasedCoin{block: 3, rows: math.MaxInt}, sim.Options{
		Trials: 10_000, Executor: sim.Pool{Workers: 4},
		Rows: func(row tally.Row) {
			if rows++; row.Trial != rows-1 {
				t.Errorf("row %d is of trial %d", rows-1, row.Trial)
			}
		},
		Progress: func(now, expected uint64) {
			if now <= done || expected != 10_000 {
				t.Errorf("progress went from %d to %d of %d", done, now, expected)
			}
			done = now
		},
	})
	if rows != 10_000 || done != 10_000 {
		t.Errorf("heard of %d rows and %d trials", rows, done)
	}
}

func TestRunRefuses(t *testing.T) {
	for _, opts := range []sim.Options{{}, {Precision: -1}, {Precision: math.NaN()}, {Trials: sim.MaxTrials + 1}} {
		if _, _, err := sim.Run(t.Context(), biasedCoin{}, opts); !input.IsBad(err) {
			t.Errorf("%+v gives %v", opts, err)
		}
	}
	broken := errors.New("no such coin")
	if _, _, err := sim.Run(t.Context(), biasedCoin{broken: broken}, sim.Options{Trials: 9}); !errors.Is(err, broken) {
		t.Errorf("a broken study gives %v", err)
	}
}
