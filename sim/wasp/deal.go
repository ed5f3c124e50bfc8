package wasp

import "github.com/oddsmith/oddsmith/sim/rng"

// Deal lays out a uniformly shuffled deck.
func (r Rules) Deal(random *rng.Stream) Board {
	var cards [maxCards]Card
	deck := r.newDeck(cards[:0])
	rng.Shuffle(random, deck)
	return r.layOut(deck)
}

// newDeck appends the cards in PySolFC's order: clubs, spades, hearts, diamonds.
func (r Rules) newDeck(deck []Card) []Card {
	for range r.Decks {
		for _, suit := range [suits]int{0, 3, 2, 1} {
			for rank := ace; rank <= king; rank++ {
				deck = append(deck, newCard(suit, rank))
			}
		}
	}
	return deck
}

// layOut deals from the end of the deck, row by row, and leaves the rest as the stock.
func (r Rules) layOut(deck []Card) Board {
	l := r.layout()
	b := Board{piles: uint8(l.piles), stocked: uint8(l.stock)}
	last := len(deck) - 1
	for p := range l.piles {
		b.starts[p+1] = uint8((p + 1) * l.piles)
		for row := range l.piles {
			b.cards[p*l.piles+row] = deck[last-row*l.piles-p]
		}
	}
	for p := range l.covered {
		b.faceDown[p] = uint8(l.faceDown)
	}
	for p := range l.piles {
		cards, faceDown := b.Pile(p)
		b.show(cards[faceDown:])
	}
	for i := range l.stock {
		b.stock[i] = deck[l.stock-1-i]
	}
	return b
}
