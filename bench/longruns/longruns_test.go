// Package longruns measures what checkpoints and the cluster cost, with the real programs.
package longruns

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/oddsmith/oddsmith/internal/proctest"
	"github.com/oddsmith/oddsmith/internal/temporaltest"
)

func install(b *testing.B, program string) {
	dir := b.TempDir()
	proctest.Start(b, "go build -o", dir, "github.com/oddsmith/oddsmith/cmd/"+program).Output()
	b.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// play runs a command line on so many trials, and returns the seconds that it took.
func play(b *testing.B, line string, trials float64, args ...string) float64 {
	began := time.Now()
	proctest.Start(b, line+" --trials "+strconv.Itoa(int(trials)), args...).Output()
	return time.Since(began).Seconds()
}

// pace returns a command line's trials a second, from a run of about the given seconds.
func pace(b *testing.B, line string, seconds float64) float64 {
	for trials := 1000.0; ; {
		took := play(b, line, trials)
		if took > 0.7*seconds {
			return trials / took
		}
		if took < 0.2 {
			trials *= 4
		} else {
			trials *= seconds / took
		}
	}
}

// BenchmarkCheckpoint compares runs with and without a checkpoint, in turn. The
// target is a cost under 2%. A run this short overstates it, since it must
// wait for its last save and the early ones come close together.
func BenchmarkCheckpoint(b *testing.B) {
	install(b, "oddsmith")
	const line, pairs, seconds = "oddsmith wasp winrate --player greedy", 5, 1.5
	trials := seconds * pace(b, line, 0.5)
	var plain, saving []float64
	for b.Loop() {
		for range pairs {
			plain = append(plain, play(b, line, trials))
			saving = append(saving, play(b, line, trials, "--checkpoint", filepath.Join(b.TempDir(), "run")))
		}
	}
	// Noise only ever adds time.
	b.ReportMetric(100*(slices.Min(saving)/slices.Min(plain)-1), "%-cost")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkCluster solves a minute's worth of deals with the server, a worker and
// the submitter all on this machine. The target is 85% of local throughput.
func BenchmarkCluster(b *testing.B) {
	server := temporaltest.Start(b)
	install(b, "oddsmith")
	install(b, "oddsmith-cluster")
	local := pace(b, "oddsmith wasp winrate", 6)
	proctest.Start(b, "oddsmith-cluster worker --temporal", server.Address).AwaitText("serving")
	var remote float64
	for seed := 1; b.Loop(); seed++ { // the server would remember the answer to the same seed
		trials := 60 * local
		remote = trials / play(b, "oddsmith-cluster wasp winrate --seed "+strconv.Itoa(seed), trials, "--temporal", server.Address)
	}
	perCore := remote / float64(runtime.GOMAXPROCS(0))
	b.ReportMetric(100*remote/local, "%-of-local")
	b.ReportMetric(perCore, "deals/core-s")
	b.ReportMetric(1e10/(1000*perCore)/60, "min/1e10-deals-on-1000-cores")
	b.ReportMetric(0, "ns/op")
}
