package destiny

import (
	"github.com/oddsmith/oddsmith/examples"
	"github.com/oddsmith/oddsmith/internal/input"
)

// Sample returns a built-in scenario: "ship" or "ford". Their profiles are invented.
func Sample(name string) (*Scenario, error) {
	names := []string{"ship", "ford"}
	i, err := input.Choose("sample scenario", name, names)
	if err != nil {
		return nil, err
	}
	file := "destiny/" + names[i] + ".yaml"
	data, err := examples.Samples.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return ParseScenario(file, data)
}
