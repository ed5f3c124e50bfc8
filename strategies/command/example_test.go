package command_test

import (
	"context"
	"fmt"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/command"
)

func ExampleBattle() {
	tank := warpspawn.Unit{Name: "Tank", Count: 1, Move: "4", Range: "15", Attack: "5", Close: "2", Hits: 3, Notes: "V"}
	mob := warpspawn.Unit{Name: "Mob", Count: 1, Move: "2", Range: "5", Attack: "3", Close: "6", Hits: 3, Notes: "I"}
	battle := command.Battle{A: warpspawn.Army{Units: []warpspawn.Unit{tank}}, B: warpspawn.Army{Units: []warpspawn.Unit{mob}}}

	r, err := battle.Run(context.Background(), sim.Options{Seed: 1, Trials: 100_000})
	if err != nil {
		panic(err)
	}
	fmt.Printf("the tank wins about %.2f of battles: exactly %.6f\n", r.A.Value, r.Exact.A)
	// Output: the tank wins about 0.18 of battles: exactly 0.182853
}
