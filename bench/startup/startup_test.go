// Package startup measures how long the real program takes over a trivial command.
package startup

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkStartup reports the median time from launch to exit. The target is under 30 ms.
func BenchmarkStartup(b *testing.B) {
	dir := b.TempDir()
	if out, err := exec.Command("go", "build", "-o", dir, "../../cmd/oddsmith").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, args := range [][]string{{"--version"}, {"wasp", "deal", "1"}, {"dice", "2d6"}} {
		b.Run(strings.TrimLeft(args[0], "-"), func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				if out, err := exec.Command(filepath.Join(dir, "oddsmith"), args...).CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
		})
	}
}
