package played

import (
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/strategies/retention/internal/exact"
)

// A grade is how a roll came out.
type grade uint8

const (
	passed    grade = 1 << iota
	six             // an unmodified 6 that passed
	usedSpare       // the step's single re-roll
)

// A volley is a step's attacks. Most of them meet no fate die, and go the same
// way for every hand, so their blows are rolled once for each trial.
type volley struct {
	attacks amount
	// grades is by roll, whether a single re-roll is spare, and the pair of a
	// die and its re-roll.
	grades [4][2][36]grade
	// faces is by roll, the fate die that may go on it, or 0.
	faces                       [4]strands.Face
	usable                      int // has bit f set for each of them
	hits, spares                int
	damage, sixMortals, mortals harm

	trial uint64
	count int    // of attacks in this trial
	blows []blow // by attack, then hit
}

// A blow is what one hit does.
type blow struct{ damage, mortals int32 }

func newVolley(s strands.Step, v strands.Volley) volley {
	own := volley{
		attacks: newAmount(v.Attacks), hits: 1 + v.ExtraHits, spares: exact.Spares(v),
		damage: newHarm(v.Damage), sixMortals: newHarm(v.SixMortals), mortals: newHarm(v.Mortals),
	}
	own.blows = make([]blow, v.Attacks.Max()*own.hits)
	for i, roll := range []strands.Roll{v.Hit, v.Wound, v.Save, v.SaveAgainstSix} {
		made := i != exact.HitRoll || !v.AlwaysHits
		for spare := range 2 {
			for pair := range 36 {
				die, used := roll.Settle(pair/6+1, pair%6+1, spare == 1)
				g := grade(bit(roll.Succeeds(die))*(1+2*bit(die == 6)) + 4*bit(used))
				if !made {
					g = passed
				}
				own.grades[i][spare][pair] = g
			}
		}
		if ours := (i >= exact.SaveRoll) == (s.Kind == strands.DefendStep); ours && made && s.Fate && roll.Succeeds(6) {
			own.faces[i] = min(strands.Hit+strands.Face(i), strands.Save)
			own.usable |= 1 << own.faces[i]
		}
	}
	return own
}

// The events of a step, and of one hit, that have keys of their own.
const (
	attacksEvent = iota
	mortalsEvent
	damageEvent
	firstHitEvent
)

// mostHits is more than one attack can score.
const mostHits = 8

// hitDice returns the key of one hit, and its pairs of dice to hit, wound and save.
func hitDice(step rng.Key, attack, hit int) (key rng.Key, toHit, toWound, toSave int) {
	key = step.With(uint64(firstHitEvent + attack*mostHits + hit))
	toHit, rest := Draw(uint64(key), 36)
	toWound, rest = Draw(rest, 36)
	toSave, _ = Draw(rest, 36)
	return key, toHit, toWound, toSave
}

// rollBlows rolls every attack as it goes with no fate die and no single re-roll.
func (v *volley) rollBlows(step rng.Key) {
	if v.count = v.attacks.fixed; v.attacks.dice != nil {
		stream := step.With(attacksEvent).Stream()
		v.count = v.attacks.dice.Roll(&stream)
	}
	for attack := range v.count {
		var hit grade
		for i := range v.hits {
			key, toHit, toWound, toSave := hitDice(step, attack, i)
			if i == 0 {
				hit = v.grades[exact.HitRoll][0][toHit]
			}
			// Masks, not branches: no processor can predict a die.
			wound := v.grades[exact.WoundRoll][0][toWound] & -(hit >> min(i, 1) & 1)
			save := v.grades[exact.SaveRoll+wound>>1&1][0][toSave]
			v.blows[attack*v.hits+i] = v.blow(key, wound, save)
		}
	}
}

// blow rolls what a hit does, given its wound roll and saving throw.
func (v *volley) blow(key rng.Key, wound, save grade) (b blow) {
	unsaved := int32(wound &^ save & passed)
	if v.damage.certain {
		b.damage = unsaved * int32(v.damage.wounds)
	} else if unsaved != 0 {
		b.damage = int32(v.damage.rollDice(key.With(damageEvent)))
	}
	if v.sixMortals.Amount != nil && wound&six != 0 {
		b.mortals = int32(v.sixMortals.roll(key.With(mortalsEvent)))
	}
	return b
}

// take returns the wounds that a unit has lost after some blows.
func (u *unit) take(lost int, blows ...blow) int {
	for _, b := range blows {
		lost = min(min(lost+int(b.damage), u.ceiling[lost])+int(b.mortals), u.all)
	}
	return lost
}

func (r *Round) resolveVolley(i, cast int) int64 {
	s, key := &r.steps[i], r.key.With(uint64(i))
	v, target, lost := &s.volleys[cast], &r.units[s.Target], r.standing[s.Target]
	if v.trial != r.trial {
		v.trial = r.trial
		v.rollBlows(key)
	}
	armed := r.holdsDieFor(v)
	if armed && r.spending == exact.Optimal {
		r.solution.Choices(&r.choices, i, cast, r.standing)
	}
	attack := 0
	for spares := v.spares; attack < v.count && lost < target.all && (armed || spares != 0); attack++ {
		if spares == 0 && v.hits == 1 && r.spending == exact.Optimal && !r.choices.OnAttack(v.count-attack, r.hand, lost) {
			lost = target.take(lost, v.blows[attack])
			continue
		}
		lost, spares = r.resolveAttack(v, target, key, attack, lost, spares)
		armed = r.holdsDieFor(v)
	}
	lost = target.take(lost, v.blows[attack*v.hits:v.count*v.hits]...)
	if v.mortals.Amount != nil {
		lost = min(lost+v.mortals.roll(key.With(mortalsEvent)), target.all)
	}
	if s.Kind == strands.DefendStep {
		return -r.suffer(s.Target, lost)
	}
	return r.suffer(s.Target, lost)
}

func (r *Round) holdsDieFor(v *volley) bool { return r.hands.Faces(r.hand)&v.usable != 0 }

// resolveAttack takes one attack roll by roll: hit, then wound, save and damage
// for each hit. It returns the target's wounds lost and the spares left.
func (r *Round) resolveAttack(v *volley, target *unit, step rng.Key, attack, lost, spares int) (int, int) {
	m := exact.Moment{Attacks: v.count - attack, Hits: 1, Spares: spares}
	_, toHit, _, _ := hitDice(step, attack, 0)
	hits := 0
	if hit := r.roll(v, &m, exact.HitRoll, toHit, lost); hit&passed != 0 {
		hits = 1 + (v.hits-1)*bit(hit&six != 0)
	}
	for i := 0; i < hits && lost < target.all; i++ {
		key, _, toWound, toSave := hitDice(step, attack, i)
		m.Hits = hits - i
		if wound := r.roll(v, &m, exact.WoundRoll, toWound, lost); wound&passed != 0 {
			save := r.roll(v, &m, exact.SaveRoll+bit(wound&six != 0), toSave, lost)
			lost = target.take(lost, v.blow(key, wound, save))
		}
	}
	return lost, m.Spares
}

// roll makes one roll, unless a fate die stands in for it.
func (r *Round) roll(v *volley, m *exact.Moment, roll, pair, lost int) grade {
	m.Roll = roll
	if face := v.faces[roll]; face != 0 {
		if less := r.hands.Less(r.hand, face); less >= 0 && (r.spending == exact.FirstChance || r.choices.OnRoll(*m, r.hand, lost)) {
			r.hand = less
			return passed | six
		}
	}
	spare := min(roll, exact.SaveRoll)
	g := v.grades[roll][m.Spares>>spare&1][pair]
	m.Spares &^= bit(g&usedSpare != 0) << spare
	return g
}
