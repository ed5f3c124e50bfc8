package warpspawn_test

import (
	"fmt"

	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

func ExampleParseRoster() {
	roster, err := warpspawn.ParseRoster("raiders.csv", []byte(`Name;#;Move;Range;Attack;Close;Hits;Notes;Points
Raiders;6;3;5;4x;3;2;I, Jump Jets;30
Hunter;2;4;15;(3);-;3;V (7/4);55
`))
	if err != nil {
		panic(err)
	}
	fmt.Println(roster.Name, "has", roster.Cards(), "cards")

	patched, err := roster.Rewrite(roster.With(0, warpspawn.AttackStat, 5))
	if err != nil {
		panic(err)
	}
	fmt.Print(string(patched))
	// Output:
	// raiders has 8 cards
	// Name;#;Move;Range;Attack;Close;Hits;Notes;Points
	// Raiders;6;3;5;5x;3;2;I, Jump Jets;30
	// Hunter;2;4;15;(3);-;3;V (7/4);55
}
