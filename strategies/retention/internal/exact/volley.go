package exact

import (
	"github.com/oddsmith/oddsmith/sim/dice"
	"github.com/oddsmith/oddsmith/sim/strands"
)

// A Moment is a point in a volley at which a roll is about to be made.
type Moment struct {
	// Attacks and Hits are how many are still to resolve, this one included.
	// Hits is 1 for the hit roll.
	Attacks, Hits int
	Spares        int
	Roll          int
}

// The rolls of an attack. 1<<roll is the bit in Spares for its single re-roll;
// both saves share one.
const (
	HitRoll = iota
	WoundRoll
	SaveRoll
	SaveAgainstSix
	rolls
)

// Spares returns the single re-rolls that a volley starts with.
func Spares(v strands.Volley) int {
	spares := 0
	for i, roll := range []strands.Roll{v.Hit, v.Wound, v.Save} {
		if roll.Reroll&strands.OneDie != 0 {
			spares |= 1 << i
		}
	}
	return spares
}

func (g *graph) momentIndex(m Moment) int {
	return (((m.Attacks-1)*g.hits+m.Hits-1)*(g.spares+1)+m.Spares)*rolls + m.Roll
}

// A sequel is what follows, for each set of single re-rolls still to be had.
type sequel [8]mix

// An outcome is how a roll can end.
type outcome struct {
	success, six, usedSpare bool
	p                       float64
}

// outcomes returns the ways that a roll can end, without and with its single re-roll.
func outcomes(r strands.Roll) (ways [2][]outcome) {
	for spare := range ways {
		var counts [2][3]int
		for pair := range 36 {
			die, used := r.Settle(pair/6+1, pair%6+1, spare == 1)
			counts[bit(used)][bit(r.Succeeds(die))*(1+bit(die == 6))]++
		}
		for used := range counts {
			for grade, n := range counts[used] {
				if n > 0 {
					ways[spare] = append(ways[spare], outcome{grade > 0, grade > 1, used == 1, float64(n) / 36})
				}
			}
		}
	}
	return ways
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// A volleyBuilder lays out a volley from its last attack to its first.
type volleyBuilder struct {
	*graph
	strands.Volley
	step  strands.Step
	units []strands.Unit
	ways  [rolls][2][]outcome
}

func volleyGraph(step strands.Step, v strands.Volley, attacks dice.Distribution, units []strands.Unit) *graph {
	b := volleyBuilder{graph: newGraph(), Volley: v, step: step, units: units}
	b.hits, b.spares = 1+v.ExtraHits*bit(!v.AlwaysHits), Spares(v)
	b.moments = make([]int32, attacks.Max()*b.hits*(b.spares+1)*rolls)
	for i, roll := range []strands.Roll{v.Hit, v.Wound, v.Save, v.SaveAgainstSix} {
		b.ways[i] = outcomes(roll)
	}
	end := b.hurt(v.Mortals, step.Target, units, only(success))
	rest := b.each(func(int) mix { return end })
	start := mix{}.plus(attacks.At(0), end)
	for left := 1; left <= attacks.Max(); left++ {
		rest = b.attack(left, rest)
		start = start.plus(attacks.At(left), rest[b.spares])
	}
	b.choicesPerAttack = b.choices / max(1, attacks.Max())
	return b.finish(start)
}

// each builds a sequel from its mix for each set of spares.
func (b volleyBuilder) each(build func(spares int) mix) sequel {
	var s sequel
	for spares := range b.spares + 1 {
		if spares&^b.spares == 0 {
			s[spares] = build(spares)
		}
	}
	return s
}

// attack lays out one attack before the rest.
func (b volleyBuilder) attack(left int, rest sequel) sequel {
	oneHit := b.wound(Moment{Attacks: left, Hits: 1}, rest)
	if b.AlwaysHits {
		return b.each(func(spares int) mix { return b.join(oneHit[spares]) })
	}
	allHits := oneHit
	for hits := 2; hits <= b.hits; hits++ {
		allHits = b.wound(Moment{Attacks: left, Hits: hits}, b.each(func(spares int) mix { return b.join(allHits[spares]) }))
	}
	hit := b.roll(Moment{Attacks: left, Hits: 1, Roll: HitRoll}, strands.Hit, b.step.Kind == strands.AttackStep, rest, oneHit, allHits)
	return b.each(func(spares int) mix { return b.join(hit[spares]) })
}

// wound lays out the wound roll, save and damage of one hit before the rest.
func (b volleyBuilder) wound(m Moment, rest sequel) sequel {
	save := func(roll int, r strands.Roll, rest sequel) sequel {
		damage := b.each(func(spares int) mix { return b.hurt(b.Damage, b.step.Target, b.units, rest[spares]) })
		m.Roll = roll
		return b.roll(m, strands.Save, b.step.Kind == strands.DefendStep && r.Succeeds(6), damage, rest, rest)
	}
	wounded := save(SaveRoll, b.Save, rest)
	onSix := wounded
	if b.SaveAgainstSix != b.Save || b.SixMortals.Amount != nil {
		onSix = save(SaveAgainstSix, b.SaveAgainstSix, b.each(func(spares int) mix { return b.hurt(b.SixMortals, b.step.Target, b.units, rest[spares]) }))
	} else {
		for m.Spares, m.Roll = 0, SaveRoll; m.Spares <= b.spares; m.Spares++ {
			b.moments[b.momentIndex(m)+SaveAgainstSix-SaveRoll] = b.moments[b.momentIndex(m)]
		}
	}
	m.Roll = WoundRoll
	return b.roll(m, strands.Wound, b.step.Kind == strands.AttackStep, rest, wounded, onSix)
}

// roll lays out one roll. If it is ours, a fate die may make it a 6.
func (b volleyBuilder) roll(m Moment, face strands.Face, ours bool, failed, passed, six sequel) sequel {
	spare := 1 << min(m.Roll, SaveRoll)
	return b.each(func(spares int) mix {
		var rolled mix
		for _, way := range b.ways[m.Roll][bit(spares&spare != 0)] {
			next := [...]*sequel{&failed, &passed, &six}[bit(way.success)+bit(way.six)]
			rolled = rolled.plus(way.p, next[spares&^(spare*bit(way.usedSpare))])
		}
		if !ours || !b.step.Fate {
			return rolled
		}
		m.Spares = spares
		choice := b.choose(face, rolled, six[spares])
		b.moments[b.momentIndex(m)] = int32(choice[0].to)
		return choice
	})
}
