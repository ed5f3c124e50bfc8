package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestClosedPipeEndsQuietly(t *testing.T) {
	for _, format := range []string{"table", "json", "csv", "markdown"} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		var complaints strings.Builder
		cmd := exec.Command("oddsmith", "wasp", "deal", "1", "--format", format, "--report", "deal.html")
		cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), writer, &complaints
		_ = cmd.Run() // SIGPIPE is how it ends on Unix
		writer.Close()
		if _, err := os.Stat(cmd.Dir + "/deal.html"); err != nil || complaints.Len() > 0 {
			t.Errorf("%s: the report: %v; standard error: %q", format, err, &complaints)
		}
	}
}

func TestPace(t *testing.T) {
	for want, got := range map[string]string{
		"1,250,000 trials/s, 9s left": pace(1.25e6, 1e7, 80),
		"0.50 trials/s, 3m21s left":   pace(0.5, 100, 80),
		"100 trials/s, 2h46m left":    pace(100, 1e6, 80),
		"100/s, 115 days":             pace(100, 1e9, 30),
		"years":                       pace(100, 1e15, 20),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
