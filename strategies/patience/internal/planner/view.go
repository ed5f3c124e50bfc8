package planner

import (
	"math/bits"

	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/wasp"
)

// A card is a wasp.Card, so the card that it belongs on is the next number.
type card uint8

const (
	noCard card = 0

	piles   = 7
	stocked = 3 // the piles that the stock falls on

	deck  uint64 = 0x3ffe_3ffe_3ffe_3ffe
	kings uint64 = 0x2000_2000_2000_2000
)

// blank stands for the stock card that has fallen on a pile, until it is seen. No
// real card belongs on it or under it.
func blank(pile uint8) card { return card(pile<<4 | 15) }

func (c card) isBlank() bool { return c&15 == 15 }
func (c card) isAce() bool   { return c&15 == 1 }
func (c card) bit() uint64   { return 1 << (c & 63) }

func lowest(cards uint64) card { return card(bits.TrailingZeros64(cards)) }

// A view is a board as its player sees it. It has no room for a hidden card.
// A move that uncovers one leaves it pending until [view.show] names it.
type view struct {
	under    [64]card // noCard on the ground or a face-down card
	pile     [64]uint8
	top      [piles]card // noCard if the pile is empty, or its top is about to turn up
	faceDown [piles]uint8
	hidden   uint64
	loose    uint64 // face-up cards that are not on the card they belong on
	dealt    bool
}

// A move shifts a card to a pile or takes off the run that it heads. The zero move deals.
type move struct {
	card card
	to   uint8
}

const offTable = piles

var deal move

// see reads what is face up on a board that was played from its deal.
func see(b *wasp.Board) view {
	v := view{hidden: deck, dealt: len(b.Stock()) == 0}
	for pile := range uint8(piles) {
		cards, faceDown := b.Pile(int(pile))
		v.faceDown[pile] = uint8(faceDown)
		for _, c := range cards[faceDown:] {
			v.lay(card(c), pile)
		}
	}
	for rest := v.hidden; rest != 0; rest &= rest - 1 {
		if c := lowest(rest); b.Shows(wasp.Card(c)) { // and since taken off
			v.hidden &^= c.bit()
		}
	}
	return v
}

func (v *view) lay(c card, pile uint8) {
	if v.top[pile] != c+1 {
		v.loose |= c.bit() & deck
	}
	v.under[c], v.pile[c], v.top[pile] = v.top[pile], pile, c
	v.hidden &^= c.bit()
}

func (v *view) play(m move) {
	switch {
	case m == deal:
		for pile := range uint8(stocked) {
			v.lay(blank(pile), pile)
		}
		v.dealt = true
	case m.to == offTable:
		v.top[v.pile[m.card]] = v.under[m.card]
		v.loose &^= m.card.bit()
	default:
		v.shift(m.card, m.to)
	}
}

func (v *view) shift(c card, to uint8) {
	from := v.pile[c&63]
	top := v.top[from]
	for above := top; above != c; above = v.under[above&63] {
		v.pile[above&63] = to
	}
	if v.top[to] != noCard {
		v.loose &^= c.bit()
	}
	v.top[from], v.under[c&63], v.pile[c&63], v.top[to] = v.under[c&63], v.top[to], to, top
}

// pending reports whether the top of a pile is about to be seen.
func (v *view) pending(pile uint8) bool {
	return v.top[pile].isBlank() || v.top[pile] == noCard && v.faceDown[pile] > 0
}

// firstPending returns the first pile whose top is about to be seen, if there is one.
func (v *view) firstPending() (pile uint8, ok bool) {
	for pile < piles && !v.pending(pile) {
		pile++
	}
	return pile, pile < piles
}

// show names the pending card of a pile.
func (v *view) show(c card, pile uint8) {
	if top := v.top[pile]; top == noCard {
		v.faceDown[pile]--
	} else {
		v.top[pile] = v.under[top]
	}
	v.lay(c, pile)
}

func (v *view) empty(pile uint8) bool { return v.top[pile] == noCard && v.faceDown[pile] == 0 }

func (v *view) grounded(c card) bool {
	return v.under[c&63] == noCard && v.faceDown[v.pile[c&63]] == 0
}

// exposed reports whether the stock is still to fall on a pile.
func (v *view) exposed(pile uint8) bool { return !v.dealt && pile < stocked }

func (v *view) won() bool { return v.hidden == 0 && v.loose&^kings == 0 }

// build returns the card that can be built on a pile, if there is one.
func (v *view) build(pile uint8) (c card, ok bool) {
	c = v.top[pile] - 1
	return c, v.loose&c.bit() != 0 && v.pile[c&63] != pile
}

// key is a hash in which the piles that nothing sets apart are alike.
func (v *view) key() (key uint64) {
	rest := v.loose
	for pile := range uint8(stocked) {
		if v.top[pile].isBlank() {
			rest |= blank(pile).bit()
		}
	}
	for ; rest != 0; rest &= rest - 1 {
		c := lowest(rest)
		place, pile := uint64(v.under[c]), v.pile[c]
		if place == 0 && (v.faceDown[pile] > 0 || v.exposed(pile)) {
			place = 64 + uint64(pile)
		}
		key ^= uint64(rng.Key(0).With(place<<8 | uint64(c)))
	}
	return key
}
