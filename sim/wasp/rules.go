// Package wasp holds the rules of the patience games Wasp, Scorpion and Double
// Scorpion: boards and their notation, legal moves, and deals.
package wasp

import (
	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/ruling"
)

// A Variant is one of the three games.
type Variant string

// The variants. The zero Variant is Wasp.
const (
	Wasp           Variant = "wasp"
	Scorpion       Variant = "scorpion"
	DoubleScorpion Variant = "double-scorpion"
)

// Rulings returns the readings of the rules that a user can switch.
func Rulings() ruling.Book {
	return ruling.Book{
		{Name: "stock", Values: []string{"any-time", "when-stuck"}, About: "when the stock may be dealt"},
		{Name: "runs", Values: []string{"stay", "remove"}, About: "whether a finished run may be taken off, as in PySolFC"},
	}
}

// Rules are a variant under a choice of rulings.
type Rules struct {
	Decks      int
	KingsOnly  bool // an empty pile takes nothing else
	WhenStuck  bool // the stock falls only when every other move is idle
	RemoveRuns bool // a finished run may be taken off
}

// NewRules returns the rules of a variant.
func NewRules(variant Variant, chosen ruling.Choices) (Rules, error) {
	inForce, err := Rulings().Resolve(chosen)
	if err != nil {
		return Rules{}, err
	}
	r := Rules{Decks: 1, WhenStuck: inForce["stock"] == "when-stuck", RemoveRuns: inForce["runs"] == "remove"}
	switch variant {
	case Wasp, "":
	case Scorpion:
		r.KingsOnly = true
	case DoubleScorpion:
		r.KingsOnly, r.Decks = true, 2
	default:
		return Rules{}, input.Errorf("unknown variant: %s; expected %s, %s or %s", input.Quote(string(variant)), Wasp, Scorpion, DoubleScorpion)
	}
	return r, nil
}

// A layout is the shape of a new deal: as many rows as piles.
type layout struct {
	piles    int
	covered  int // how many piles have face-down cards
	faceDown int // in each of those
	stock    int
}

func (r Rules) layout() layout {
	if r.Decks == 2 {
		return layout{piles: 10, covered: 5, faceDown: 4, stock: 4}
	}
	return layout{piles: 7, covered: 4, faceDown: 3, stock: 3}
}
