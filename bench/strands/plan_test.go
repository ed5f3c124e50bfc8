// Package strands_test checks Strands of Fate against a plain model that shares
// no code with it, and measures its speed.
package strands_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/oddsmith/oddsmith/sim/ruling"
	"github.com/oddsmith/oddsmith/sim/strands"
)

// A plan is a round as the plain model has it. It writes itself as YAML for the real one.
type plan struct {
	battle                          string
	farseers, roll, retain, shift   int
	together, keepsSix, twoFateDice bool
	units                           []unit
	steps                           []step
}

type unit struct {
	models, toughness, wounds, save     int
	invulnerable, feelNoPain, reduction int
	points                              float64
	craftworld                          string
	core, farseer, autarch, lacksFate   bool
}

// An amount is n dice plus a number.
type amount struct{ n, sides, plus int }

// A step counts units and steps from 1, so that 0 is none.
type step struct {
	kind              string
	by, target, needs int

	need, modifier int
	reroll         bool
	worth          float64
	power          string

	attacks, damage, sixMortals, mortals amount
	skill, strength, ap, woundsOn        int // a skill of 0 always hits
	sixHits, sixAP                       int
	modifiers                            [3]int    // to hit, wound and save
	rerolls                              [3]string // likewise
}

func (s step) isTest() bool { return s.kind != "attack" && s.kind != "defend" }

func (a amount) String() string {
	if a.n == 0 {
		return fmt.Sprint(a.plus)
	}
	return fmt.Sprintf("%dD%d+%d", a.n, a.sides, a.plus)
}

func (p plan) rulings() ruling.Choices {
	pick := func(b bool, yes, no string) string { return map[bool]string{true: yes, false: no}[b] }
	return ruling.Choices{
		"farseers": pick(p.together, "together", "sequential"), "reroll-keeps-six": pick(p.keepsSix, "yes", "no"), "dice-per-roll": pick(p.twoFateDice, "2", "1"),
	}
}

func (p plan) String() string {
	var b strings.Builder
	key := func(name string, value any, given bool) {
		if given {
			fmt.Fprintf(&b, ", %s: %v", name, value)
		}
	}
	fmt.Fprintf(&b, "battle: %s\nfarseers: %d\nwargear: {roll: %d, retain: %d, shift: %d}\nunits:\n", p.battle, p.farseers, p.roll, p.retain, p.shift)
	for i, u := range p.units {
		fmt.Fprintf(&b, "  U%d: {models: %d, toughness: %d, wounds: %d, save: %d+, points: %v", i+1, u.models, u.toughness, u.wounds, u.save, u.points)
		key("invulnerable", u.invulnerable, u.invulnerable > 0)
		key("feel_no_pain", u.feelNoPain, u.feelNoPain > 0)
		key("damage_reduction", u.reduction, true)
		key("fate", !u.lacksFate, true)
		key("craftworld", u.craftworld, u.craftworld != "")
		key("keywords", "[<CRAFTWORLD>, CORE]", u.core)
		key("keywords", "[FARSEER]", u.farseer)
		key("auras", "[{keywords: [<CRAFTWORLD>, CORE], reroll_hits: ones}]", u.autarch)
		b.WriteString("}\n")
	}
	b.WriteString("steps:\n")
	for i, s := range p.steps {
		fmt.Fprintf(&b, "  - {name: S%d", i+1)
		key("by", fmt.Sprint("U", s.by), s.by > 0)
		key("target", fmt.Sprint("U", s.target), s.target > 0)
		key("needs", fmt.Sprint("S", s.needs), s.needs > 0)
		if s.isTest() {
			fmt.Fprintf(&b, ", %s: %d, modifier: %d, reroll: %v, worth: %v", s.kind, s.need, s.modifier, s.reroll, s.worth)
			key("power", s.power, s.power != "")
		} else {
			fmt.Fprintf(&b, ", %s: {attacks: %v, strength: %d, ap: %d, damage: %v", s.kind, s.attacks, s.strength, s.ap, s.damage)
			key("skill", s.skill, s.skill > 0)
			key("skill", "auto", s.skill == 0)
			key("wounds_on", s.woundsOn, s.woundsOn > 0)
			key("mortals", s.mortals, s.mortals != amount{})
			for j, roll := range []string{"hit", "wound", "save"} {
				key(roll+"_modifier", s.modifiers[j], true)
				key("reroll_"+roll+"s", s.rerolls[j], s.rerolls[j] != "")
			}
			fmt.Fprintf(&b, ", sixes: {hits: %d, ap: %d", s.sixHits, s.sixAP)
			key("mortals", s.sixMortals, s.sixMortals != amount{})
			b.WriteString("}}")
		}
		b.WriteString("}\n")
	}
	return b.String()
}

func (p plan) parse(t testing.TB) strands.Plan {
	t.Helper()
	parsed, err := strands.ParsePlan("plan", []byte(p.String()))
	if err != nil {
		t.Fatalf("%v\n%v", err, p)
	}
	return parsed
}

func oneOf[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

// randomPlan is small, and draws on every feature. Units 1 to 3 are ours, 4 and 5 theirs.
func randomPlan(seed uint64) plan {
	r := rand.New(rand.NewPCG(seed, 0))
	often := func(n int) bool { return r.IntN(n) == 0 }
	p := plan{
		battle: oneOf(r, "combat-patrol", "incursion", "strike-force", "onslaught"), farseers: oneOf(r, 0, 0, 1, 2),
		roll: oneOf(r, 0, 0, 0, 1), retain: oneOf(r, 0, 0, 0, 1), shift: oneOf(r, 0, 0, 0, 1),
		together: often(2), keepsSix: often(2), twoFateDice: often(2),
	}
	for i := range 5 {
		u := unit{
			models: 1 + r.IntN(3), toughness: 3 + r.IntN(6), wounds: 1 + r.IntN(3), save: 2 + r.IntN(6), points: float64(5 + r.IntN(40)),
			invulnerable: oneOf(r, 0, 0, 4, 5), feelNoPain: oneOf(r, 0, 0, 0, 5, 6), reduction: oneOf(r, 0, 0, 1),
		}
		if i < 3 {
			u.craftworld, u.lacksFate = oneOf(r, "Biel-Tan", "Biel-Tan", "Iyanden"), often(8)
			u.autarch, u.core, u.farseer = i == 0, i == 1 || i == 2 && often(2), i == 0 && often(2)
		}
		p.units = append(p.units, u)
	}
	var tests []int
	for i := range 4 + r.IntN(4) {
		s := step{kind: oneOf(r, "advance", "charge", "psychic", "psychic", "attack", "attack", "attack", "defend", "defend")}
		ours, theirs := 1+r.IntN(3), 4+r.IntN(2)
		if len(tests) > 0 && often(3) {
			s.needs = oneOf(r, tests...)
		}
		if s.isTest() {
			s.by, s.need, s.modifier, s.reroll, s.worth = oneOf(r, 0, ours), 3+r.IntN(9), oneOf(r, 0, 0, 1, -1), often(3), float64(r.IntN(12))
			if s.kind == "psychic" {
				s.power = oneOf(r, "", "Smite", "Smite", "Guide", "Doom", "Fortune")
				s.target = map[string]int{"Smite": theirs, "Doom": theirs, "Guide": 1 + r.IntN(3), "Fortune": 1 + r.IntN(3)}[s.power]
			}
			tests = append(tests, i+1)
		} else {
			if s.by, s.target = oneOf(r, 0, ours, ours), theirs; s.kind == "defend" {
				s.by, s.target = 0, ours
			}
			randomAttack(r, &s)
		}
		p.steps = append(p.steps, s)
	}
	return p
}

func randomAttack(r *rand.Rand, s *step) {
	s.attacks = oneOf(r, amount{plus: 1}, amount{plus: 2}, amount{plus: 4}, amount{1, 3, 0})
	s.damage = oneOf(r, amount{plus: 1}, amount{plus: 2}, amount{1, 3, 0}, amount{1, 3, 1})
	s.skill, s.strength, s.ap, s.woundsOn = oneOf(r, 0, 2, 3, 3, 4, 5, 6), 2+r.IntN(9), -r.IntN(5), oneOf(r, 0, 0, 0, 0, 2)
	s.sixHits, s.sixAP = oneOf(r, 0, 0, 1, 2), oneOf(r, 0, 0, -2)
	s.sixMortals, s.mortals = oneOf(r, amount{}, amount{}, amount{plus: 1}, amount{1, 3, 0}), oneOf(r, amount{}, amount{}, amount{}, amount{1, 3, 0})
	for i := range s.modifiers {
		s.modifiers[i], s.rerolls[i] = oneOf(r, 0, 0, 0, 1, -1, 2, -2), oneOf(r, "", "", "", "ones", "failures", "one-die")
	}
}

// bigRound is a 2,000-point round: 25 steps, 150 attacks, 8 targets and 2
// Farseers. shots has the target of each of its 13 volleys of ours, from 1 to 6.
func bigRound(shots [13]int) plan {
	p := plan{battle: "strike-force", farseers: 2, units: []unit{
		{models: 1, toughness: 8, wounds: 24, save: 3, invulnerable: 5, points: 400},
		{models: 1, toughness: 8, wounds: 13, save: 2, points: 160},
		{models: 5, toughness: 4, wounds: 3, save: 2, invulnerable: 5, points: 38},
		{models: 10, toughness: 4, wounds: 2, save: 3, points: 20},
		{models: 5, toughness: 4, wounds: 2, save: 3, points: 20},
		{models: 10, toughness: 3, wounds: 1, save: 5, points: 6},
		{models: 1, toughness: 8, wounds: 9, save: 3, reduction: 1, points: 140},
		{models: 10, toughness: 3, wounds: 1, save: 4, invulnerable: 5, points: 12},
	}}
	p.steps = []step{
		{kind: "advance", need: 4, worth: 10}, {kind: "advance", need: 5, worth: 15},
		{kind: "psychic", need: 7, power: "Doom", target: 1}, {kind: "psychic", need: 6, power: "Guide", target: 8},
		{kind: "psychic", need: 6, power: "Fortune", target: 7}, {kind: "psychic", need: 5, power: "Smite", target: 1},
	}
	lance := step{kind: "attack", attacks: amount{plus: 4}, skill: 3, strength: 8, ap: -4, damage: amount{1, 3, 3}}
	fusion := step{kind: "attack", attacks: amount{plus: 5}, skill: 3, strength: 9, ap: -4, damage: amount{1, 6, 2}}
	cannon := step{kind: "attack", attacks: amount{plus: 9}, skill: 3, strength: 6, ap: -1, sixAP: -2, damage: amount{plus: 2}}
	catapult := step{kind: "attack", by: 8, attacks: amount{plus: 15}, skill: 3, strength: 4, ap: -2, sixAP: -2, damage: amount{plus: 1}}
	blades := step{kind: "attack", attacks: amount{plus: 15}, skill: 3, strength: 4, ap: -4, damage: amount{plus: 1}}
	for i, s := range []step{lance, fusion, lance, lance, fusion, cannon, cannon, catapult, cannon, catapult, catapult, blades, blades} {
		if s.target = shots[i]; i == 11 {
			p.steps = append(p.steps, step{kind: "charge", need: 9}, step{kind: "charge", need: 7, reroll: true})
		}
		if i >= 11 {
			s.needs = len(p.steps) - 1
		}
		p.steps = append(p.steps, s)
	}
	lascannon := step{kind: "defend", target: 7, attacks: amount{plus: 3}, skill: 3, strength: 9, ap: -3, damage: amount{1, 6, 0}}
	bolters := step{kind: "defend", target: 8, attacks: amount{plus: 10}, skill: 3, strength: 4, ap: -1, damage: amount{plus: 1}}
	p.steps = append(p.steps, lascannon, bolters, lascannon, bolters)
	return p
}

var (
	// usualRound goes from heavy targets to light, and comes back to two of them in the fight.
	usualRound = bigRound([13]int{1, 1, 2, 1, 2, 3, 3, 4, 4, 5, 6, 3, 5})
	// scatteredRound comes back to every target after all the others.
	scatteredRound = bigRound([13]int{1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6, 1})
)
