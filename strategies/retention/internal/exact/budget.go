package exact

import (
	"cmp"
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/strands"
)

// A Budget is what a round may take before it is approximated. It counts
// multiplications, never the clock, so that every machine gives the same answer.
type Budget struct{ Work, Bytes float64 }

// Times returns a budget with that many times the work and the memory.
func (b Budget) Times(work, bytes float64) Budget { return Budget{b.Work * work, b.Bytes * bytes} }

func (b Budget) covers(cost Budget) bool { return cost.Work <= b.Work && cost.Bytes <= b.Bytes }

func (b Budget) atLeast(other Budget) Budget {
	return Budget{max(b.Work, other.Work), max(b.Bytes, other.Bytes)}
}

// Past these a round is refused, since no approximation of ours would shrink it.
const mostNodes = 1_000_000

var mostCost = Budget{Work: 2e10, Bytes: 1 << 30}

func tooLarge(step strands.Step) error {
	return input.Errorf("the plan is too large to work out even approximately, above all its step %s; use fewer attacks, smaller units or fewer fate dice", input.Quote(step.Name))
}

// A gap is a stretch from one step that touches a track to the next that does.
type gap struct{ track, from, to, size int }

// A ledger adds up what the stages cost as tracks are carried through them.
type ledger struct {
	states   []float64
	perState []Budget
	// table is the bytes that a state takes while its stage is being solved,
	// and scratch the most that any stage takes besides.
	table   []float64
	scratch float64
}

func (l *Layout) newLedger() ledger {
	const (
		toPlace  = 100 // in multiplications, finding a state's spot
		toLoop   = 12  // likewise, starting a pass over some values
		perValue = 8   // bytes
	)
	var book ledger
	traced := float64(min(1<<l.Most, l.hands.len()))
	for _, s := range l.stages {
		states, rows, starts, terms, slots := 1.0, 1.0, 1.0, idle.terms(), 1
		for _, a := range s.axes {
			if states *= float64(a.size); a.track < len(l.units) {
				rows, starts = states, starts*float64(a.entry)
			}
		}
		for _, g := range s.graphs {
			terms, slots = max(terms, g.terms()), max(slots, g.slots)
		}
		hands := float64(s.hands.len())
		work := float64(float64(terms)*(hands+toLoop/rows)) + toPlace
		if forwards := float64(float64(terms) * traced); l.Detailed {
			work += float64(forwards * starts)
		} else {
			work += forwards
		}
		widest := max(hands, traced) * perValue
		book.states = append(book.states, states)
		book.perState = append(book.perState, Budget{work, float64(s.choices*s.hands.len() + perValue)})
		// There is a table before the step and one after, which its outcome may double.
		book.table, book.scratch = append(book.table, 3*widest), max(book.scratch, float64(slots+1)*rows*widest)
	}
	return book
}

func (book ledger) total() Budget {
	var total Budget
	var table float64
	for i, states := range book.states {
		total.Work += float64(states * book.perState[i].Work)
		total.Bytes += float64(states * book.perState[i].Bytes)
		table = max(table, states*book.table[i])
	}
	total.Bytes += table + book.scratch
	return total
}

func (book ledger) costliest() int {
	costliest := 0
	for i, states := range book.states {
		if states*book.perState[i].Work > book.states[costliest]*book.perState[costliest].Work {
			costliest = i
		}
	}
	return costliest
}

// with returns the ledger with a track carried over a gap.
func (book ledger) with(g gap) ledger {
	book.states = slices.Clone(book.states)
	for i := g.from + 1; i < g.to; i++ {
		book.states[i] *= float64(g.size)
	}
	return book
}

// carry takes each track from step to step for as long as a later one reads it,
// and cuts it where the budget does not allow that.
func (l *Layout) carry() error {
	gaps, book := l.gaps(), l.newLedger()
	least, whole := book.total(), book
	if !mostCost.covers(least) {
		return tooLarge(l.stages[book.costliest()].Step)
	}
	for _, g := range gaps {
		whole = whole.with(g)
	}
	// A plan that is costly however it is cut may take a little more.
	budget := l.Budget.atLeast(least.Times(2, 2))
	if !budget.covers(whole.total()) {
		// The answer will not be exact anyway, and measuring it takes time too.
		budget = l.Budget.Times(0.25, 1).atLeast(least.Times(2, 2))
	}
	for _, g := range gaps {
		first, last := l.stages[g.from].end(g.track), l.stages[g.to].axisOf(g.track)
		if wider := book.with(g); budget.covers(wider.total()) {
			book, first.out, last.in = wider, 1, 1
			for i := g.from + 1; i < g.to; i++ {
				l.stages[i].axes = append(l.stages[i].axes, axis{track: g.track, entry: g.size, size: g.size, in: 1, out: 1})
			}
			continue
		}
		first.drops = &cut{usual: make([]float64, g.size), credit: make([]float64, g.size)}
		last.resumes = first.drops
		if name := l.trackName(g.track); !slices.Contains(l.Forgotten, name) {
			l.Forgotten = append(l.Forgotten, name)
		}
	}
	return nil
}

// gaps lists the gaps in the order in which to carry them: those of tests, which
// cost little and matter much, and then the shortest.
func (l *Layout) gaps() []gap {
	var gaps []gap
	touched := map[int]int{}
	for i, s := range l.stages {
		for _, a := range s.axes {
			if from, ok := touched[a.track]; ok && a.entry > 1 {
				gaps = append(gaps, gap{a.track, from, i, a.entry})
			}
			touched[a.track] = i
		}
		touched[len(l.units)+i] = i
	}
	slices.SortStableFunc(gaps, func(a, b gap) int {
		return cmp.Or(bit(a.track < len(l.units))-bit(b.track < len(l.units)), (a.to-a.from)-(b.to-b.from))
	})
	return gaps
}

// end returns the axis by which a track leaves the stage.
func (s *stage) end(track int) *axis {
	if a := s.axisOf(track); a != nil {
		return a
	}
	return &s.outcome
}

func (l *Layout) trackName(track int) string {
	if track < len(l.units) {
		return l.units[track].Name
	}
	return l.stages[track-len(l.units)].Name
}
