package wasp

import (
	"fmt"
	"math/bits"
)

// A Move shifts a card with all that lies on it, deals the stock, or takes off a run.
type Move struct {
	Kind     MoveKind
	Card     Card  // the card shifted, or the King of the run taken off
	From, To uint8 // piles
	Count    uint8 // cards that go, Card included
}

// A MoveKind says what a move does.
type MoveKind uint8

// The kinds of move.
const (
	Build   MoveKind = iota // onto the next higher card of the suit
	ToEmpty                 // into an empty pile
	Deal                    // the stock
	Remove                  // a finished run, under runs=remove
)

// MarshalJSON numbers the piles from 1.
func (m Move) MarshalJSON() ([]byte, error) {
	switch m.Kind {
	case Deal:
		return []byte(`{"deal":true}`), nil
	case Remove:
		return fmt.Appendf(nil, `{"remove":%d}`, m.From+1), nil
	}
	return fmt.Appendf(nil, `{"card":"%v","from":%d,"to":%d,"count":%d}`, m.Card, m.From+1, m.To+1, m.Count), nil
}

// String words the move for someone with real cards.
func (m Move) String() string {
	switch m.Kind {
	case Deal:
		return "Deal the stock"
	case Remove:
		return fmt.Sprintf("Take the finished run of %v off pile %d", m.Card, m.From+1)
	}
	what := m.Card.String()
	if m.Count == 2 {
		what += " and the card on it"
	} else if m.Count > 2 {
		what += fmt.Sprintf(" and the %d cards on it", m.Count-1)
	}
	if m.Kind == ToEmpty {
		return fmt.Sprintf("Move %s from pile %d to empty pile %d", what, m.From+1, m.To+1)
	}
	return fmt.Sprintf("Move %s from pile %d onto %v in pile %d", what, m.From+1, m.Card+1, m.To+1)
}

// Moves appends every legal move to moves.
func (r Rules) Moves(b *Board, moves []Move) []Move {
	// takers[c] is the set of piles whose top card c belongs on.
	var takers [64]uint16
	var empty uint16
	for p := range b.Piles() {
		if cards, _ := b.Pile(p); len(cards) > 0 {
			takers[(cards[len(cards)-1]-1)&63] |= 1 << p
		} else {
			empty |= 1 << p
		}
	}
	first := len(moves)
	for p := range b.Piles() {
		cards, faceDown := b.Pile(p)
		faceUp, others := cards[faceDown:], ^uint16(1<<p)
		for i, c := range faceUp {
			targets := takers[c&63] & others
			if empty != 0 && (!r.KingsOnly || c.Rank() == king) {
				targets |= empty
			}
			for ; targets != 0; targets &= targets - 1 {
				to := bits.TrailingZeros16(targets)
				m := Move{Build, c, uint8(p), uint8(to), uint8(len(faceUp) - i)}
				if empty>>to&1 != 0 {
					m.Kind = ToEmpty
				}
				moves = append(moves, m)
			}
		}
		if r.RemoveRuns && endsInRun(faceUp) {
			moves = append(moves, Move{Kind: Remove, Card: faceUp[len(faceUp)-king], From: uint8(p), Count: king})
		}
	}
	if b.stocked > 0 && (!r.WhenStuck || b.allIdle(moves[first:])) {
		moves = append(moves, Move{Kind: Deal})
	}
	return moves
}

// Idle reports whether a move only shifts a whole pile to an empty one, or lifts
// a card off the card it belongs on. A game without idle moves always ends.
func (b *Board) Idle(m Move) bool {
	if m.Kind == Deal || m.Kind == Remove {
		return false
	}
	cards, faceDown := b.Pile(int(m.From))
	at := len(cards) - int(m.Count)
	return at == 0 && m.Kind == ToEmpty || at > faceDown && cards[at-1] == m.Card+1
}

func (b *Board) allIdle(moves []Move) bool {
	for _, m := range moves {
		if !b.Idle(m) {
			return false
		}
	}
	return true
}

// Play makes a move, which must be legal.
func (b *Board) Play(m Move) {
	if m.Kind == Deal {
		for p := range b.stocked {
			b.put(p, b.stock[p:p+1])
		}
		b.stock, b.stocked = [maxStock]Card{}, 0
		return
	}
	var hand [maxCards]Card
	b.take(m.From, hand[:m.Count])
	if m.Kind == Remove {
		b.removed[m.Card.suit()]++
		clear(b.cards[b.starts[b.piles]:]) // so that equal boards compare equal
	} else {
		b.put(m.To, hand[:m.Count])
	}
}

// take fills hand from the top of a pile, and turns up what that uncovers.
func (b *Board) take(p uint8, hand []Card) {
	n, end := uint8(len(hand)), b.starts[p+1]
	copy(hand, b.cards[end-n:end])
	copy(b.cards[end-n:], b.cards[end:b.starts[b.piles]])
	for q := p + 1; q <= b.piles; q++ {
		b.starts[q] -= n
	}
	if left := end - n - b.starts[p]; left > 0 && left == b.faceDown[p] {
		b.faceDown[p]--
	}
}

func (b *Board) put(p uint8, hand []Card) {
	n, end := uint8(len(hand)), b.starts[p+1]
	copy(b.cards[end+n:], b.cards[end:b.starts[b.piles]])
	copy(b.cards[end:], hand)
	for q := p + 1; q <= b.piles; q++ {
		b.starts[q] += n
	}
}
