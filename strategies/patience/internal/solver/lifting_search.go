package solver

// A verdict on a state of the lifting game is a win, or else the blame for the
// loss: a set of cards such that the state stays lost even if a ring is let off
// whenever one of its settled cards is outside the set.
type verdict uint64

const liftWon verdict = 1 // no card has this bit

// ringlessKey tells verdicts with rings ignored from the rest.
var ringlessKey = link(ground, noCard)

// winnable reports whether the lifting game is won from p. It is false if the budget ran out.
func (g *lifting) winnable(p *position) bool {
	s := g.start(p)
	return g.winsRingless(s) && g.search(s) == liftWon
}

// search decides a state that is won if rings are ignored.
func (g *lifting) search(s liftState) verdict {
	if s = g.takeOffRuns(s); s.lifted == g.present {
		return liftWon
	}
	if known, ok := g.memo.get(s.key); ok {
		return verdict(known)
	}
	if !g.spend() {
		return 0
	}
	v := g.tryLifts(s)
	// A win after the deal ends the search, and must be found again for its line.
	if v != liftWon || g.floating != 0 {
		g.memo.add(s.key, uint64(v))
	}
	return v
}

func (g *lifting) tryLifts(s liftState) verdict {
	var blame, blocked verdict
	holds, settled := g.liftable(s)&g.holdable, g.settled(s)
	for builds := g.builds(s); builds != 0; builds &= builds - 1 {
		c := lowest(builds)
		if end, ring := g.descend(s, c+1, c.bit()); end == c {
			blocked |= verdict(ring&settled | c.bit())
			continue
		}
		v := g.follow(s, c)
		// A build can only do harm through a ring. If no ring with c in it is to
		// blame, making the build later would lose as well.
		if v == liftWon || uint64(v)&c.bit() == 0 {
			return v
		}
		blame, holds = blame|v, holds&^c.bit()
	}
	spaces := g.spaces(s)
	if spaces <= 0 || holds == 0 {
		return blame | blocked
	}
	if count, cards := g.rings(s); count >= spaces {
		return blame | blocked | verdict(cards&settled)
	}
	if g.holdable != g.present {
		blame |= blocked // otherwise the blocked builds are among the holds
	}
	// Holds whose builds pay the pile back come first.
	var costly uint64
	for round := range 2 {
		for ; holds != 0; holds &= holds - 1 {
			c := lowest(holds)
			after := g.buildAll(g.lift(s, c))
			if round == 0 && g.spaces(after) < spaces {
				costly |= c.bit()
			} else if g.winsRingless(after) {
				v := g.follow(s, c)
				if v == liftWon {
					return v
				}
				blame |= v
			}
		}
		holds = costly
	}
	return blame
}

func (g *lifting) follow(s liftState, c card) verdict {
	v := g.search(g.lift(s, c))
	if v == liftWon {
		g.line = append(g.line, c)
	}
	return v
}

// buildAll makes every build that there is or comes to be, rings or not.
func (g *lifting) buildAll(s liftState) liftState {
	for {
		builds := g.builds(s)
		if g.removeRuns && builds == 0 {
			builds = g.finished(s) &^ s.lifted
		}
		if builds == 0 {
			return s
		}
		for ; builds != 0; builds &= builds - 1 {
			s = g.lift(s, lowest(builds))
		}
	}
}

// winsRingless decides the game in which a card may move within its own pile. If
// that is lost, so is the real one. Every build is safe in it, and so is a hold
// whose builds pay the pile back; only the other holds branch.
func (g *lifting) winsRingless(s liftState) bool {
	s = g.buildAll(s)
	spaces := g.spaces(s)
	if s.lifted == g.present || spaces <= 0 {
		return s.lifted == g.present
	}
	if known, ok := g.memo.get(s.key ^ ringlessKey); ok {
		return verdict(known) == liftWon
	}
	if !g.spend() {
		return false
	}
	var v verdict
	if g.holdWins(s, spaces) {
		v = liftWon
	}
	g.memo.add(s.key^ringlessKey, uint64(v))
	return v == liftWon
}

func (g *lifting) holdWins(s liftState, spaces int) bool {
	holds := g.liftable(s) & g.holdable
	for rest := holds; rest != 0; rest &= rest - 1 {
		after := g.buildAll(g.lift(s, lowest(rest)))
		if after.lifted == g.present || g.spaces(after) >= spaces {
			return g.winsRingless(after)
		}
	}
	for ; holds != 0 && spaces > 1; holds &= holds - 1 {
		if g.winsRingless(g.lift(s, lowest(holds))) {
			return true
		}
	}
	return false
}
