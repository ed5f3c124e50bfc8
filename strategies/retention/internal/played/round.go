// Package played plays rounds of Strands of Fate with real rolls. It shares the
// rules with package exact, and asks it when to spend, but works nothing out.
package played

import (
	"math"
	"math/bits"
	"slices"

	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/strategies/retention/internal/exact"
)

// Unit is what a round's score counts in: ten-thousandths of a point.
const Unit = 1e-4

// Score converts points to a score.
func Score(points float64) int64 { return int64(math.Round(points / Unit)) }

// A Round plays one set of rolls again and again, with different fate dice.
// Each roll is keyed by its step and attack, so spending a die changes no other.
type Round struct {
	solution *exact.Solution
	hands    *exact.Hands
	units    []unit
	steps    []step

	key   rng.Key
	trial uint64 // counts calls of Roll, to tell which blows are stale

	// standing has the wounds that each unit has lost, then 1 for each step
	// that succeeded. opening is how it starts.
	standing, opening []int
	hand              int
	spending          exact.Spending
	choices           exact.Choices
}

type unit struct {
	all     int
	ceiling []int   // by wounds lost, the most that one attack can take them to
	score   []int64 // by wounds lost
}

type step struct {
	strands.Step
	worth int64
	// One of these, by which of the step's powers were cast.
	tests   []test
	volleys []volley
}

// New returns a round that spends as the solution says.
func New(sol *exact.Solution) *Round {
	r := &Round{solution: sol, hands: sol.Hands()}
	for i, u := range sol.Plan.Units() {
		r.opening = append(r.opening, sol.From.Lost[i])
		own := unit{all: u.AllWounds()}
		for lost := range own.all + 1 {
			own.ceiling, own.score = append(own.ceiling, u.Suffer(lost, own.all, false)), append(own.score, Score(u.Worth(lost)))
		}
		r.units = append(r.units, own)
	}
	for i, s := range sol.Plan.Steps() {
		r.opening = append(r.opening, bit(i < sol.From.Step && !slices.Contains(sol.From.Failed, i)))
		own := step{Step: s, worth: Score(s.Worth)}
		for cast := range 1 << len(s.Powers) {
			if s.IsTest() {
				own.tests = append(own.tests, newTest(s, s.Test(cast, sol.Rules)))
			} else {
				own.volleys = append(own.volleys, newVolley(s, s.Volley(cast)))
				if i == sol.From.Step && sol.From.Attacks > 0 {
					own.volleys[cast].attacks = amount{fixed: sol.From.Attacks}
				}
			}
		}
		r.steps = append(r.steps, own)
	}
	r.standing = slices.Clone(r.opening)
	return r
}

// Roll moves on to the rolls that a key names.
func (r *Round) Roll(key rng.Key) { r.key, r.trial = key, r.trial+1 }

// Play plays the round with a hand, and returns its score.
func (r *Round) Play(hand int, spending exact.Spending) (score int64) {
	r.hand, r.spending = hand, spending
	copy(r.standing, r.opening)
	succeeded := r.standing[len(r.units):]
	for i := r.solution.From.Step; i < len(r.steps); i++ {
		s, happens, cast := &r.steps[i], 1, 0
		for _, need := range s.Needs {
			happens &= succeeded[need]
		}
		for bit, power := range s.Powers {
			cast |= succeeded[power] << bit
		}
		switch {
		case happens == 0:
		case s.tests != nil:
			score += r.takeTest(i, cast)
		default:
			score += r.resolveVolley(i, cast)
		}
	}
	return score
}

// suffer sets the wounds that a unit has lost, and returns the score of the change.
func (r *Round) suffer(unit, lost int) int64 {
	score, before := r.units[unit].score, r.standing[unit]
	r.standing[unit] = lost
	return score[lost] - score[before]
}

// Draw takes a number below n off the top of some random bits, and returns the
// rest. Drawing 36³ from one key leaves a bias of under 1e-14.
func Draw(random, n uint64) (int, uint64) {
	number, rest := bits.Mul64(random, n)
	return int(number), rest
}
