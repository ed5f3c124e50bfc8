package ruling_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/ruling"
)

var book = ruling.Book{
	{Name: "ties", About: "who wins a tied roll", Values: []string{"defender", "re-roll"}},
	{Name: "game-end", About: "when the game is over", Values: []string{"deck", "turns:6"}},
}

func Example() {
	inForce, err := book.Resolve(ruling.Choices{"game-end": "turns:8"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(inForce)
	fmt.Println(inForce.Number("game-end"))
	// Output:
	// game-end=turns:8, ties=defender
	// 8
}

func TestResolve(t *testing.T) {
	for want, chosen := range map[string]ruling.Choices{
		"game-end=deck, ties=defender":    nil,
		"game-end=turns:6, ties=re-roll":  {"Game End": "TURNS", "ties": "Re Roll"},
		"game-end=turns:7, ties=defender": {"game-end": "turns: 07", "game_end": "turns:7"},
	} {
		got, err := book.Resolve(chosen)
		if again, _ := book.Resolve(got); err != nil || got.String() != want || again.String() != want {
			t.Errorf("%v gives %v (%v) and then %v, want %s", chosen, got, err, again, want)
		}
	}
}

func TestResolveRefuses(t *testing.T) {
	for want, chosen := range map[string]ruling.Choices{
		`unknown ruling: "tie"; did you mean "ties"?`:                            {"tie": "defender"},
		`unknown value of the ruling ties: ""; expected defender or re-roll`:     {"ties": ""},
		`ruling game-end=turns: expected a whole number from 1 to 1000, not "0"`: {"game-end": "turns:0"},
		`unknown value of the ruling game-end: "deck:2"; did you mean "deck"?`:   {"game-end": "deck:2"},
		"the ruling ties is given twice, as re-roll and defender":                {"Ties": "re-roll", "ties": "defender"},
	} {
		if _, err := book.Resolve(chosen); !input.IsBad(err) || err.Error() != want {
			t.Errorf("%v gives %v, want %s", chosen, err, want)
		}
	}
}

func TestWithLeavesTheOriginal(t *testing.T) {
	before := ruling.Choices{"ties": "defender"}
	if after := before.With("ties", "re-roll"); before["ties"] != "defender" || after["ties"] != "re-roll" || after.Number("ties") != 0 {
		t.Errorf("%v became %v", before, after)
	}
}
