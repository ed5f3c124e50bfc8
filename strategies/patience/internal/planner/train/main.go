// Train writes the planner's weights into the current folder. go generate runs it.
package main

import (
	"flag"
	"log"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience/internal/planner"
)

func main() {
	games := flag.Int("games", 2_000_000, "games that each network plays")
	flag.Parse()
	var group errgroup.Group
	for file, rules := range map[string]wasp.Rules{
		"wasp.weights":     {Decks: 1},
		"scorpion.weights": {Decks: 1, KingsOnly: true},
	} {
		group.Go(func() error { return os.WriteFile(file, planner.Train(rules, *games), 0o644) })
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
}
