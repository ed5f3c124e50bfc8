package command

import (
	"math/bits"

	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

// greedy makes each choice by the worth of the cards, without looking ahead.
type greedy struct {
	side  *warpspawn.Side
	harms *harmTable

	opinions []opinion // of its own units
	average  int       // of what a card of its deck is worth keeping
	menaces  []int     // of the enemy's units
	targets  []target
}

// An opinion is what a unit is worth in the line, and in the hand. Each is
// scaled to leave room for a tie-break, so that the order of a hand never matters.
type opinion struct{ play, keep int }

const (
	unitBits  = 10
	placeBits = 3
)

func newGreedy() *greedy { return &greedy{harms: harms()} }

func (g *greedy) Join(s *warpspawn.Side) {
	own, enemy := s.Decks()
	g.side, g.opinions, g.menaces = s, g.opinions[:0], g.menaces[:0]
	total, cards := 0, 0
	for i := range own.Profiles {
		p := &own.Profiles[i]
		worth := cardWorth(p)
		o := opinion{play: worth + 1, keep: worth + 1}
		if p.Traits.Has(warpspawn.Inserts) {
			o = opinion{play: 1, keep: worth + forInserting}
		}
		total, cards = total+p.Count*o.keep, cards+p.Count
		g.opinions = append(g.opinions, opinion{(o.play<<unitBits | i) << placeBits, (o.keep<<unitBits | i) << placeBits})
	}
	g.average = total / cards << (unitBits + placeBits)
	for i := range enemy.Profiles {
		g.menaces = append(g.menaces, withSystems(&enemy.Profiles[i], menace))
	}
}

// Swap gives up the worst cards, if they are worse than the deck's average.
func (g *greedy) Swap(most int) warpspawn.Cards {
	var poverty ranking
	for i, c := range g.side.Hand() {
		poverty[i] = max(g.average-g.opinions[c.Printed.Index].keep, 0)
	}
	return poverty.top(most)
}

// Deploy plays the best cards, but holds back those that can be inserted.
func (g *greedy) Deploy(count int) warpspawn.Cards { return g.best(wholeHand(g.side), count) }

func (g *greedy) Reinforce() warpspawn.Cards { return g.Deploy(1) }

func (g *greedy) Insert(free, riders warpspawn.Cards, seats int) warpspawn.Cards {
	if riders.Len() > seats {
		riders = g.best(riders, seats)
	}
	return free | riders
}

func (g *greedy) Pick(chart *warpspawn.Chart, open warpspawn.Systems) int {
	best := bits.TrailingZeros64(uint64(open))
	for row := range open.All() {
		if gearWorth(&chart.Rows[row].Gear) > gearWorth(&chart.Rows[best].Gear) {
			best = row
		}
	}
	return best
}

func (g *greedy) best(among warpspawn.Cards, count int) warpspawn.Cards {
	var worth ranking
	for i, c := range g.side.Hand() {
		worth[i] = g.opinions[c.Printed.Index].play * int(among>>i&1)
	}
	return worth.top(count)
}

// A ranking has a figure for each card of a hand, with its low placeBits clear.
type ranking [1 << placeBits]int

// top returns up to count cards with the highest figures above 0.
func (r *ranking) top(count int) (cards warpspawn.Cards) {
	for range count {
		best := max(r[0], r[1]|1, r[2]|2, r[3]|3, r[4]|4, r[5]|5)
		place := best & (len(r) - 1)
		cards |= warpspawn.Cards(min(r[place], 1)) << place
		r[place] = 0
	}
	return cards
}
