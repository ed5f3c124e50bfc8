package retention

import (
	"context"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/strategies/retention/internal/exact"
)

// policies pairs each way to retain with optimal spending, and two of them with
// spending at the first chance.
var policies = [...]struct {
	name, retention string
	spending        exact.Spending
}{
	{"optimal", "optimal", exact.Optimal},
	{"crib", "crib", exact.Optimal},
	{"priority", "priority", exact.Optimal},
	{"highest", "highest", exact.Optimal},
	{"one-of-each", "one-of-each", exact.Optimal},
	{"random", "random", exact.Optimal},
	{"first-chance", "optimal", exact.FirstChance},
	{"highest-first-chance", "highest", exact.FirstChance},
}

// ComparisonResult answers a [Comparison].
type ComparisonResult struct {
	sim.Sample
	Baseline float64 `json:"baseline"`
	// Without is the round's value as played with no fate dice.
	Without Spread `json:"without"`
	// Policies has the optimal one first.
	Policies []Policy       `json:"policies"`
	Priority []strands.Face `json:"priority"`
	// OneMore is what each addition to the army adds to the optimal gain.
	OneMore       OneMore        `json:"one_more"`
	Crib          Crib           `json:"crib"`
	Approximation *Approximation `json:"approximation,omitempty"`
}

// A Policy is a way to retain with a way to spend, and how it fares.
type Policy struct {
	Name      string `json:"name"`
	Retention string `json:"retention"`
	Spending  string `json:"spending"`
	// Exact is its mean gain as worked out, and Gain the same as played.
	Exact float64        `json:"exact"`
	Gain  tally.Estimate `json:"gain"`
	// Difference is its gain less the optimal policy's, on the same rolls.
	Difference tally.Estimate `json:"difference"`
	// Value is the distribution of the round's value.
	Value Spread `json:"value"`
}

// OneMore has the worth, in points a round, of one more of each thing.
type OneMore struct {
	Farseer  float64 `json:"farseer"`
	Retained float64 `json:"retained_die"`
	Rolled   float64 `json:"rolled_die"`
	Shift    float64 `json:"shift"`
}

// A Crib is a table to take to the game: keep the dice that add up to the most.
type Crib struct {
	// Worth has a row for each face from 1, with the gain of its first die, the
	// further gain of its second, and so on.
	Worth [][]float64 `json:"worth"`
	// Loss is how much less the crib gains than the optimal policy.
	Loss float64 `json:"loss"`
}

// A field is the policies, ready to play, with all that is known of them exactly.
type field struct {
	solution *exact.Solution
	starts   [len(policies)]*turn
	known    ComparisonResult
}

func newField(ctx context.Context, c *Comparison) (*field, error) {
	round, err := newRound(c.Plan, c.Rulings, c.Effort)
	if err != nil {
		return nil, err
	}
	f, allowed := &field{}, c.Plan.Allowance
	if f.known.Priority, err = fullPriority(c.Priority); err != nil {
		return nil, err
	}
	// The trials take some seconds anyway, so the tables may too.
	round.Budget = round.Budget.Times(4, 2)
	most := allowed.Retained() + 1
	if f.solution, err = solve(ctx, round, anyDice(most), most); err != nil {
		return nil, err
	}
	hasty, err := f.solution.Solve(ctx, exact.FirstChance)
	if err != nil {
		return nil, err
	}
	if f.known.Baseline, err = baseline(ctx, f.solution); err != nil {
		return nil, err
	}
	crib := cribOf(f.solution.Gain, allowed.Retained())
	starts := f.retentions(ctx, crib)
	for i, p := range policies {
		policy, gain := Policy{Name: p.name, Retention: p.retention, Spending: "optimal"}, f.solution.Gain
		if p.spending == exact.FirstChance {
			policy.Spending, gain = "first-chance", hasty.Gain
		}
		f.starts[i] = starts[p.retention]
		policy.Exact = f.starts[i].mean(gain, map[*turn]float64{})
		f.known.Policies = append(f.known.Policies, policy)
	}
	for _, worth := range crib[strands.Advance:] {
		f.known.Crib.Worth = append(f.known.Crib.Worth, worth[:allowed.Retained()])
	}
	f.known.Crib.Loss = f.known.Policies[0].Exact - f.known.Policies[1].Exact
	f.known.OneMore = f.oneMore(ctx)
	return f, ctx.Err()
}

// retentions returns the first turn of each way to retain, by name.
func (f *field) retentions(ctx context.Context, crib *worths) map[string]*turn {
	sol, allowed := f.solution, f.solution.Plan.Allowance
	start := func(k *keeper, s situation) *turn {
		first := k.turn(s)
		for _, t := range k.turns {
			t.hand = sol.Hands().Index(t.keep)
		}
		return first
	}
	// Dice kept at random are as good as the first ones rolled, and no re-roll
	// or shift made at random betters them.
	bare := allowed
	bare.Shifts = 0
	starts := map[string]*turn{
		"optimal": start(newKeeper(ctx, allowed, sol.Rules, sol.Gain), opening(allowed)),
		"random":  start(newKeeper(ctx, bare, sol.Rules, sol.Gain), situation{rolling: allowed.Retained()}),
	}
	for name, rule := range map[string]*worths{"crib": crib, "priority": inOrder(f.known.Priority), "highest": highestFaces(), "one-of-each": oneOfEach()} {
		k := newKeeper(ctx, allowed, sol.Rules, rule.score)
		k.rule = rule
		starts[name] = start(k, opening(allowed))
	}
	return starts
}

func (f *field) oneMore(ctx context.Context) OneMore {
	worth := func(add func(*strands.Allowance)) float64 {
		allowed := f.solution.Plan.Allowance
		add(&allowed)
		return max(0, newKeeper(ctx, allowed, f.solution.Rules, f.solution.Gain).turn(opening(allowed)).score-f.starts[0].score)
	}
	return OneMore{
		Farseer:  worth(func(a *strands.Allowance) { a.Farseers++ }),
		Retained: worth(func(a *strands.Allowance) { a.ExtraRetained++ }),
		Rolled:   worth(func(a *strands.Allowance) { a.ExtraRolled++ }),
		Shift:    worth(func(a *strands.Allowance) { a.Shifts++ }),
	}
}

// result adds what was played to what was known.
func (f *field) result(t *tally.Tally, sample sim.Sample) ComparisonResult {
	r, span := f.known, spanOf(f.solution.Plan)
	r.Sample, r.Without = sample, spreadOf(&t.Histograms[len(policies)])
	for i := range r.Policies {
		p := &r.Policies[i]
		p.Gain, p.Value = span.difference(t.Sums[2*i]), spreadOf(&t.Histograms[i])
		if i > 0 {
			p.Difference = span.difference(t.Sums[2*i+1])
		}
	}
	if forgotten := f.solution.Forgotten; len(forgotten) > 0 {
		r.Approximation = &Approximation{forgotten, "gain", r.Policies[0].Exact, r.Policies[0].Gain, sample.Trials}
	}
	return r
}
