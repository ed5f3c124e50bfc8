package destiny

import (
	"embed"

	"github.com/oddsmith/oddsmith/internal/input"
)

//go:embed samples
var samples embed.FS

// Sample returns a built-in scenario: "ship" or "ford". Their profiles are invented.
func Sample(name string) (s *Scenario, ok bool) {
	data, err := samples.ReadFile("samples/" + input.Fold(name) + ".yaml")
	if err == nil {
		s, err = ParseScenario(name, data)
	}
	return s, err == nil
}
