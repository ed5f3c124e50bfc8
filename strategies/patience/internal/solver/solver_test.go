package solver

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	plain "github.com/oddsmith/oddsmith/bench/wasp"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/wasp"
)

var smallBoards = flag.Uint64("boards", 400, "small boards to try under each set of rules")

const ampleNodes = 20_000_000

func allRules() (all []wasp.Rules) {
	for _, variant := range []wasp.Rules{{Decks: 1}, {Decks: 1, KingsOnly: true}, {Decks: 2, KingsOnly: true}} {
		for rulings := range 4 {
			variant.WhenStuck, variant.RemoveRuns = rulings&1 != 0, rulings&2 != 0
			all = append(all, variant)
		}
	}
	return all
}

func plainRules(r wasp.Rules, ranks int) plain.Rules {
	return plain.Rules{Ranks: plain.AllRanks[13-ranks:], KingsOnly: r.KingsOnly, WhenStuck: r.WhenStuck, RemoveRuns: r.RemoveRuns}
}

// smallBoard deals the highest ranks of a few suits into piles of random sizes.
func smallBoard(rules wasp.Rules, random *rng.Stream) (b wasp.Board, ranks int) {
	suits := 1 + random.Below(3)
	if rules.Decks == 2 {
		suits = 1 + random.Below(2)
	}
	runs := suits * rules.Decks
	ranks = min(13, (10+random.Below(9))/runs)
	var deck []wasp.Card
	for run := range runs {
		for rank := 14 - ranks; rank <= 13; rank++ {
			deck = append(deck, wasp.Card(run%suits<<4|rank))
		}
	}
	rng.Shuffle(random, deck)
	piles := make([][]wasp.Card, max(runs, 2)+random.Below(2+rules.Decks/2))
	stock := random.Below(min(len(piles), 3) + 1)
	for _, c := range deck[stock:] {
		p := random.Below(len(piles))
		piles[p] = append(piles[p], c)
	}
	b = wasp.NewBoard(deck[:stock])
	for _, pile := range piles {
		b.AddPile(pile, random.Below(2)*random.Below(max(1, len(pile))))
	}
	return b, ranks
}

// checkSolution replays the win just found on the plain model, and returns its length.
func checkSolution(t *testing.T, s *Solver, rules plain.Rules, b wasp.Board, shorten bool) int {
	t.Helper()
	encoded, err := json.Marshal(s.Solution(nil, shorten))
	var moves []plain.Move
	if err == nil {
		err = json.Unmarshal(encoded, &moves)
	}
	if err == nil {
		err = rules.Check(plain.Parse(b.String()), moves)
	}
	if err != nil {
		t.Fatalf("%v\n%v", err, b)
	}
	return len(moves)
}

// Every reduction that can declare a loss is in play here.
func TestAgreesWithExhaustiveSearch(t *testing.T) {
	for seed, rules := range allRules() {
		t.Run(fmt.Sprintf("%+v", rules), func(t *testing.T) {
			var s Solver
			var outcomes [3]uint64
			for i := range *smallBoards {
				random := rng.Trial(uint64(seed), i).Stream()
				b, ranks := smallBoard(rules, &random)
				model := plainRules(rules, ranks)
				outcome := s.Solve(t.Context(), rules, &b, ampleNodes)
				outcomes[outcome]++
				if outcome == Won {
					checkSolution(t, &s, model, b, i%2 == 0)
				} else if model.Winnable(plain.Parse(b.String())) {
					t.Fatalf("board %d can be won, but the outcome is %d:\n%v", i, outcome, b)
				}
			}
			if min(outcomes[Won], outcomes[Lost]) < *smallBoards/20 || outcomes[Unknown] > 0 {
				t.Errorf("want plenty of wins and losses and no unknowns, got %v", outcomes)
			}
		})
	}
}

func TestLabelledDeals(t *testing.T) {
	for name, rules := range map[string]wasp.Rules{"wasp": {Decks: 1}, "scorpion": {Decks: 1, KingsOnly: true}} {
		data, err := os.ReadFile("../../../../bench/wasp/testdata/" + name + "-labelled.txt")
		if err != nil {
			t.Fatal(err)
		}
		boards, err := rules.ParseBoards(name, data)
		if err != nil {
			t.Fatal(err)
		}
		var s Solver
		for i, label := range strings.Split(string(data), "# ")[1:] {
			want := Lost
			if strings.HasPrefix(label, "won") {
				want = Won
			}
			if got := s.Solve(t.Context(), rules, &boards[i], ampleNodes); got != want {
				t.Errorf("%s deal %d: outcome %d, but it is labelled %s", name, i+1, got, label)
			} else if got == Won {
				checkSolution(t, &s, plainRules(rules, 13), boards[i], true)
			}
		}
	}
}
