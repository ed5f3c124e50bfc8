package retention_test

import (
	"context"
	"fmt"
	"log"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/strategies/retention"
)

func ExampleAdvice() {
	advice := retention.Advice{Plan: strands.SamplePlan(), Roll: strands.DiceOf(1, 2, 2, 4, 5, 5)}
	r, err := advice.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Keep %v to gain %.1f points.\n", r.Best.Keep, r.Best.Gain)
	// Output: Keep 2, 4, 5, 5 to gain 72.0 points.
}

func ExampleComparison() {
	study := retention.Comparison{Plan: strands.SamplePlan()}
	r, err := study.Run(context.Background(), sim.Options{Seed: 1, Trials: 10_000})
	if err != nil {
		log.Fatal(err)
	}
	best := r.Policies[0]
	fmt.Printf("%s: %.1f exactly, %.0f to %.0f as played\n", best.Name, best.Exact, best.Gain.Low, best.Gain.High)
	// Output: optimal: 64.8 exactly, 64 to 65 as played
}
