package solver

import "github.com/oddsmith/oddsmith/sim/wasp"

// What a move is worth, for the order of search only.
const (
	scoreIdle    = 0
	scoreToEmpty = 5
	scoreDeal    = 8
	scoreUncover = 10
	scoreBuild   = 20
	scoreRemove  = 30
)

// appendMoves appends the legal moves, most promising first. It leaves out only
// those that differ by which of several alike empty piles they use.
func (p *position) appendMoves(moves []move) []move {
	first := len(moves)
	plainEmptySeen := false
	for to := p.piles - 1; to >= 0; to-- {
		top := p.top[to]
		if top >= ground {
			plain := p.plain(top)
			if !plain || !plainEmptySeen {
				moves = p.appendToEmpty(moves, top)
			}
			plainEmptySeen = plainEmptySeen || plain
			continue
		}
		for _, c := range [2]card{top - 1, top.twin() - 1} {
			if p.faceUp.has(c) && int(p.pile[c]) != to {
				m := move{kind: wasp.Build, card: c, to: uint8(to), idle: p.settled(c)}
				if !m.idle {
					m.score = scoreBuild + p.uncovers(c)
				}
				moves = append(moves, m)
			}
		}
		if p.rules.RemoveRuns {
			if king := p.runUnder(top); king != noCard {
				moves = append(moves, move{kind: wasp.Remove, card: king, score: scoreRemove})
			}
		}
	}
	if !p.dealt && (!p.rules.WhenStuck || allIdle(moves[first:])) {
		moves = append(moves, move{kind: wasp.Deal, score: scoreDeal})
	}
	for i := first + 1; i < len(moves); i++ {
		m, at := moves[i], i
		for ; at > first && moves[at-1].score < m.score; at-- {
			moves[at] = moves[at-1]
		}
		moves[at] = m
	}
	return moves
}

// plain reports whether no stock card is still to fall on a pile's ground.
func (p *position) plain(g card) bool { return p.dealt || int(g-ground) >= len(p.stock) }

func (p *position) appendToEmpty(moves []move, empty card) []move {
	for deck, cards := range p.faceUp {
		if p.rules.KingsOnly {
			cards &= kings
		}
		for ; cards != 0; cards &= cards - 1 {
			c := lowest(cards) + card(deck<<6)
			m := move{kind: wasp.ToEmpty, card: c, to: uint8(empty - ground), score: scoreIdle}
			switch under := p.under[c]; {
			case under >= ground && p.plain(under) && p.plain(empty):
				continue
			case under >= ground, p.settled(c):
				m.idle = true
			case p.uncovers(c) > 0:
				m.score = scoreUncover + p.uncovers(c)
			default:
				m.score = scoreToEmpty
			}
			moves = append(moves, m)
		}
	}
	return moves
}

// uncovers rates what lifting c lays bare: the ground, a face-down card, a card
// to build on, or nothing of use.
func (p *position) uncovers(c card) int8 {
	switch under := p.under[c]; {
	case under >= ground:
		return 3
	case !p.faceUp.has(under):
		return 2
	case (p.faceUp[0]|p.faceUp[1])&(under.bit()>>1) != 0:
		return 1
	}
	return 0
}

func allIdle(moves []move) bool {
	for _, m := range moves {
		if !m.idle {
			return false
		}
	}
	return true
}
