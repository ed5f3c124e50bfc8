package command

import (
	"sync"

	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

// What the greedy policy thinks things are worth, in points. The weights were
// tuned by self-play on the sample armies. Move is dear because it buys a unit.
const (
	perRangedDie = 6
	perCloseDie  = 5
	perHit       = 16
	perMove      = 16
	forCommand   = 40
	forLeader    = 64
	forFlying    = 32
	forCarrying  = 48
	forPsychic   = 20
	forRepair    = 4
	// forInserting is added to a card in hand that can arrive without taking a place in the line.
	forInserting = 160
)

// menace is what gear does to the enemy, apart from its Close dice.
func menace(g *warpspawn.Gear) int {
	points := 0
	for _, a := range g.Attacks {
		// (Z) does as much as 3Z dice to a unit of 3 Hits.
		points += perRangedDie * (a.Dice + 7*a.D6/2 + 3*a.Destroy + a.VsTitans/4)
	}
	return points + ifHas(g.Traits, warpspawn.Command, forCommand) + ifHas(g.Traits, warpspawn.Leader, forLeader)
}

// gearWorth is all that gear adds to a side.
func gearWorth(g *warpspawn.Gear) int {
	return menace(g) + perCloseDie*max(g.Close, 0) + perHit*7*g.Shields/2 +
		ifHas(g.Traits, warpspawn.Flies, forFlying) + ifHas(g.Traits, warpspawn.Carry, forCarrying) +
		ifHas(g.Traits, warpspawn.Psychic, forPsychic) + ifHas(g.Traits, warpspawn.Regenerates, forRepair)
}

// withSystems measures a card together with the systems that it can expect.
func withSystems(p *warpspawn.Profile, measure func(*warpspawn.Gear) int) int {
	points := measure(&p.Gear)
	if c := p.Chart; c != nil {
		rolled := 0
		for row := range c.Open(0).All() {
			rolled += measure(&c.Rows[row].Gear)
		}
		for row := range c.Wings.All() {
			points += measure(&c.Rows[row].Gear)
		}
		points += p.Rolls * rolled / c.Open(0).Len()
	}
	return points
}

func cardWorth(p *warpspawn.Profile) int {
	return withSystems(p, gearWorth) + perHit*p.Hits + perMove*p.Move
}

func ifHas(traits, some warpspawn.Traits, points int) int {
	if traits.Has(some) {
		return points
	}
	return 0
}

// The sizes of a harmTable, beyond which more Hits or dice count as no more.
const (
	mostHits = 63
	mostDice = 255
	fullHarm = 1 << 15
)

// A harmTable says, for a unit's Hits and the dice aimed at it, how much of the
// unit they can be expected to remove, out of fullHarm. It is the mean of the
// chance to kill and the share of Hits taken, so it flattens into overkill.
type harmTable [mostHits + 1][mostDice + 1]uint16

var harms = sync.OnceValue(func() *harmTable {
	const one = 1 << 40
	t := new(harmTable)
	atLeast := [mostHits + 1]uint64{one} // the chance of so many hits or more
	for dice := 1; dice <= mostDice; dice++ {
		for hits := mostHits; hits > 0; hits-- {
			atLeast[hits] = (5*atLeast[hits] + atLeast[hits-1]) / 6
		}
		var taken uint64
		for hits := uint64(1); hits <= mostHits; hits++ {
			taken += atLeast[hits]
			t[hits][dice] = uint16((taken/hits + atLeast[hits]) * (fullHarm / 2) / one)
		}
	}
	return t
})
