package balance_test

import (
	"context"
	"fmt"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/balance"
)

func ExampleBalance() {
	spears := warpspawn.Unit{Name: "Spears", Count: 10, Move: "2", Close: "6", Hits: 2, Notes: "I"}
	blue := warpspawn.Army{Name: "blue", Units: []warpspawn.Unit{spears}}
	red := blue.With(0, warpspawn.CloseStat, 8)
	red.Name = "red"

	q := balance.Balance{Armies: []warpspawn.Army{red, blue}, Locks: []string{"blue"}, Tolerance: 0.1}
	r, err := q.Run(context.Background(), sim.Options{Seed: 1, Trials: q.Trials()})
	if err != nil {
		panic(err)
	}
	for _, c := range r.Changes {
		fmt.Println(c.Army, c.Unit, c.Stat, c.From, "to", c.To)
	}
	fmt.Println("balanced:", r.Balanced)
	// Output:
	// red Spears close 8 to 6
	// balanced: true
}
