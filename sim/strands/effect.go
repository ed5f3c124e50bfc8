package strands

// An effect is what an ability, an aura or a power does to a unit's rolls.
type effect struct {
	offence
	defence
	rerollCharges bool
}

type offence struct {
	hitModifier, woundModifier int
	rerollHits, rerollWounds   Reroll
}

type defence struct {
	saveModifier             int
	rerollSaves              Reroll
	invulnerable, feelNoPain int // 0 for none
	damageReduction          int
}

// and combines two effects. Modifiers add up; of two saves the better counts.
func (e effect) and(other effect) effect {
	e.hitModifier += other.hitModifier
	e.woundModifier += other.woundModifier
	e.rerollHits |= other.rerollHits
	e.rerollWounds |= other.rerollWounds
	e.saveModifier += other.saveModifier
	e.rerollSaves |= other.rerollSaves
	e.invulnerable = better(e.invulnerable, other.invulnerable)
	e.feelNoPain = better(e.feelNoPain, other.feelNoPain)
	e.damageReduction += other.damageReduction
	e.rerollCharges = e.rerollCharges || other.rerollCharges
	return e
}

func better(a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

// A boon is an effect on a unit's own rolls, and one on attacks made against it.
type boon struct{ own, against effect }

// A setting is all the effects on the two units of a step.
type setting struct{ actor, target effect }

func (s setting) and(other setting) setting {
	return setting{s.actor.and(other.actor), s.target.and(other.target)}
}

// settingOf returns what a boon on a unit means for this step. Whatever the
// step never reads is left out, so that it depends on as few powers as it can.
func (s Step) settingOf(unit int, b boon) setting {
	var set setting
	if s.Kind.attacks() {
		if unit == s.by {
			set.actor.offence = b.own.offence
		}
		if unit == s.Target {
			set = set.and(setting{effect{offence: b.against.offence}, effect{defence: b.own.and(b.against).defence}})
		}
		return set
	}
	set.actor.rerollCharges = unit == s.by && s.Kind == ChargeStep && b.own.rerollCharges
	if unit == s.Caster {
		set.actor.feelNoPain = b.own.feelNoPain
	}
	if unit == s.Target {
		set.target.feelNoPain = b.own.feelNoPain
	}
	return set
}
