package spending

import (
	"fmt"
	"testing"

	"github.com/oddsmith/oddsmith/internal/simtest"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/destiny"
)

func playScenario(t *testing.T, text string, a, b Policy) SkirmishResult {
	t.Helper()
	q := Skirmish{Scenario: must(destiny.ParseScenario("test", []byte(text))), Policies: [2]Policy{a, b}, PointValue: 0.3}
	return must(q.Run(t.Context(), sim.Options{Seed: 1, Trials: 20_000}))
}

func TestTwoHeroesAloneAreADuel(t *testing.T) {
	r := playScenario(t, `
turns: 100
a: {models: {Knight: {attacks: 2, fight: 5, destiny: 3, strength: 4, defence: 6, wounds: 2}}}
b: {models: {Troll: {attacks: 3, fight: 4, destiny: 2, strength: 4, defence: 5, wounds: 2}}}`, Priced, Priced)
	exact := must(knownDuel().Solve(t.Context()))
	simtest.Agrees(t, "A's wins", r.A, exact.AWins)
	for i, h := range exact.Habits {
		simtest.Agrees(t, fmt.Sprintf("what %v gains by %s", h.Side, h.Policy), r.Policies[i].Gain, -h.Loss)
	}
}

// Each case is one turn, in which A's Hero has one point and one action, and
// whose chances with and without it can be worked out by hand.
func TestWhatActionsAreWorth(t *testing.T) {
	const (
		archer  = "order: hold, missile: {hit: 6, strength: 4}"
		runner  = "order: go, to: there"
		target  = "at: there, order: hold, defence: 4"
		fighter = "at: here, order: hold, defence: 4, attacks: 0"
		// With its point an eager archer hits on a 5 and wounds on 4+, or on a 6 and then 3+.
		plainShot = 1.0/6*3/6 + 1.0/6*4/6
	)
	for _, c := range []struct {
		action, hero, friend, enemy string
		with, without               float64
	}{
		{"shooting, effect: add-die", archer, "", target, 1 - (11.0/12)*(11.0/12), plainShot},
		{"shooting, effect: re-roll", archer, "", target, 1.0/6*4/6 + 5.0/6/12, plainShot},
		{"any, effect: move-stat, stat: hit, amount: 3", archer, "", target, 4.0 / 6 / 2, plainShot},
		{"shooting, effect: move-stat, stat: hit, amount: 3", archer, "", target + ", cover: yes", 4.0 / 6 / 4, plainShot / 2},
		{"fight, effect: move-stat, stat: defence, amount: -2", "", "", fighter, 4.0 / 6, 4.0 / 6},
		{"fight, effect: move-stat, stat: attacks, amount: 2", "", "", fighter, 7.0 / 8, 4.0 / 6},
		{"movement, effect: reposition-in", "", "at: there, order: hold, attacks: 2", fighter, 7.0 / 8, 4.0 / 6},
		{"movement, effect: move-stat, stat: move", "move: 0, " + runner, "", target, 1, 0},
		{"movement, effect: reposition-out", "order: hold", "at: here, engages: Enemy, attacks: 2, " + runner, fighter, 0, 3.0 / 4},
		// The friend arrives first with priority: on 15 rolls in 36, and on 6 ties, of which it wins half unaided.
		{"priority, effect: adjust-priority", "order: hold", "at: here, attacks: 0, " + runner, "at: here, defence: 4, attacks: 0, targets: Friend", 21.0 / 36, 0.5},
	} {
		friend := ""
		if c.friend != "" {
			friend = ", Friend: {fight: 1, strength: 4, defence: 20, " + c.friend + "}"
		}
		goal := "{}"
		if c.friend == "" || c.enemy != fighter {
			goal = "{reach: there}"
		}
		r := playScenario(t, fmt.Sprintf(`
turns: 1
places: [here, there]
actions: {Trick: {cost: 1, phase: %s}}
a: {goal: %s, models: {Hero: {at: here, fight: 1, strength: 4, defence: 20, destiny: 1, actions: Trick, %s}%s}}
b: {goal: {survive: yes}, models: {Enemy: {fight: 0, strength: 1, %s}}}`, c.action, goal, c.hero, friend, c.enemy), Eager, Never)
		simtest.Agrees(t, "A's wins with "+c.action, r.A, c.with)
		simtest.Agrees(t, "the gain from "+c.action, r.Actions[1].Gain, c.with-c.without)
	}
}

func TestASurgeCatchesAFleeingShip(t *testing.T) {
	for _, c := range []struct {
		captain, ship int
		want          float64
	}{{0, 0, 0.5}, {1, 0, 1}, {0, 1, 0}, {1, 1, 0.5}, {3, 2, 1}, {2, 3, 0}} {
		r := playScenario(t, fmt.Sprintf(`
turns: 1
places: [quay, harbour, sea]
a: {goal: {catch: Ship}, models: {Captain: {at: quay, fight: 1, strength: 1, defence: 1, destiny: %d}}}
b: {goal: {reach: sea}, models: {Ship: {at: harbour, to: sea, fight: 1, strength: 1, defence: 1, destiny: %d}}}`, c.captain, c.ship), Priced, Priced)
		simtest.Agrees(t, fmt.Sprintf("the catches with %d points against %d", c.captain, c.ship), r.A, c.want)
		if c.captain == 1 && r.Actions[0].Verdict != WorthIt {
			t.Errorf("the Captain's Surge is %s", r.Actions[0].Verdict)
		}
	}
}

func TestSkirmishTrials(t *testing.T) {
	for name, pin := range map[string]string{"ship": "v1:0cb51d3cbfbd", "ford": "v1:1784dc9ac344"} {
		scenario := must(destiny.Sample(name))
		simtest.Pinned(t, &Skirmish{Scenario: scenario, PointValue: 0.3}, 300, pin)
		simtest.NoAllocations(t, &Skirmish{Scenario: scenario, PointValue: 0.3}, 100)
	}
}
