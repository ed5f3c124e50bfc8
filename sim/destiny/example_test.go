package destiny_test

import (
	"fmt"

	"github.com/oddsmith/oddsmith/sim/destiny"
)

func ExampleRules_Adjust() {
	var rules destiny.Rules
	hero := &destiny.Model{Profile: destiny.Profile{Destiny: 3}}

	own := destiny.Die{Face: 5, Roll: destiny.FightRoll, Owner: hero}
	err := rules.Adjust(hero, &own, 2)
	fmt.Println(own.Face, hero.Destiny, err)

	sight := destiny.Die{Face: 3, Roll: destiny.FiftyFifty, Owner: hero}
	fmt.Println(rules.Adjust(hero, &sight, 1))
	// Output:
	// 7 1 <nil>
	// no point may be spent on a 50/50 roll
}
