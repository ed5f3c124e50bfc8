package wasp_test

import (
	"fmt"

	"github.com/oddsmith/oddsmith/sim/wasp"
)

func Example() {
	rules, _ := wasp.NewRules(wasp.Wasp, nil)
	numbers, _ := wasp.ParseDeals("1", 1)
	game := wasp.NewGame(rules.Numbered(numbers[0]))
	for _, move := range rules.Moves(game.View(), nil) {
		fmt.Println(move)
	}
	// Output:
	// Move 5S and the 5 cards on it from pile 5 onto 6S in pile 7
	// Move 5C and the 3 cards on it from pile 5 onto 6C in pile 3
	// Move 7D and the card on it from pile 5 onto 8D in pile 1
	// Move 7C and the 6 cards on it from pile 7 onto 8C in pile 5
	// Move JS and the 4 cards on it from pile 7 onto QS in pile 2
	// Deal the stock
}
