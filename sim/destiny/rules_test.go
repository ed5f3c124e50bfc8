package destiny

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/rng"
)

func TestAdjustRefusesWhatTheRulesForbid(t *testing.T) {
	for _, c := range []struct {
		roll         Roll
		allys, boost bool
		by           int
		want         error
	}{
		{roll: FightRoll, by: 2},
		{roll: WoundRoll, by: -2},
		{roll: ResolveRoll, by: 1, boost: true},
		{roll: ResolveRoll, by: 1, want: ErrResolveDie},
		{roll: FightRoll, by: 1, allys: true, want: ErrNotOwnDie},
		{roll: FiftyFifty, by: 1, want: ErrFiftyFifty},
		{roll: PriorityRoll, by: 1, want: ErrPriority},
		{roll: HitRoll, by: 3, want: ErrNoPoints},
		{roll: HitRoll, by: -3, want: ErrNoPoints},
	} {
		hero := &Model{Profile: Profile{Destiny: 2}}
		d := Die{Face: 5, Roll: c.roll, Owner: hero}
		if c.allys {
			d.Owner = &Model{}
		}
		err := Rules{ResolveBoost: c.boost}.Adjust(hero, &d, c.by)
		if c.want != nil {
			c.by = 0
		}
		if err != c.want || d.Face != 5+c.by || hero.Destiny != 2-max(c.by, -c.by) {
			t.Errorf("%+v: got %v, a die of %d and %d points", c, err, d.Face, hero.Destiny)
		}
	}
}

// A script spends nothing but its bids, which it makes in order, and notes whose turn each was.
type script struct {
	bids  []int
	turns []Side
	act   func(*Model, Moment)
}

func (s *script) Bid(b Bidding) (points int) {
	if s.turns = append(s.turns, b.Turn); len(s.bids) > 0 {
		points, s.bids = s.bids[0], s.bids[1:]
	}
	return points
}
func (*script) Raise(Strike) int    { return 0 }
func (*script) Resolve(Threat) bool { return false }
func (s *script) Act(hero *Model, at Moment) {
	if s.act != nil {
		s.act(hero, at)
	}
}

func rolled(side Side, points int, faces ...int) *Model {
	m := &Model{Profile: Profile{Destiny: points, Fight: 4 - int(side)}, Side: side}
	for _, face := range faces {
		m.dice = append(m.dice, Die{Face: face, Roll: FightRoll, Owner: m})
	}
	return m
}

func TestBiddingStartsWithPriorityAndEndsOnTwoPasses(t *testing.T) {
	for _, first := range []Side{A, B} {
		s := &script{bids: []int{0, 1, 2, 0, 1}}
		game := table{priority: first, spenders: [2]Spender{s, s}}
		fight := melee{{rolled(A, 9, 1, 3)}, {rolled(B, 9, 3)}}
		winner, second := game.decide(&fight), first.Other()
		if want := []Side{first, second, first, second, first, second, first}; !slices.Equal(s.turns, want) {
			t.Errorf("the turns were %v, want %v", s.turns, want)
		}
		if winner != first || fight[first][0].Destiny != 6 || fight[second][0].Destiny != 8 || fight[first][0].highest().Face != 6 {
			t.Errorf("%v won, with %d points against %d", winner, fight[first][0].Destiny, fight[second][0].Destiny)
		}
	}
}

func TestPointsRaiseTheHerosDieAndNotAnAllys(t *testing.T) {
	for bid, want := range map[int]Side{1: B, 3: B, 4: A} {
		s := &script{bids: []int{bid}}
		game := table{spenders: [2]Spender{s, s}}
		fight := melee{{rolled(A, 0, 5), rolled(A, 4, 2)}, {rolled(B, 0, 6)}}
		if got := game.decide(&fight); got != want || fight[A][0].highest().Face != 5 {
			t.Errorf("with %d points on a 2 beside an ally's 5, against a 6, %v wins; want %v", bid, got, want)
		}
	}
}

func TestADuelReportsABidWithoutThePoints(t *testing.T) {
	h, _ := ParseHero("destiny=1,strength=4,defence=4,wounds=1")
	duel, err := NewDuel(h, h, Rules{})
	if err != nil {
		t.Fatal(err)
	}
	s := &script{bids: []int{2}}
	if _, err := duel.Play(t.Context(), rng.Key(1), [2]Spender{s, s}); !errors.Is(err, ErrNoPoints) {
		t.Errorf("got %v, want %v", err, ErrNoPoints)
	}
}

func TestTheStandardChart(t *testing.T) {
	data, err := os.ReadFile("../../examples/destiny/chart.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if example, err := ParseChart("chart.yaml", data); err != nil || !reflect.DeepEqual(example, standardChart()) {
		t.Errorf("the example chart is %v (%v)", example, err)
	}
	for i, want := range strings.Fields("3+ 3+ 4+ 4+ 5+ 5+ 6+ 6+ 6/4+ 6/5+ 6/6+ none none") {
		if got := Chart(nil).Need(4, 1+i); got.String() != want {
			t.Errorf("Strength 4 wounds Defence %d on %v, want %s", 1+i, got, want)
		}
	}
}

func TestParseHero(t *testing.T) {
	h, err := ParseHero(" Attacks = 2; FIGHT=5.0, defense=6 allies=1")
	if want := "attacks=2,fight=5,destiny=0,allies=1,defence=6"; err != nil || h.String() != want {
		t.Errorf("got %v (%v), want %s", h, err, want)
	}
	for text, want := range map[string]string{
		"": "expected a side", "atacks=2": "did you mean", "attacks=0": "from 1 to 10", "destiny=2.5": "whole number",
		"fight=1,fight=2": "twice", "attacks": "name=number",
	} {
		if _, err := ParseHero(text); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParseWords(f *testing.F) {
	for _, seed := range []string{"attacks=2,fight=5", "6/4+", "3,5", "chart: {difference: 1, need: none}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if h, err := ParseHero(text); err == nil {
			if again, err := ParseHero(h.String()); again != h || err != nil || h.Check() != nil {
				t.Errorf("%v reads back as %v (%v)", h, again, err)
			}
		}
		if need, err := ParseNeed(text); err == nil {
			if again, err := ParseNeed(need.String()); again != need || err != nil {
				t.Errorf("%v reads back as %v (%v)", need, again, err)
			}
		}
		if dice, err := ParseDice(text); err == nil && slices.Min(dice) < 0 {
			t.Errorf("read the dice %v", dice)
		}
		if chart, err := ParseChart("chart", []byte(text)); err == nil && len(chart) == 0 {
			t.Error("read a chart with no rows")
		}
	})
}
