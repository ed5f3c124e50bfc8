package command

import (
	"math/bits"
	"sync"

	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

// What the greedy policy thinks things are worth, in points of power. These and
// its other weights were tuned by self-play on the sample armies.
const (
	perRangedDie = 10
	perCloseDie  = 8
	perShield    = 50
	forCommand   = 30
	forLeader    = 80
	forPsychic   = 20
)

// firepower is what gear does in the Ranged phase.
func firepower(g *warpspawn.Gear) int {
	points := ifHas(g.Traits, warpspawn.Psychic, forPsychic)
	for _, a := range g.Attacks {
		// (Z) does as much as 3Z dice to a unit of 3 Hits.
		points += perRangedDie * (a.Dice + 7*a.D6/2 + 3*a.Destroy + a.VsTitans/4)
	}
	return points
}

// leadership is what Command and Leader add to a line.
func leadership(t warpspawn.Traits) int {
	return forCommand*int(t/warpspawn.Command&1) + forLeader*int(t/warpspawn.Leader&1)
}

// A rating sums up gear. Its bulk is in half Hits.
type rating struct{ firepower, close, leadership, bulk int }

func rateGear(g *warpspawn.Gear) rating {
	return rating{firepower(g), perCloseDie * max(g.Close, 0), leadership(g.Traits), 7 * g.Shields}
}

func (r rating) plus(more rating, times, over int) rating {
	return rating{
		r.firepower + more.firepower*times/over, r.close + more.close*times/over,
		r.leadership + more.leadership*times/over, r.bulk + more.bulk*times/over,
	}
}

// threat is how much an enemy wants the unit gone. Its Close dice count for less
// than in its power, since it may not live to roll them.
func (r rating) threat() int { return coarse(perRangedDie+r.firepower+r.leadership+r.close*5/8, 2) }

// rateCard rates a card together with the systems that it can expect.
func rateCard(p *warpspawn.Profile) rating {
	r := rateGear(&p.Gear)
	r.bulk += 2 * p.Hits
	if c := p.Chart; c != nil {
		var rolled rating
		for row := range c.Open(0).All() {
			rolled = rolled.plus(rateGear(&c.Rows[row].Gear), 1, 1)
		}
		for row := range c.Wings.All() {
			r = r.plus(rateGear(&c.Rows[row].Gear), 1, 1)
		}
		r = r.plus(rolled, p.Rolls, c.Open(0).Len())
	}
	return r
}

// systemWorth is all that a system adds to a Titan.
func systemWorth(g *warpspawn.Gear) int {
	r := rateGear(g)
	return r.firepower + r.close + r.leadership + perShield*g.Shields
}

// coarse rounds n to so many binary digits. Greedy rounds its impressions, which
// costs it little. A small edit then seldom changes its choices, and so games that
// are compared on shared rolls stay alike for longer.
func coarse(n, digits int) int {
	dropped := max(bits.Len(uint(n))-digits, 0)
	return (n + 1<<dropped/2) >> dropped << dropped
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
