package strands

// A Roll is a hit roll, a wound roll or a saving throw.
type Roll struct {
	Need, Modifier int
	Reroll         Reroll
	// SixSucceeds holds for hit and wound rolls. A 6 does not always save.
	SixSucceeds bool
}

// A Reroll is a set of permissions to re-roll.
type Reroll uint8

// The kinds of re-roll. OneDie is good once in a step, and is taken on the first
// die that fails and that nothing else re-rolls.
const (
	Ones Reroll = 1 << iota
	Failures
	OneDie
)

// Succeeds reports whether the roll succeeds with a die that shows this, unmodified.
func (r Roll) Succeeds(die int) bool {
	return die != 1 && (die == 6 && r.SixSucceeds || die+r.Modifier >= r.Need)
}

// Settle returns the die that stands, given the first and the one that a
// re-roll would give. spare is whether the step's single re-roll is still to be
// had, and used is whether this took it.
func (r Roll) Settle(first, second int, spare bool) (die int, used bool) {
	// Re-rolls come before modifiers, so a failure is judged without them.
	unmodified := Roll{Need: r.Need, SixSucceeds: r.SixSucceeds}
	switch {
	case r.Reroll&Ones != 0 && first == 1, r.Reroll&Failures != 0 && !unmodified.Succeeds(first):
		return second, false
	case r.Reroll&OneDie != 0 && spare && !r.Succeeds(first) && r.Succeeds(6):
		return second, true
	}
	return first, false
}

// successes counts the pairs of a die and its re-roll, out of 36, that succeed.
func (r Roll) successes() int {
	n := 0
	for pair := range 36 {
		if die, _ := r.Settle(pair/6+1, pair%6+1, false); r.Succeeds(die) {
			n++
		}
	}
	return n
}

// cappedRoll is a hit or wound roll.
func cappedRoll(need, modifier int, reroll Reroll) Roll {
	return Roll{Need: need, Modifier: max(-1, min(modifier, 1)), Reroll: reroll, SixSucceeds: true}
}

func woundNeed(strength, toughness int) int {
	switch {
	case strength >= 2*toughness:
		return 2
	case strength > toughness:
		return 3
	case strength == toughness:
		return 4
	case 2*strength <= toughness:
		return 6
	}
	return 5
}

// noSave is the save of a model that has none.
const noSave = 7

// savingThrow is the better of armour, worsened by AP, and the invulnerable save.
func savingThrow(armour, ap int, e effect) Roll {
	best := Roll{Need: armour, Modifier: ap + e.saveModifier, Reroll: e.rerollSaves}
	invulnerable := Roll{Need: e.invulnerable, Reroll: e.rerollSaves}
	if e.invulnerable != 0 && invulnerable.successes() > best.successes() {
		return invulnerable
	}
	return best
}
