// Package wasp is a plain model of Wasp and its kin, written straight from the
// rules and sharing no code with the fast ones. It checks solutions, and decides
// small boards by trying everything.
package wasp

import (
	"fmt"
	"slices"
	"strings"
)

// Rules are a variant under its rulings.
type Rules struct {
	Ranks      string // from the lowest to K
	KingsOnly  bool
	WhenStuck  bool
	RemoveRuns bool
}

const allRanks = "A23456789TJQK"

// A Board holds its cards as the notation writes them: "7H", or "<7H>" if face down.
type Board struct {
	Stock []string
	Piles [][]string
}

// A Move is as the JSON output has it, with piles from 1.
type Move struct {
	Card            string
	From, To, Count int
	Deal            bool
	Remove          int
}

// Parse reads one board in its clean form.
func Parse(text string) Board {
	var b Board
	for line := range strings.Lines(text) {
		words := slices.DeleteFunc(strings.Fields(line), func(word string) bool { return word == "-" })
		if len(words) > 0 && words[0] == "Stock:" {
			b.Stock = words[1:]
		} else {
			b.Piles = append(b.Piles, words)
		}
	}
	return b
}

func faceUp(card string) bool { return card[0] != '<' }

func (r Rules) belongsOn(card, under string) bool {
	return faceUp(card) && faceUp(under) && card[1] == under[1] &&
		strings.IndexByte(r.Ranks, card[0])+1 == strings.IndexByte(r.Ranks, under[0])
}

func (r Rules) endsInRun(pile []string) bool {
	if len(pile) < len(r.Ranks) {
		return false
	}
	run := pile[len(pile)-len(r.Ranks):]
	for i := 1; i < len(run); i++ {
		if !r.belongsOn(run[i], run[i-1]) {
			return false
		}
	}
	return true
}

// Won reports whether the game is won.
func (r Rules) Won(b Board) bool {
	for _, pile := range b.Piles {
		for r.endsInRun(pile) {
			pile = pile[:len(pile)-len(r.Ranks)]
		}
		if len(pile) > 0 {
			return false
		}
	}
	return len(b.Stock) == 0
}

// Moves lists every legal move.
func (r Rules) Moves(b Board) []Move {
	var moves []Move
	stuck := true
	for from, pile := range b.Piles {
		for at, card := range pile {
			for to, target := range b.Piles {
				empty := len(target) == 0
				fits := empty && (card[0] == 'K' || !r.KingsOnly) || !empty && r.belongsOn(card, target[len(target)-1])
				if !faceUp(card) || to == from || !fits {
					continue
				}
				moves = append(moves, Move{Card: card, From: from + 1, To: to + 1, Count: len(pile) - at})
				idle := at == 0 && empty || at > 0 && r.belongsOn(card, pile[at-1])
				stuck = stuck && idle
			}
		}
		if r.RemoveRuns && r.endsInRun(pile) {
			moves, stuck = append(moves, Move{Remove: from + 1}), false
		}
	}
	if len(b.Stock) > 0 && (stuck || !r.WhenStuck) {
		moves = append(moves, Move{Deal: true})
	}
	return moves
}

// Play returns the board after a legal move.
func (r Rules) Play(b Board, m Move) Board {
	next := Board{Stock: b.Stock, Piles: slices.Clone(b.Piles)}
	switch {
	case m.Deal:
		for p, card := range b.Stock {
			next.Piles[p] = slices.Concat(b.Piles[p], []string{card})
		}
		next.Stock = nil
	case m.Remove > 0:
		pile := b.Piles[m.Remove-1]
		next.Piles[m.Remove-1] = pile[:len(pile)-len(r.Ranks)]
	default:
		pile := b.Piles[m.From-1]
		next.Piles[m.From-1] = pile[:len(pile)-m.Count]
		next.Piles[m.To-1] = slices.Concat(b.Piles[m.To-1], pile[len(pile)-m.Count:])
	}
	for p, pile := range next.Piles {
		if top := len(pile) - 1; top >= 0 && !faceUp(pile[top]) {
			next.Piles[p] = slices.Concat(pile[:top], []string{strings.Trim(pile[top], "<>")})
		}
	}
	return next
}

// Check returns an error unless the moves are all legal and end in a win.
func (r Rules) Check(b Board, moves []Move) error {
	for i, m := range moves {
		if !slices.Contains(r.Moves(b), m) {
			return fmt.Errorf("move %d, %+v, is not legal on %v", i+1, m, b)
		}
		b = r.Play(b, m)
	}
	if !r.Won(b) {
		return fmt.Errorf("the moves end on %v, which is no win", b)
	}
	return nil
}

// Winnable visits every board that can be reached, until one is won.
func (r Rules) Winnable(start Board) bool {
	seen := map[string]bool{start.key(): true}
	for stack := []Board{start}; len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if r.Won(b) {
			return true
		}
		for _, m := range r.Moves(b) {
			next := r.Play(b, m)
			if key := next.key(); !seen[key] {
				seen[key], stack = true, append(stack, next)
			}
		}
	}
	return false
}

// key ignores the order of the piles that the stock will not fall on.
func (b Board) key() string {
	piles := make([]string, len(b.Piles))
	for p, pile := range b.Piles {
		piles[p] = strings.Join(pile, "")
	}
	slices.Sort(piles[len(b.Stock):])
	return strings.Join(piles, "/")
}
