package strands

import "github.com/oddsmith/oddsmith/sim/dice"

// A Volley is a step's attacks, with every ability worked in. They resolve one
// at a time: hit, wound, save, damage.
type Volley struct {
	Attacks *dice.Expr
	// AlwaysHits means that no hit roll is made.
	AlwaysHits       bool
	Hit, Wound, Save Roll
	Damage           Harm
	// ExtraHits are scored by an unmodified hit roll of 6.
	ExtraHits int
	// An unmodified wound roll of 6 is met with SaveAgainstSix, and inflicts
	// SixMortals after the attack's damage, saved or not.
	SaveAgainstSix Roll
	SixMortals     Harm
	// Mortals are inflicted once, after all the attacks.
	Mortals Harm
}

// A weapon is an attack as the plan gives it.
type weapon struct {
	attacks, damage     *dice.Expr
	skill               int // 0 if it always hits
	strength, ap        int
	woundsOn            int // 0 if strength decides
	sixHits, sixAP      int
	sixMortals, mortals *dice.Expr
}

// shurikenAP is what a shuriken weapon's wound roll of 6 adds to its AP.
const shurikenAP = -2

func (w weapon) volley(target Unit, s setting) Volley {
	need := w.woundsOn
	if need == 0 {
		need = woundNeed(w.strength, target.toughness)
	}
	return Volley{
		Attacks:        w.attacks,
		AlwaysHits:     w.skill == 0,
		Hit:            cappedRoll(w.skill, s.actor.hitModifier, s.actor.rerollHits),
		Wound:          cappedRoll(need, s.actor.woundModifier, s.actor.rerollWounds),
		Save:           savingThrow(target.save, w.ap, s.target),
		Damage:         Harm{Amount: w.damage, Reduction: s.target.damageReduction, FeelNoPain: s.target.feelNoPain},
		ExtraHits:      w.sixHits,
		SaveAgainstSix: savingThrow(target.save, w.ap+w.sixAP, s.target),
		SixMortals:     mortalWounds(w.sixMortals, s.target),
		Mortals:        mortalWounds(w.mortals, s.target),
	}
}
