package strands

import (
	"cmp"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/internal/yamlfile"
)

func (r *reader) readUnits(n yamlfile.Node) {
	for _, entry := range n.EntriesUpTo(maxUnits) {
		r.readUnit(entry)
	}
	// An aura may name units that come after its own.
	for i := range r.sheets {
		auras := r.sheets[i].fields.Get("auras")
		if auras.Present() {
			r.units[i].auras = nil
		}
		for _, item := range auras.ItemsUpTo(maxAuras) {
			a := r.readAura(item)
			r.units[i].auras = append(r.units[i].auras, a)
		}
		r.readCraftworld(i)
	}
}

func (r *reader) readUnit(entry yamlfile.Entry) {
	f := entry.Value.Fields(withEffects("profile", "models", "toughness", "wounds", "save", "points",
		"keywords", "craftworld", "auras", "against", "fate", "enemy")...)
	s, u := sheet{key: entry.Key, fields: f}, Unit{Models: 1, Wounds: 1, toughness: 1, save: noSave}
	if name := f.Get("profile"); name.Present() {
		p := yamlfile.Read(name, profiles[0], findProfile)
		s.profile, u = &p, p.unit()
	}
	u.Name = entry.Name
	u.Models = f.Get("models").Whole(u.Models, 1, maxModels)
	u.Wounds = f.Get("wounds").Whole(u.Wounds, 1, maxWounds)
	u.Points = f.Get("points").Number(u.Points, 0, maxPoints)
	u.toughness = f.Get("toughness").Whole(u.toughness, 1, 100)
	u.save = readSave(f.Get("save"), u.save)
	u.keywords = append(u.keywords, readKeywords(f.Get("keywords"))...)
	u.abilities = readBoon(f, u.abilities)
	u.lacksFate = !f.Get("fate").Bool(true)
	s.theirs = f.Get("enemy").Bool(false)
	if u.AllWounds() > maxWounds {
		entry.Key.Fail("%d wounds in one unit are past the limit of %d", u.AllWounds(), maxWounds)
	}
	r.addUnit(u, s)
}

func (r *reader) readAura(n yamlfile.Node) aura {
	f := n.Fields(withEffects("keywords", "within", "against")...)
	a := aura{keywords: readKeywords(f.Get("keywords")), boon: readBoon(f, boon{})}
	if within := f.Get("within"); within.Present() {
		a.within = []int{}
		for _, name := range within.ItemsUpTo(maxUnits) {
			a.within = append(a.within, r.unit(name))
		}
	}
	return a
}

// readCraftworld gives a unit the craftworld that its datasheet fixes, or the
// one that it chooses.
func (r *reader) readCraftworld(i int) {
	u, chosen := &r.units[i], r.sheets[i].fields.Get("craftworld")
	craftworld := readCraftworldName(chosen)
	for _, keyword := range u.keywords {
		fixed := published(keyword)
		if fixed != "" && craftworld != "" && fixed != craftworld {
			r.sheets[i].key.Fail("%s is %s by its keywords, and cannot also be %s", input.Quote(u.Name), fixed, input.Quote(craftworld))
		}
		craftworld = cmp.Or(fixed, craftworld)
	}
	if craftworld != "" {
		u.join(craftworld)
	}
}

func readCraftworldName(n yamlfile.Node) string {
	name := n.Text("")
	return cmp.Or(published(name), name)
}

// unit returns the index of the unit that n names.
func (r *reader) unit(n yamlfile.Node) int { return yamlfile.Read(n, NoUnit, r.findUnit) }

// findUnit takes a built-in profile for a unit, unless its name looks like a slip
// for one of the plan's own.
func (r *reader) findUnit(name string) (int, error) {
	if i, known := r.named[input.Fold(name)]; known {
		return i, nil
	}
	const mostSuggestions = 100 // each looks at every unit
	if r.misses++; r.misses > mostSuggestions {
		return input.Choose("unit", name, nil)
	}
	var own []string
	for i, s := range r.sheets {
		if s.key.Present() {
			own = append(own, r.units[i].Name)
		}
	}
	if builtIn := input.Nearest(name, profileNames()); builtIn == "" || input.Nearest(name, own) != "" {
		return input.Choose("unit", name, own)
	} else if !input.Same(builtIn, name) {
		return NoUnit, input.Errorf("unknown unit: %s; did you mean the built-in %s?", input.Quote(name), input.Quote(builtIn))
	}
	p, err := findProfile(name)
	i := r.addUnit(p.unit(), sheet{profile: &p})
	r.readCraftworld(i)
	return i, err
}

func (r *reader) addUnit(u Unit, s sheet) int {
	i := len(r.units)
	r.units, r.sheets, r.named[input.Fold(u.Name)] = append(r.units, u), append(r.sheets, s), i
	return i
}

// needProfile checks that a unit which can be harmed has all its figures.
func (r *reader) needProfile(unit int) {
	if unit == NoUnit || r.sheets[unit].profile != nil {
		return
	}
	for _, key := range []string{"toughness", "wounds", "save", "points"} {
		r.sheets[unit].fields.Need(key)
	}
	r.sheets[unit].profile = &profile{} // so that each fault is told once
}
