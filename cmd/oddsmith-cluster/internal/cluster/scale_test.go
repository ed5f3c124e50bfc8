package cluster

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"go.temporal.io/api/workflowservice/v1"

	"github.com/oddsmith/oddsmith/internal/simtest"
	"github.com/oddsmith/oddsmith/internal/temporaltest"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/tally"
)

const nap = 100 * time.Millisecond

// A sleeper's trials take time but no processor, so one machine can stand in for many.
type sleeper struct{ simtest.Toy }

func (s *sleeper) Engine() sim.Engine { return sim.Engine{Name: "sleeper", Version: 1, Block: 1} }

func (s *sleeper) NewTrial() (sim.Trial, error) {
	trial, err := s.Toy.NewTrial()
	return func(ctx context.Context, index uint64, key rng.Key, t *tally.Tally) {
		time.Sleep(nap)
		trial(ctx, index, key, t)
	}, err
}

// BenchmarkThousandCores gives a real server and 25 real workers five minutes'
// work for 1,000 pretended cores, and reports how busy it keeps them.
func BenchmarkThousandCores(b *testing.B) {
	const workers, cores = 25, 40
	where := &Temporal{address: temporaltest.Start(b).Address, queue: "scale"}
	studies := []sim.Study{&sleeper{simtest.Toy{Sides: 6}}}
	serving, stop := context.WithCancel(b.Context())
	var served sync.WaitGroup
	defer served.Wait()
	defer stop()
	for range workers {
		served.Go(func() {
			if err := where.Serve(serving, studies, cores, func(string, ...any) {}); err != nil {
				b.Error(err)
			}
		})
	}
	executor, hangUp := where.Executor(studies, b.Logf)
	defer hangUp()

	const ideal = 5 * time.Minute
	opts := sim.Options{Trials: workers * cores * uint64(ideal/nap), Executor: executor}
	for ; b.Loop(); opts.Seed++ {
		got, _, err := sim.Run(b.Context(), studies[0], opts)
		if err != nil {
			b.Fatal(err)
		}
		if n := opts.Trials; got.Trials != n || got.Sums[0].Total[1] != n*(n-1)/2 {
			b.Fatal("a trial was lost or counted twice")
		}
	}
	b.ReportMetric(100*float64(b.N)*float64(ideal)/float64(b.Elapsed()), "%-busy")

	c, _, err := where.dial(b.Context(), slog.DiscardHandler)
	if err != nil {
		b.Fatal(err)
	}
	defer c.Close()
	runs, err := c.ListWorkflow(b.Context(), &workflowservice.ListWorkflowExecutionsRequest{})
	if err != nil {
		b.Fatal(err)
	}
	var longest int64
	for _, run := range runs.Executions {
		longest = max(longest, run.HistoryLength)
	}
	b.ReportMetric(float64(len(runs.Executions)), "histories")
	b.ReportMetric(float64(longest), "events/longest-history")
	b.ReportMetric(0, "ns/op")
}
