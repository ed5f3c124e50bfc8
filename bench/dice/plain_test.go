package dice

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oddsmith/oddsmith/internal/simtest"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/dice"
)

func randomPool(r *rand.Rand) Pool {
	p := Pool{Count: 1 + r.IntN(4), Sides: 2 + r.IntN(6), Explodes: r.IntN(3) == 0, Lowest: r.IntN(2) == 0}
	if r.IntN(3) == 0 {
		p.RerollUpTo = 1 + r.IntN(p.Sides)
	}
	if r.IntN(2) == 0 {
		p.Keep = 1 + r.IntN(p.Count)
	}
	if r.IntN(3) == 0 {
		p.Compare, p.Target = []string{">=", "<", "="}[r.IntN(3)], r.IntN(p.Sides+3)
	}
	if p.Explodes {
		p.Count, p.Keep = min(p.Count, 3), min(p.Keep, 3)
	}
	return p
}

func randomExpression(r *rand.Rand, operators, depth int) (string, Chances) {
	switch {
	case operators > 0:
		a, x := randomExpression(r, operators-1, depth)
		b, y := randomExpression(r, 0, depth)
		op := []string{"+", "-", "*"}[r.IntN(3)]
		return fmt.Sprintf("(%s)%s%s", a, op, b), Combine(x, op, y)
	case r.IntN(6) == 0:
		n := r.IntN(7) - 3
		return fmt.Sprint(n), Chances{n: 1}
	}
	p := randomPool(r)
	return p.String(), p.Enumerate(depth)
}

func TestSmallExpressionsMatchEnumeration(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 1500 {
		depth := r.IntN(3)
		text, want := randomExpression(r, i%3, depth)
		e, err := dice.ParseDepth(text, depth)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got, results := maps.Collect(e.Distribution().All()), slices.Sorted(maps.Keys(want))
		if !maps.EqualFunc(got, want, func(p, q float64) bool { return math.Abs(p/q-1) < 1e-11 }) {
			t.Fatalf("%s at depth %d gives\n%v, want\n%v", text, depth, got, want)
		}
		if e.Min() != results[0] || e.Max() != results[len(results)-1] {
			t.Fatalf("%s at depth %d runs from %d to %d, want %v", text, depth, e.Min(), e.Max(), results)
		}
	}
}

func TestRollsAgreeWithDistributions(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	texts := []string{"20d6kh10", "20d6!kl5>=2"}
	for range 60 {
		texts = append(texts, randomPool(r).String()+"*d2-"+randomPool(r).String())
	}
	for i, text := range texts {
		e, err := dice.Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got, err := dice.Odds{Expressions: []dice.Expr{e}}.Run(t.Context(), sim.Options{Seed: uint64(i), Trials: 20_000})
		if err != nil {
			t.Fatal(err)
		}
		simtest.Agrees(t, "the mean of "+text, got.Sampled.Mean, got.Mean)
	}
}
