package patience_test

import (
	"context"
	"fmt"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience"
)

func ExampleWinRate() {
	study := patience.WinRate{Setup: patience.Setup{Variant: wasp.Scorpion}}
	r, err := study.Run(context.Background(), sim.Options{Seed: 1, Trials: 5000})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.1f%% to %.1f%%\n", 100*r.WinRate.Low, 100*r.WinRate.High)
	// Output: 11.2% to 13.0%
}
