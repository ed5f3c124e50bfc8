package spending

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/destiny"
	"github.com/oddsmith/oddsmith/sim/ruling"
)

// must returns what a call gave, in a test that cannot go on without it.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hero(text string) destiny.Hero { return must(destiny.ParseHero(text)) }

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9) {
		t.Errorf("%s is %.12f, want %.12f", what, got, want)
	}
}

func TestWound(t *testing.T) {
	for _, c := range []struct {
		need                    string
		attacks, wounds, points int
		want                    float64
	}{
		{"6/4", 1, 1, 0, 1.0 / 12}, {"6/4", 1, 1, 1, 2.0 / 9}, {"6/4", 1, 1, 2, 5.0 / 12}, {"6/6", 1, 1, 5, 1},
		{"5", 1, 1, 1, 0.5}, {"4", 2, 1, 0, 0.75}, {"4", 2, 2, 1, 15.0 / 36}, {"none", 3, 1, 9, 0},
	} {
		r := must(Wound{must(destiny.ParseNeed(c.need)), c.attacks, c.wounds, c.points}.Solve(t.Context()))
		near(t, "the chance to wound on "+c.need, r.Success, c.want)
	}
}

func TestResolve(t *testing.T) {
	for n, got := range must(Resolve{Wounds: 1, Destiny: 10}.Solve(t.Context())).ByPoints {
		near(t, "ignoring one wound", got, 1-math.Pow(2, -float64(n)))
	}
	near(t, "ignoring two wounds with 3 points", must(Resolve{Wounds: 2, Destiny: 3}.Solve(t.Context())).Success, 0.5)
	// A 3 is raised with the second point, and a 1 or 2 is rolled again.
	boosted := must(Resolve{1, 2, ruling.Choices{"resolve-boost": "yes"}}.Solve(t.Context()))
	near(t, "ignoring one wound with 2 points that may boost", boosted.Success, 4.0/6+2.0/6/2)
}

func TestFight(t *testing.T) {
	near(t, "one die each and one point", must(Fight{A: hero("destiny=1"), B: hero("destiny=0")}.Solve(t.Context())).AWins, 47.0/72)
	for price, want := range map[float64]float64{0: 0.720679012, 0.1: 0.701453189} {
		for _, priority := range bothSides {
			q := Fight{A: hero("attacks=2,fight=5,destiny=3"), B: hero("attacks=3,fight=4,destiny=2"), Priority: priority, PointValue: price}
			near(t, "the value", must(q.Solve(t.Context())).Value, want)
		}
	}
}

func TestFightAdvice(t *testing.T) {
	for _, c := range []struct {
		why  string
		a    string
		roll Roll
		want int
	}{
		{"the better Fight needs only to draw level", "fight=5,destiny=3", Roll{A: []int{3}, B: []int{4}}, 1},
		{"a leader waits", "fight=5,destiny=3", Roll{A: []int{4}, B: []int{4}}, 0},
		{"a lost fight gets nothing", "fight=5,destiny=1", Roll{A: []int{3}, B: []int{4}}, 0},
		{"points go on the Hero's die, not the ally's", "fight=5,destiny=5,allies=1", Roll{A: []int{1, 3}, B: []int{4}}, 3},
		{"a raised die can be passed", "fight=3,destiny=5", Roll{A: []int{6}, B: []int{7}, Begun: true, Passed: true}, 2},
	} {
		r := must(Fight{A: hero(c.a), B: hero("fight=4,destiny=1"), PointValue: 0.1, Roll: &c.roll}.Solve(t.Context()))
		if r.Advice.InAll != c.want || r.Advice.best().Value != r.Value {
			t.Errorf("%s, but the advice is %+v", c.why, r.Advice)
		}
	}
}

func TestSurge(t *testing.T) {
	for _, c := range []struct {
		q            Surge
		value, aWins float64
	}{
		{Surge{A: 3, B: 2, PointValue: 0.1}, 0.9, 1},
		{Surge{A: 2, B: 2, PointValue: 0.1}, 0.5, 0.5},
		{Surge{A: 3, B: 2, PointValue: 0.6}, 0.5, 0.5},
		{Surge{A: 1, B: 0, PointValue: 0.1, Priority: sideB}, 0.9, 1},
		{Surge{Priority: sideB}, 0, 0},
		{Surge{A: 1, B: 0, PointValue: 0.1, Undeclared: true}, 1, 1},
		{Surge{A: 1, B: 0, PointValue: 0.1, Priority: sideB, Undeclared: true}, 0.9, 1},
		{Surge{A: 1, B: 0, PointValue: 1.5, Priority: sideB, Undeclared: true}, 0, 0},
	} {
		r := must(c.q.Solve(t.Context()))
		if math.Abs(r.Value-c.value)+math.Abs(r.AWins-c.aWins) > 1e-9 {
			t.Errorf("%+v gives %+v, want the value %v and A to win %v", c.q, r.Outcome, c.value, c.aWins)
		}
	}
}

func failure[T any](_ T, err error) error { return err }

func TestBadQuestionsAreRefused(t *testing.T) {
	ctx, h := t.Context(), hero("attacks=2,strength=4,defence=4,wounds=1")
	huge := hero("attacks=10,strength=1,defence=8,wounds=20,destiny=30")
	for i, err := range []error{
		failure(Fight{}.Solve(ctx)),
		failure(Fight{A: h, B: h, PointValue: math.NaN()}.Solve(ctx)),
		failure(Fight{A: h, B: h, Roll: &Roll{A: []int{1}, B: []int{1, 2}}}.Solve(ctx)),
		failure(Fight{A: h, B: h, Roll: &Roll{A: []int{1, 7}, B: []int{1, 2}}}.Solve(ctx)),
		failure(Surge{A: -1}.Solve(ctx)),
		failure(Wound{Attacks: 1, Wounds: 2}.Solve(ctx)),
		failure((&Duel{A: h, B: hero("attacks=1")}).Solve(ctx)),
		failure((&Duel{A: huge, B: huge}).Solve(ctx)),
		failure((&Duel{A: h, B: h}).AdviseStrike(ctx, sideA, []int{1, 2}, []int{0, 0})),
		failure((&Duel{A: h, B: h}).AdviseResolve(ctx, sideA, 3, 0)),
		failure((&Duel{A: h, B: h}).AdviseResolve(ctx, sideA, 1, 3)),
	} {
		if !input.IsBad(err) {
			t.Errorf("question %d gives %v", i, err)
		}
	}
	stopped, stop := context.WithCancel(ctx)
	stop()
	if _, err := (&Duel{A: h, B: h}).Solve(stopped); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled duel gives %v", err)
	}
}
