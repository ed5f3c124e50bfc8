package strands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/internal/yamlfile"
)

var (
	kindKeys = []string{string(AdvanceStep), string(ChargeStep), string(PsychicStep), string(AttackStep), string(DefendStep)}
	testKeys = []string{"worth", "modifier", "reroll", "power", "grants", "mortals"}
)

func (r *reader) readStep(n yamlfile.Node) Step {
	f := n.Fields(slices.Concat([]string{"name", "by", "target", "needs", "fate"}, kindKeys, testKeys)...)
	s := Step{
		Name:   f.Get("name").Text(fmt.Sprint("Step ", len(r.steps)+1)),
		Kind:   readKind(n, f),
		Fate:   f.Get("fate").Bool(true),
		by:     r.unit(f.Get("by")),
		Target: r.unit(f.Get("target")), Caster: NoUnit, recipient: NoUnit,
	}
	for _, name := range f.Get("needs").ItemsUpTo(maxNeeds) {
		if need := yamlfile.Read(name, -1, r.earlierTest); need >= 0 && !slices.Contains(s.Needs, need) {
			s.Needs = append(s.Needs, need)
		}
	}
	if s.Kind.attacks() {
		r.readAttack(&s, f)
	} else if s.Kind != "" {
		r.readTest(&s, f)
	}
	r.needProfile(s.Target)
	r.needProfile(s.Caster)
	r.enlist(s.by, s.Kind != DefendStep)
	r.enlist(s.Target, s.Kind == DefendStep)
	return s
}

func readKind(n yamlfile.Node, f yamlfile.Fields) Kind {
	var kind Kind
	for _, key := range kindKeys {
		if !f.Get(key).Present() {
			continue
		}
		if kind != "" {
			f.Get(key).Fail("a step does one thing, and this one already has %s", kind)
			continue
		}
		kind = Kind(key)
	}
	if kind == "" && f.Get("power").Present() {
		return PsychicStep
	}
	if kind == "" && (n.IsMap() || !n.Present()) {
		n.Fail("a step needs one of %s", input.Or(kindKeys))
	}
	return kind
}

// enlist notes which side a step puts a unit on.
func (r *reader) enlist(unit int, ours bool) {
	if unit != NoUnit {
		s := &r.sheets[unit]
		s.ours, s.theirs = s.ours || ours, s.theirs || !ours
	}
}

// earlierTest finds the step that a "needs" names.
func (r *reader) earlierTest(name string) (int, error) {
	names := make([]string, len(r.steps))
	for i, s := range r.steps {
		names[i] = s.Name
	}
	i, err := input.Choose("earlier step", name, names)
	switch {
	case err != nil:
		return i, err
	case slices.ContainsFunc(names[i+1:], func(other string) bool { return input.Same(other, name) }):
		return i, input.Errorf("more than one earlier step is named %s", input.Quote(name))
	case !r.steps[i].IsTest():
		return i, input.Errorf("%s is an attack, and only an Advance, a charge or a psychic test can succeed or fail", input.Quote(name))
	}
	return i, nil
}

func (r *reader) readTest(s *Step, f yamlfile.Fields) {
	if name := f.Get("power"); name.Present() {
		if s.Kind != PsychicStep {
			name.Fail("only a psychic test casts a power")
		}
		s.cast(readPower(name))
	}
	s.need = readNeed(f.Get(string(s.Kind)), s.need, 0, 30)
	s.modifier = f.Get("modifier").Whole(0, -12, 12)
	s.reroll = f.Get("reroll").Bool(false)
	s.Worth = f.Get("worth").Number(0, -maxPoints, maxPoints)
	s.boon = readBoon(f.Get("grants").Fields(withEffects("against")...), s.boon)
	if mortals := readDice(f.Get("mortals"), nil, maxDamage); mortals != nil {
		s.mortals, s.peak = mortals, mortals
	}
	if s.Kind == PsychicStep && s.by != NoUnit && !r.units[s.by].has(farseer) {
		s.Caster, s.perils = s.by, mustDice(perilsWounds)
		if name := r.units[s.by].Name; strings.Contains(input.Fold(name), farseer) {
			r.warn("%s suffers Perils, since a name is only a label. Give it the keyword FARSEER to make it immune.", input.Quote(name))
		}
	}
	switch target := f.Get("target"); {
	case s.mortals != nil || s.boon != (boon{}):
		f.Need("target")
	case target.Present() && !f.Get("power").Present() && !f.Get("mortals").Present() && !f.Get("grants").Present() && s.Kind == PsychicStep:
		r.warn("The step %s does nothing to its target. A name is only a label: give it a power, grants or mortals.", input.Quote(s.Name))
	}
	if s.boon != (boon{}) {
		s.recipient = s.Target
	}
	if s.mortals == nil {
		s.Target = NoUnit
	} else if s.Target != NoUnit && s.Target == s.by {
		f.Get("target").Fail("a unit cannot inflict mortal wounds on itself")
	}
}

func readPower(n yamlfile.Node) power {
	names := make([]string, len(powers))
	for i, p := range powers {
		names[i] = p.name
	}
	if i := n.Choice(-1, "power", names); i >= 0 {
		return powers[i]
	}
	return power{}
}

func (s *Step) cast(p power) {
	s.need, s.boon = p.warpCharge, p.boon
	if p.mortals != "" {
		s.mortals, s.peak = mustDice(p.mortals), mustDice(p.peak)
	}
}

func (r *reader) readAttack(s *Step, step yamlfile.Fields) {
	step.Need("target")
	for _, key := range testKeys {
		if step.Get(key).Present() {
			step.Get(key).Fail("this key belongs to an Advance, a charge or a psychic test, not beside %s", s.Kind)
		}
	}
	n := step.Get(string(s.Kind))
	if !n.IsMap() {
		s.weapon = r.readArms(n, s.by)
		return
	}
	f := n.Fields(withEffects("profile", "attacks", "skill", "strength", "wounds_on", "ap", "damage", "shuriken", "sixes", "mortals")...)
	w := weapon{attacks: mustDice("0"), damage: mustDice("1")}
	switch {
	case f.Get("profile").Present():
		w = r.readArms(f.Get("profile"), s.by)
	case f.Get("attacks").Present() || !f.Get("mortals").Present():
		f.Need("attacks")
		f.Need("skill")
		f.Need("damage")
		if !f.Get("wounds_on").Present() {
			f.Need("strength")
		}
	}
	s.weapon = readWeapon(f, w)
	e := readEffect(f, effect{})
	s.setting = setting{effect{offence: e.offence}, effect{defence: e.defence}}
}

// readWeapon returns w with whatever the fields change.
func readWeapon(f yamlfile.Fields, w weapon) weapon {
	w.attacks = readDice(f.Get("attacks"), w.attacks, maxAttacks)
	if says(f.Get("skill"), "auto") {
		w.skill = 0
	} else {
		w.skill = readNeed(f.Get("skill"), w.skill, 1, 7)
	}
	w.strength = f.Get("strength").Whole(w.strength, 1, 100)
	w.woundsOn = readNeed(f.Get("wounds_on"), 0, 2, 6)
	w.ap = readAP(f.Get("ap"), w.ap)
	w.damage = readDice(f.Get("damage"), w.damage, maxDamage)
	w.mortals = readDice(f.Get("mortals"), nil, maxDamage)
	if f.Get("shuriken").Bool(w.sixAP != 0) {
		w.sixAP = shurikenAP
	} else {
		w.sixAP = 0
	}
	sixes := f.Get("sixes").Fields("hits", "ap", "mortals")
	w.sixHits = sixes.Get("hits").Whole(0, 0, maxExtraHits)
	w.sixAP += readAP(sixes.Get("ap"), 0)
	w.sixMortals = readDice(sixes.Get("mortals"), nil, maxDamage)
	return w
}

// readArms reads the name of a profile, and arms every model of the acting unit so.
func (r *reader) readArms(n yamlfile.Node, by int) weapon {
	return yamlfile.Read(n, weapon{}, func(name string) (weapon, error) {
		p, err := findProfile(name)
		if by != NoUnit {
			p.models = r.units[by].Models
		}
		a := p.arms
		switch {
		case err != nil:
			return weapon{}, err
		case a.attacks == 0:
			return weapon{}, input.Errorf("the profile %s has no attacks", input.Quote(p.name))
		case a.attacks*p.models > maxAttacks:
			return weapon{}, input.Errorf("%d attacks are past the limit of %d", a.attacks*p.models, maxAttacks)
		}
		w := weapon{attacks: mustDice(strconv.Itoa(a.attacks * p.models)), skill: a.skill, strength: a.strength, ap: a.ap, damage: mustDice(a.damage)}
		if a.shuriken {
			w.sixAP = shurikenAP
		}
		return w, nil
	})
}
