package spending_test

import (
	"context"
	"fmt"
	"log"

	"github.com/oddsmith/oddsmith/sim/destiny"
	"github.com/oddsmith/oddsmith/strategies/spending"
)

func ExampleDuel() {
	duel := spending.Duel{
		A: destiny.Hero{Profile: destiny.Profile{Attacks: 2, Fight: 5, Strength: 4, Defence: 6, Wounds: 2, Destiny: 3}},
		B: destiny.Hero{Profile: destiny.Profile{Attacks: 3, Fight: 4, Strength: 4, Defence: 5, Wounds: 2, Destiny: 2}},
	}
	r, err := duel.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("A wins %.9f, and its points are worth %.3f\n", r.AWins, r.Sides[destiny.A].Worth)
	// Output: A wins 0.611059300, and its points are worth [0.125 0.209 0.197]
}
