package strands

import "github.com/oddsmith/oddsmith/sim/dice"

// A Test is an Advance, a charge or a psychic test.
type Test struct {
	Kind           Face
	Need, Modifier int
	// Reroll is whether a failure is re-rolled.
	Reroll bool
	// Harm is what success does to the target, and Peak what it does instead
	// on a result of 11 or more. Perils is what those do to the caster.
	Harm, Peak, Perils Harm
	rules              Rules
}

// A Result is how a test came out.
type Result struct {
	Total                 int
	Success, Peak, Perils bool
}

// MostFateDice is how many fate dice may go on the test.
func (t Test) MostFateDice() int {
	if t.Kind == Advance {
		return 1
	}
	return t.rules.DicePerRoll
}

// Take makes the test with that many fate dice, given the two dice that would
// be rolled and the two that a re-roll would give.
func (t Test) Take(fate int, first, second [2]int) Result {
	result := t.read(fate, first)
	if result.Success || !t.Reroll {
		return result
	}
	if !t.rules.RerollKeepsSix {
		fate = 0
	}
	return t.read(fate, second)
}

func (t Test) read(fate int, die [2]int) Result {
	for i := range fate {
		die[i] = 6
	}
	if t.Kind == Advance {
		die[1] = 0
	}
	total := die[0] + die[1] + t.Modifier
	return Result{
		Total:   total,
		Success: total >= t.Need,
		Peak:    total >= t.Need && total >= 11,
		Perils:  t.Kind == Psychic && die[0] == die[1] && (die[0] == 1 || die[0] == 6),
	}
}

// A Harm is damage on its way to a unit. The zero Harm is none.
type Harm struct {
	Amount *dice.Expr
	// Mortal wounds carry over from model to model. Other damage does not.
	Mortal bool
	// Reduction comes off the amount, but leaves at least 1.
	Reduction int
	// FeelNoPain is the roll that ignores a wound, or 0.
	FeelNoPain int
}

// Reduce returns what is left of an amount rolled, before feel-no-pain.
func (h Harm) Reduce(amount int) int { return max(min(amount, 1), amount-h.Reduction) }

func mortalWounds(amount *dice.Expr, victim effect) Harm {
	if amount == nil {
		return Harm{}
	}
	return Harm{Amount: amount, Mortal: true, FeelNoPain: victim.feelNoPain}
}

// mustDice reads an expression of our own.
func mustDice(text string) *dice.Expr {
	e, err := dice.Parse(text)
	if err != nil {
		panic(err)
	}
	return &e
}
