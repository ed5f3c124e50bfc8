package exact

import (
	"context"

	"github.com/oddsmith/oddsmith/sim/strands"
)

// tie is how close, in points, two options must be to count as equal. A tie goes
// to spending, since a real round may not go to plan.
const tie = 1e-9

// Spending is a way to spend fate dice.
type Spending int

const (
	// Optimal spends a die when that gives the best mean.
	Optimal Spending = iota
	// FirstChance spends a die on the first roll that it could help.
	FirstChance
)

// A Solution is what each hand is worth, and how many dice to spend at each choice.
type Solution struct {
	*Layout
	spending Spending
	values   []float64 // by the first stage's hands
	picks    [][]byte  // by stage; not kept for FirstChance
	// afterFirst is the table that follows the step at which the round starts.
	afterFirst []float64
}

// Solve values every hand. It must not run twice at once on one layout.
func (l *Layout) Solve(ctx context.Context, spending Spending) (*Solution, error) {
	sol := &Solution{Layout: l, spending: spending, picks: make([][]byte, len(l.stages))}
	table := []float64{0} // by state and then hand, the value of the steps to come
	for i := len(l.stages) - 1; i >= l.From.Step; i-- {
		s := &l.stages[i]
		if spending == Optimal {
			sol.picks[i] = make([]byte, s.pick(s.contexts, 0, 0))
		}
		b := sol.newBackward(i, table)
		sol.afterFirst, table = table, make([]float64, s.before*s.hands.len())
		b.clearCredits()
		for context := range s.contexts {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			g := b.open(context)
			b.value(g, context, len(g.nodes))
			b.enter(context, b.layer(g, len(g.nodes)-1), table)
		}
		b.centreCredits()
	}
	sol.values = table
	return sol, nil
}

// Baseline is the value with no fate dice.
func (sol *Solution) Baseline() float64 { return sol.values[0] }

// Gain is the value with these dice, less the value with none.
func (sol *Solution) Gain(d strands.Dice) float64 {
	return sol.values[sol.stages[sol.From.Step].slots[sol.hands.Index(d)]] - sol.values[0]
}

// A backward pass finds each node's value from those of the nodes it leads to.
type backward struct {
	*sheet
	index    int
	spending Spending
	picks    []byte
	later    []float64
	next     []int32 // by hand, its number in the next stage
}

func (sol *Solution) newBackward(i int, later []float64) backward {
	s := &sol.stages[i]
	b := backward{sol.newSheet(s, s.hands.len()), i, sol.spending, sol.picks[i], later, make([]int32, s.hands.len())}
	if i+1 < len(sol.stages) {
		b.next = s.hands.within(sol.stages[i+1].hands, sol.stages[i+1].limit)
	}
	return b
}

// value fills the layers of a graph's first nodes.
func (b backward) value(g *graph, context, nodes int) {
	for i := range g.nodes[:nodes] {
		switch n := &g.nodes[i]; {
		case n.slot < 0:
		case i <= success:
			b.leave(i, b.layer(g, i))
		case n.harm > 0:
			to, from := b.layer(g, i), b.layer(g, n.options[0][0].to)
			for row, moves := range b.movesOf(&g.harms[n.harm-1]) {
				blend(b.row(to, row), moves, func(row int) []float64 { return b.row(from, row) })
			}
		default:
			layer := func(node int) []float64 { return b.layer(g, node) }
			blend(layer(i), n.options[0], layer)
			for spent := 1; spent < len(n.options) && (spent == 1 || b.spending == Optimal); spent++ {
				option, fated := n.options[spent], b.layers[g.slots]
				if len(option) == 1 {
					fated = layer(option[0].to)
				} else {
					blend(fated, option, layer)
				}
				b.choose(n, spent, context, layer(i), fated)
			}
		}
	}
}

// blend sets to to the mean of the values that a mix leads to. Taking two or
// three at a time saves most of the loads and stores.
func blend(to []float64, m mix, values func(int) []float64) {
	if len(m)%2 == 1 {
		x, p := values(m[0].to)[:len(to)], m[0].p
		if m = m[1:]; len(m) == 0 {
			copy(to, x)
			return
		}
		y, z, q, r := values(m[0].to)[:len(to)], values(m[1].to)[:len(to)], m[0].p, m[1].p
		for i := range to {
			to[i] = float64(p*x[i]) + float64(q*y[i]) + float64(r*z[i])
		}
	} else {
		x, y, p, q := values(m[0].to)[:len(to)], values(m[1].to)[:len(to)], m[0].p, m[1].p
		for i := range to {
			to[i] = float64(p*x[i]) + float64(q*y[i])
		}
	}
	for m = m[2:]; len(m) > 0; m = m[2:] {
		x, y, p, q := values(m[0].to)[:len(to)], values(m[1].to)[:len(to)], m[0].p, m[1].p
		for i := range to {
			to[i] += float64(p*x[i]) + float64(q*y[i])
		}
	}
}

// choose replaces the best so far wherever spending that many dice does as well.
func (b backward) choose(n *node, spent, context int, best, fated []float64) {
	for hand := range b.width {
		less := b.stage.hands.without(hand, n.face, spent)
		if less < 0 {
			continue
		}
		pick := b.pick(context, hand, 0) + n.choice
		for row, finished := range b.finished {
			at := row * b.width
			if value := fated[at+less]; !finished && (value >= best[at+hand]-tie || b.spending == FirstChance) {
				if best[at+hand] = value; b.picks != nil {
					b.picks[pick+row*b.choices] = byte(spent)
				}
			}
		}
	}
}

// leave fills the layer of the step's failure or success. A layer counts the
// wounds that the step's units have lost in all, so harm needs no reward of its own.
func (b backward) leave(outcome int, layer []float64) {
	bonus := b.Worth * float64(outcome)
	if b.outcome.drops != nil {
		bonus = float64(bonus) + b.outcome.drops.credit[outcome]
	}
	width := len(b.later) / b.after
	for row, at := range b.spots {
		later, points := b.later[(at.out+outcome*b.outcome.out)*width:][:width], b.points[row]+at.credit+float64(bonus)
		values := b.row(layer, row)
		for hand, next := range b.next {
			values[hand] = later[next] + points
		}
	}
}

// enter adds a context's starting values to the table before the step.
func (b backward) enter(context int, start, table []float64) {
	for row, at := range b.spots {
		if !at.possible {
			continue
		}
		values, before := b.row(start, row), b.row(table, at.in)
		for hand, value := range values {
			before[hand] += float64(at.weight * (value - b.points[row]))
		}
		if b.usual != nil && b.usual[b.index] != nil {
			b.addCredits(context*b.rows+row, b.usual[b.index][at.in]*(values[0]-b.points[row]))
		}
	}
}
