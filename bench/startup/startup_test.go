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
// Processor time is the better guide on a busy machine.
func BenchmarkStartup(b *testing.B) {
	dir := b.TempDir()
	if out, err := exec.Command("go", "build", "-o", dir, "../../cmd/oddsmith").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, args := range [][]string{{"--version"}, {"wasp", "deal", "1"}, {"dice", "2d6"}} {
		b.Run(strings.TrimLeft(args[0], "-"), func(b *testing.B) {
			var times []time.Duration
			var busy time.Duration
			for b.Loop() {
				cmd, start := exec.Command(filepath.Join(dir, "oddsmith"), args...), time.Now()
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
				times = append(times, time.Since(start))
				busy += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(busy.Seconds()*1000/float64(len(times)), "cpu-ms")
		})
	}
}
