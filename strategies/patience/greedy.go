package patience

import (
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/wasp"
)

// greediest returns the move with the most appeal, and a random one of equals.
func greediest(view *wasp.Board, moves []wasp.Move, random *rng.Stream) wasp.Move {
	if len(moves) == 1 {
		return moves[0]
	}
	faceUp := faceUpCards(view)
	best, most, equals := moves[0], -1, 0
	for _, m := range moves {
		switch worth := appeal(view, faceUp, m); {
		case worth > most:
			best, most, equals = m, worth, 1
		case worth == most:
			if equals++; random.Below(equals) == 0 {
				best = m
			}
		}
	}
	return best
}

// appeal rates a move by what it uncovers, without looking further. Builds come
// first, then a use of an empty pile that gains something, then the stock.
func appeal(view *wasp.Board, faceUp uint64, m wasp.Move) int {
	const (
		idle = iota
		pointless
		deal
		opensBuild
		turnsUp
		emptiesPile
		build = emptiesPile // added to the others
	)
	switch {
	case m.Kind == wasp.Deal:
		return deal
	case view.Idle(m):
		return idle
	}
	cards, faceDown := view.Pile(int(m.From))
	worth := pointless
	switch left := len(cards) - int(m.Count); {
	case left == 0:
		worth = emptiesPile
	case left == faceDown:
		worth = turnsUp
	case faceUp>>(cards[left-1]-1)&1 != 0:
		worth = opensBuild
	}
	if m.Kind != wasp.ToEmpty {
		worth += build
	}
	return worth
}

// faceUpCards returns a set with bit c for each card c that is face up.
func faceUpCards(view *wasp.Board) (set uint64) {
	for p := range view.Piles() {
		cards, faceDown := view.Pile(p)
		for _, c := range cards[faceDown:] {
			set |= 1 << (c & 63)
		}
	}
	return set
}
