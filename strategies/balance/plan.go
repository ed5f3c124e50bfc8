package balance

import (
	"cmp"
	"slices"

	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

// A move puts a cell on another rung.
type move struct {
	cell *cell
	to   int
}

func (m move) rung() *rung { return &m.cell.rungs[m.to] }

// cards is how many cards the move adds to the deck.
func (m move) cards() int {
	if m.cell.stat != warpspawn.CountStat {
		return 0
	}
	return m.rung().n - m.cell.rungs[m.cell.at].n
}

// perChange is what changing one more cell costs, where one more step costs 1.
const perChange = 4

func (c *cell) changed(at int) int { return min(c.rungs[at].steps, 1) }

// A plan is one or two moves in one army, with where they would lead.
type plan struct {
	moves    []move
	gaps     []int64
	cost     int   // what it adds to the patch
	progress int64 // how much nearer to done it gets
	finishes bool
}

func (p plan) army() int { return p.moves[0].cell.army }

// comparePlans puts first the plans that finish, cheapest first, and then those
// that make most progress for their cost.
func comparePlans(a, b plan) int {
	switch {
	case a.finishes && b.finishes:
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(b.progress, a.progress))
	case a.finishes:
		return -1
	case b.finishes:
		return 1
	}
	const perRound = 3 // so that a plan that adds nothing is not taken for any gain at all
	return cmp.Compare(b.progress*int64(max(a.cost, 0)+perRound), a.progress*int64(max(b.cost, 0)+perRound))
}

// judge makes a plan of moves that have these effects on their army's scores.
// It counts as finishing if, with the benefit of the doubt, it may. gaps is room to work in.
func (s *search) judge(moves []move, gaps []int64, doubt int64, effects ...[]int64) plan {
	p := plan{moves: moves, gaps: gaps}
	army := p.army()
	copy(gaps, s.gaps)
	p.finishes = true
	for _, effect := range effects {
		for j, i := range s.pairsOf[army] {
			gaps[i] += effect[j] * s.side(army, j)
		}
	}
	for i, pair := range s.pairs {
		if pair.a == army || pair.b == army {
			p.finishes = p.finishes && abs(gaps[i]) <= s.aim+doubt
		} else {
			p.finishes = p.finishes && abs(gaps[i]) <= s.aim
		}
	}
	for _, m := range moves {
		c := m.cell
		p.cost += perChange*(c.changed(m.to)-c.changed(c.at)) + m.rung().steps - c.rungs[c.at].steps
	}
	p.progress = s.distance(s.gaps) - s.distance(gaps)
	return p
}

// allows reports whether moves keep to the designer's limits, given how many
// changes the patch has, and have not been tried in vain.
func (s *search) allows(moves []move, changes int) bool {
	cards := 0
	for _, m := range moves {
		cards, changes = cards+m.cards(), changes+m.cell.changed(m.to)-m.cell.changed(m.cell.at)
	}
	return changes <= s.MaxChanges && (cards == 0 || s.AnyDeckSize && s.fitsDeck(moves)) &&
		!slices.ContainsFunc(s.tried, func(p plan) bool { return slices.Equal(p.moves, moves) })
}

func (s *search) fitsDeck(moves []move) bool {
	army, cards := moves[0].cell.army, 0
	for _, m := range moves {
		cards += m.cards()
	}
	return cards == 0 || fitsDeck(edited(s.Armies[army], s.edits(army, nil)), cards)
}

// retreats lists the plans that take back a change, or a step of one.
func (s *search) retreats() []plan {
	var moves []move
	for _, c := range s.cells {
		if c.at != c.origin {
			moves = append(moves, move{c, c.origin})
		}
		if abs(c.at-c.origin) > 1 {
			moves = append(moves, move{c, c.at + cmp.Compare(c.origin, c.at)})
		}
	}
	var plans []plan
	consider := func(moves ...move) {
		if s.allows(moves, 0) {
			plans = append(plans, plan{moves: moves})
		}
	}
	for i, m := range moves {
		consider(m)
		for _, other := range moves[:i] {
			// Two changes that cancel out can only go together, as the halves of a swap do.
			if other.cell != m.cell && other.cell.army == m.cell.army && (m.cards()*other.cards() < 0 || len(s.pairs) == 1 && m.to == m.cell.origin && other.to == other.cell.origin) {
				consider(other, m)
			}
		}
	}
	return plans
}

// adopt makes a plan's moves, and returns the plan that undoes them.
func (s *search) adopt(p plan) (undo plan) {
	army := p.army()
	var shift int64
	for _, i := range s.pairsOf[army] {
		if p.gaps != nil {
			shift = max(shift, abs(p.gaps[i]-s.gaps[i]))
		}
		s.gapTrials[i] = 0
	}
	for _, m := range p.moves {
		undo.moves = append(undo.moves, move{m.cell, m.cell.at})
		m.cell.at = m.to
	}
	// What was measured before still guides, but will be measured again if it matters.
	for _, c := range s.cells {
		for _, m := range p.moves {
			for i := range c.rungs {
				if r := &c.rungs[i]; c == m.cell {
					r.trials = 0
				} else if shift > whole/10 || c.army == army && c.unit == m.cell.unit {
					r.trials = min(r.trials, s.screenTrials())
				}
			}
		}
	}
	s.tried = nil
	return undo
}

// edits lists an army's part of the patch, with some moves made too.
func (s *search) edits(army int, moves []move) []edit {
	var edits []edit
	for _, c := range s.cells {
		at := c.at
		if i := slices.IndexFunc(moves, func(m move) bool { return m.cell == c }); i >= 0 {
			at = moves[i].to
		}
		if c.army == army && at != c.origin {
			edits = append(edits, edit{c.unit, c.stat, c.rungs[at].n})
		}
	}
	return edits
}

func (s *search) changes() (changes int) {
	for _, c := range s.cells {
		changes += c.changed(c.at)
	}
	return changes
}
