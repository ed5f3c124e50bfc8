package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/tally"
)

// Craps asks how often the shooter wins. The exact answer is 244/495, or 49.29%.
type Craps struct{}

func (Craps) Engine() sim.Engine                     { return sim.Engine{Name: "craps", Version: 1, Block: 10_000} }
func (Craps) NewTally() *tally.Tally                 { return &tally.Tally{Counts: make([]uint64, 1)} }
func (Craps) Headline(t *tally.Tally) tally.Estimate { return t.Rate(0) }

func (Craps) NewTrial() (sim.Trial, error) {
	return func(_ context.Context, _ uint64, key rng.Key, t *tally.Tally) {
		dice := key.Stream()
		point := dice.D6() + dice.D6()
		won, over := point == 7 || point == 11, point <= 3 || point == 12
		for !won && !over {
			roll := dice.D6() + dice.D6()
			won, over = roll == point, roll == 7
		}
		if won {
			t.Counts[0]++
		}
	}, nil
}

// A game of your own runs on every core, and stops once it is known to ±0.1%.
func Example() {
	counted, sample, err := sim.Run(context.Background(), Craps{}, sim.Options{Seed: 1, Precision: 0.001})
	if err != nil {
		log.Fatal(err)
	}
	wins := counted.Rate(0).Scale(100)
	fmt.Printf("%.2f%% (%.2f%% to %.2f%%) of %d games\n", wins.Value, wins.Low, wins.High, sample.Trials)
	// Output: 49.22% (49.12% to 49.32%) of 975225 games
}
