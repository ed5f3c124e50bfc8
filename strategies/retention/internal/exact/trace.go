package exact

import (
	"context"
	"slices"

	"github.com/oddsmith/oddsmith/sim/strands"
)

// An Account is what happens in one step.
type Account struct {
	// Happens is the chance that the step is taken at all. The other figures
	// count the rounds in which it is not.
	Happens, Success, Perils float64
	// Points is the mean worth of the wounds that it deals and costs.
	Points float64
	// Results is the chance of each total of a test.
	Results map[int]float64
	// Wounds and Slain are the chance that the target loses each number of
	// wounds and of models. Only a detailed round has them.
	Wounds, Slain []float64
	// Held[f][n] is the chance that more than n dice of a face are left afterwards.
	Held [strands.Save + 1][]float64
}

// A purpose is what a forward pass is for.
type purpose int

const (
	giveAccounts purpose = iota
	learnUsual
)

// Trace follows a round that starts with these dice and spends them optimally.
func (sol *Solution) Trace(ctx context.Context, keep strands.Dice) ([]Account, error) {
	return sol.trace(ctx, keep, giveAccounts)
}

func (sol *Solution) trace(ctx context.Context, keep strands.Dice, why purpose) ([]Account, error) {
	// Unlike a stage's hands, these never let a die go: we want to count the unused.
	held := newHands(keep, keep.Len())
	table := make([]float64, held.len()) // by state and then hand, its chance
	table[held.Index(keep)] = 1
	accounts := make([]Account, len(sol.stages))
	for i := sol.From.Step; i < len(sol.stages); i++ {
		s := &sol.stages[i]
		f := forward{sheet: sol.newSheet(s, held.len()), held: held, account: &accounts[i], why: why, earlier: table}
		f.picks, f.own = sol.picksOf(i), held.within(s.hands, s.limit)
		f.table, f.account.Results = make([]float64, s.after*held.len()), map[int]float64{}
		if why == learnUsual && s.resumesAny() {
			sol.usual[i] = table
		}
		if f.detailed = sol.Detailed && why == giveAccounts && s.Target != strands.NoUnit; f.detailed {
			target := sol.units[s.Target]
			f.account.Wounds, f.account.Slain = make([]float64, target.AllWounds()+1), make([]float64, target.Models+1)
		}
		for context := range s.contexts {
			if err := f.follow(ctx, context); err != nil {
				return nil, err
			}
		}
		if table = f.table; why == learnUsual {
			s.settleUsual()
		}
		f.countHeld(keep)
	}
	return accounts, nil
}

func (sol *Solution) picksOf(stage int) []byte {
	if sol.picks == nil {
		return nil
	}
	return sol.picks[stage]
}

// A forward pass hands each node's chance on to the nodes that it leads to.
type forward struct {
	*sheet
	held           *Hands
	own            []int32 // by hand held, the stage's number for it
	picks          []byte
	earlier, table []float64
	account        *Account
	why            purpose
	detailed       bool
}

// follow takes one context through the step. To know how many wounds the step
// itself deals, each starting row must go through alone.
func (f *forward) follow(ctx context.Context, context int) error {
	g := f.open(context)
	batch := f.rows
	if f.detailed {
		batch = 1
	}
	for first := 0; first < f.rows; first += batch {
		if err := ctx.Err(); err != nil {
			return err
		}
		start, total := f.layer(g, len(g.nodes)-1), 0.0
		for row := first; row < first+batch; row++ {
			if at := f.spots[row]; at.possible {
				addScaled(f.row(start, row), at.weight, f.row(f.earlier, at.in))
				p := sum(f.row(start, row))
				total, f.account.Points = total+p, f.account.Points-float64(p*f.points[row])
			}
		}
		if total == 0 {
			continue
		}
		if g != idle {
			f.account.Happens += total
		}
		if len(g.results) == 1 {
			f.countResults(g.results[0], total)
		}
		for i, n := range slices.Backward(g.nodes) {
			if n.slot >= 0 {
				f.pass(g, i, context, first)
				clear(f.layer(g, i))
			}
		}
	}
	return nil
}

// pass hands on the chances in one node's layer.
func (f *forward) pass(g *graph, i, context, first int) {
	n, layer := &g.nodes[i], f.layer(g, i)
	switch {
	case i <= success:
		f.leave(i, layer, context, first)
	case n.harm > 0:
		to := f.layer(g, n.options[0][0].to)
		for row, moves := range f.movesOf(&g.harms[n.harm-1]) {
			for _, b := range moves {
				addScaled(f.row(to, b.to), b.p, f.row(layer, row))
			}
		}
	default:
		for spent := len(n.options) - 1; spent >= 0; spent-- {
			taken := layer
			if spent > 0 {
				taken = f.spend(n, spent, context, layer, f.layers[g.slots])
			}
			for _, b := range n.options[spent] {
				addScaled(f.layer(g, b.to), b.p, taken)
			}
			if len(g.results) > 1 && len(n.options) > 1 {
				f.countResults(g.results[spent], sum(taken))
			}
			clear(f.layers[g.slots])
		}
	}
}

// spend moves to fated the chances of those states that spend that many dice.
func (f *forward) spend(n *node, spent, context int, layer, fated []float64) []float64 {
	for hand, own := range f.own {
		less := f.held.without(hand, n.face, spent)
		for row := 0; less >= 0 && row < f.rows; row++ {
			if at := row * f.width; int(f.picks[f.pick(context, int(own), row)+n.choice]) == spent {
				fated[at+less], layer[at+hand] = layer[at+hand], 0
			}
		}
	}
	return fated
}

func (f *forward) leave(outcome int, layer []float64, context, first int) {
	a := f.account
	for row, at := range f.spots {
		p := sum(f.row(layer, row))
		if p == 0 {
			continue
		}
		addScaled(f.row(f.table, at.out+outcome*f.outcome.out), 1, f.row(layer, row))
		a.Success += float64(p * float64(outcome))
		a.Points += float64(p * f.points[row])
		if f.why == learnUsual {
			f.addUsual(context*f.rows+row, outcome, p)
		}
		if f.detailed {
			each, before, after := f.units[f.Target].Wounds, f.lost(f.Target, first), f.lost(f.Target, row)
			a.Wounds[after-before] += p
			a.Slain[after/each-before/each] += p
		}
	}
}

func (f *forward) countResults(results []chance, p float64) {
	for _, c := range results {
		f.account.Results[c.Total] += float64(p * c.p)
		f.account.Perils += float64(p * c.p * float64(bit(c.Perils)))
	}
}

func (f *forward) countHeld(keep strands.Dice) {
	hands := make([]float64, f.width)
	for state := range f.after {
		addScaled(hands, 1, f.row(f.table, state))
	}
	for face := strands.Advance; face <= strands.Save; face++ {
		more := make([]float64, keep.Count(face))
		for hand, p := range hands {
			for n := range f.held.dice[hand].Count(face) {
				more[n] += p
			}
		}
		f.account.Held[face] = more
	}
}

func sum(values []float64) (total float64) {
	for _, x := range values {
		total += x
	}
	return total
}
