package strands

import (
	"cmp"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/internal/yamlfile"
)

func (r *reader) readUnits(n yamlfile.Node) {
	for _, entry := range atMost(n, n.Entries(), maxUnits) {
		r.readUnit(entry)
	}
	// An aura may name units that come after its own.
	for i := range r.sheets {
		auras := r.sheets[i].fields.Get("auras")
		if auras.Present() {
			r.units[i].auras = nil
		}
		for _, item := range atMost(auras, auras.Items(), maxAuras) {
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
	r.units, r.sheets = append(r.units, u), append(r.sheets, s)
}

func (r *reader) readAura(n yamlfile.Node) aura {
	f := n.Fields(withEffects("keywords", "within", "against")...)
	a := aura{keywords: readKeywords(f.Get("keywords")), boon: readBoon(f, boon{})}
	if within := f.Get("within"); within.Present() {
		a.within = []int{}
		for _, name := range atMost(within, within.Items(), maxUnits) {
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

// unit returns the index of the unit that n names. A built-in profile will do,
// unless its name looks like a slip for one of the plan's own.
func (r *reader) unit(n yamlfile.Node) int {
	return yamlfile.Read(n, NoUnit, func(name string) (int, error) {
		var names, own []string
		for i, u := range r.units {
			if names = append(names, u.Name); r.sheets[i].key.Present() {
				own = append(own, u.Name)
			}
		}
		i, err := input.Choose("unit", name, names)
		if err == nil || input.Nearest(name, own) != "" {
			return i, err
		}
		p, unknown := findProfile(name)
		if unknown != nil {
			if near := input.Nearest(name, profileNames()); near != "" {
				return i, input.Errorf("unknown unit: %s; did you mean the built-in %s?", input.Quote(name), input.Quote(near))
			}
			return i, err
		}
		r.units, r.sheets = append(r.units, p.unit()), append(r.sheets, sheet{profile: &p})
		r.readCraftworld(len(r.units) - 1)
		return len(r.units) - 1, nil
	})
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
