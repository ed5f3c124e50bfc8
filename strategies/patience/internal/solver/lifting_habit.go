package solver

import "math/bits"

// A yield is what a hold is seen to bring.
type yield int

const (
	fruitless yield = iota
	gamble          // a card turns up, and the pile stays taken
	paidBack        // the builds that follow give a pile back
)

// What makes one gamble better than another.
const (
	worthOfTurning  = 115
	worthOfLastDown = 10 // the card turned up is the last of its pile
	worthOfLift     = 6
	worthOfKing     = -60 // it never leaves the pile again
	worthOfRing     = -55
)

// A sight is a state as a player sees it, with what is known of its rings.
type sight struct {
	liftState
	known    uint64
	grounded uint64 // cards that have really lain on the ground; every ring is cut at one
	blocked  uint64 // builds that would close a ring
	blocking uint64 // the cards of those rings
}

// see takes up a position. Its hidden cards stay shut.
func (g *lifting) see(p *position) sight {
	s := sight{liftState: g.start(p)}
	s.known = (g.faceUp | s.open) &^ g.floating
	s.open &= s.known
	for _, c := range p.over[ground:][:p.piles] {
		s.grounded |= c.bit()
	}
	for builds := g.builds(s.liftState); builds != 0; builds &= builds - 1 {
		g.closesRing(&s, lowest(builds))
	}
	return s
}

// trueSpaces counts the empty piles, less those that rings hold.
func (g *lifting) trueSpaces(s *sight) int {
	spaces, resting := g.spaces(s.liftState), g.settled(s.liftState)&^g.floating
	if spaces <= 0 || resting&s.grounded == 0 {
		return spaces
	}
	// Adding a card's bit carries it up the run that it rests on, to that run's head.
	heads := (resting + resting&s.grounded) &^ resting
	rings, _ := g.rings(s.liftState, heads&^s.lifted)
	return spaces - rings
}

// closesRing reports whether building c would, and remembers it if so.
func (g *lifting) closesRing(s *sight, c card) bool {
	end, ring := g.descend(s.liftState, c+1, c.bit())
	if end == c {
		s.blocked, s.blocking = s.blocked|c.bit(), s.blocking|ring
	}
	return end == c
}

// move lifts c. Only that can break a ring through c.
func (g *lifting) move(s *sight, c card) {
	if s.liftState = g.lift(s.liftState, c); s.blocking&c.bit() != 0 {
		s.blocked, s.blocking = 0, 0
	}
}

func (g *lifting) hold(s *sight, c card) {
	g.move(s, c)
	s.grounded |= c.bit()
}

// buildKnown builds with known cards until every build left closes a ring. It leaves
// unknown cards shut, and returns those that it uncovered.
func (g *lifting) buildKnown(s *sight) (uncovered uint64) {
	for {
		if g.removeRuns {
			s.liftState, s.blocked = g.takeOffRuns(s.liftState), 0
		}
		uncovered, s.open = uncovered|s.open&^s.known, s.open&s.known
		builds := g.builds(s.liftState) &^ s.blocked
		for builds != 0 && g.closesRing(s, lowest(builds)) {
			builds &= builds - 1
		}
		if builds == 0 {
			return uncovered & g.present
		}
		g.move(s, lowest(builds))
	}
}

// tryHold rates moving c to one of some empty piles by what can be seen to follow.
func (g *lifting) tryHold(s *sight, spaces int, c card) (y yield, worth int) {
	after := *s
	g.hold(&after, c)
	turned := g.buildKnown(&after)
	if g.spaces(after.liftState) >= spaces && g.trueSpaces(&after) >= spaces {
		return paidBack, 0
	}
	worth = worthOfLift * bits.OnesCount64(after.lifted&^s.lifted)
	if turned != 0 {
		y, worth = gamble, worth+worthOfTurning
		if (after.lifted|g.bottoms)&turned != 0 {
			worth += worthOfLastDown
		}
	}
	if c.isKing() {
		worth += worthOfKing
	} else if after.open&(c.bit()<<1) != 0 {
		worth += worthOfRing
	}
	return y, worth
}

// bestHold picks the card to move to an empty pile, or noCard if none can go.
func (g *lifting) bestHold(s *sight, spaces int) (best card, bestYield yield) {
	most := 0
	for holds := g.liftable(s.liftState) & g.holdable; holds != 0; holds &= holds - 1 {
		c := lowest(holds)
		y, worth := g.tryHold(s, spaces, c)
		if y == paidBack {
			return c, y
		}
		if best == noCard || worth > most {
			best, bestYield, most = c, y, worth
		}
	}
	return best, bestYield
}
