// Package longruns measures what checkpoints and the cluster cost, with the real programs.
package longruns

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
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
// target is a cost under 2%. A machine's pace can drift by more than that over a long
// run, so it also times a tiny one, which shows what the lock and a save take.
func BenchmarkCheckpoint(b *testing.B) {
	install(b, "oddsmith")
	const line, secondsBetweenSaves = "oddsmith wasp winrate --player greedy", 2
	fastest := func(trials float64, pairs int) (plain, saving float64) {
		plain, saving = math.Inf(1), math.Inf(1)
		for range pairs { // noise only ever adds time
			plain = min(plain, play(b, line, trials))
			saving = min(saving, play(b, line, trials, "--checkpoint", filepath.Join(b.TempDir(), "run")))
		}
		return plain, saving
	}
	for b.Loop() {
		plain, saving := fastest(2.5*secondsBetweenSaves*pace(b, line, 0.5), 5)
		b.ReportMetric(100*(saving/plain-1), "%-cost")
		plain, saving = fastest(256, 50)
		b.ReportMetric(1000*(saving-plain), "ms/save")
		b.ReportMetric(100*(saving-plain)/secondsBetweenSaves, "%-cost-of-saves")
	}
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
