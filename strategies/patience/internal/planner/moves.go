package planner

import "github.com/oddsmith/oddsmith/sim/wasp"

// holdable returns the cards that may go to an empty pile.
func holdable(rules wasp.Rules) uint64 {
	if rules.KingsOnly {
		return kings
	}
	return deck
}

// appendMoves appends the moves worth a thought. None can be undone, so play ends.
func (v *view) appendMoves(rules wasp.Rules, moves []move) []move {
	first := len(moves)
	for pile := range uint8(piles) {
		if c, ok := v.build(pile); ok {
			moves = append(moves, move{c, pile})
		}
		if rules.RemoveRuns && v.endsInRun(pile) {
			moves = append(moves, move{v.top[pile] + 12, offTable})
		}
	}
	// After the deal an empty pile keeps, and the builds may show a better use for it.
	if v.dealt && len(moves) > first {
		return moves
	}
	stuck := len(moves) == first
	var tried [2]bool // an empty pile that the stock misses, and one that it falls on
	for pile := range uint8(piles) {
		if exposed := v.exposed(pile); v.empty(pile) && !tried[oneIf(exposed)] {
			tried[oneIf(exposed)] = true
			for rest := v.loose & holdable(rules); rest != 0; rest &= rest - 1 {
				// A whole pile moves only to take the stock in place of an empty one.
				if c := lowest(rest); !v.grounded(c) || exposed && !v.exposed(v.pile[c]) {
					moves, stuck = append(moves, move{c, pile}), stuck && v.grounded(c)
				}
			}
		}
	}
	if !v.dealt && (stuck || !rules.WhenStuck) {
		moves = append(moves, deal)
	}
	return moves
}

func (v *view) endsInRun(pile uint8) bool {
	const belowKing = 1<<12 - 1
	top := v.top[pile]
	return top.isAce() && (v.loose|v.hidden)&(belowKing<<top) == 0
}

// describe returns a move as the rules know it.
func (v *view) describe(m move) wasp.Move {
	if m == deal {
		return wasp.Move{Kind: wasp.Deal}
	}
	described := wasp.Move{Kind: wasp.Build, Card: wasp.Card(m.card), From: v.pile[m.card], To: m.to, Count: 1}
	for c := v.top[described.From]; c != m.card; c = v.under[c] {
		described.Count++
	}
	if m.to == offTable {
		described.Kind, described.To = wasp.Remove, 0
	} else if v.empty(m.to) {
		described.Kind = wasp.ToEmpty
	}
	return described
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
