package battlescribe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
)

// A squad is some of a unit's models that were picked together, and so share a
// profile and weapons.
type squad struct {
	selection
	models  int
	profile profile
	weapons []carried
}

// A carried is how many of one weapon a squad has between its models.
type carried struct {
	profile
	count int
}

// intact drops the profiles of damaged brackets, which have no wounds.
func intact(profiles []profile) []profile {
	return slices.DeleteFunc(profiles, func(p profile) bool { return figure(p.get("W"), maxWounds) == 0 })
}

func (s selection) hasUnitProfile() bool { return len(s.profiles("Unit")) > 0 }

// squads finds the models in a selection. Catalogues differ on what they call a
// model: it may be the unit itself, or an upgrade that has a profile.
func (s selection) squads() []squad {
	var found []squad
	for _, child := range s.Selections {
		found = append(found, child.squads()...)
	}
	hasProfile := len(intact(s.own("Unit"))) > 0
	if s.Type == "model" {
		found = slices.DeleteFunc(found, func(q squad) bool { return q.Type != "model" })
		// A model with a profile of its own may bring others, such as drones.
		if len(found) == 0 || hasProfile && len(intact(found[0].profiles("Unit"))) > 0 {
			return append(found, squad{selection: s, models: s.count()})
		}
	}
	if len(found) == 0 && hasProfile {
		return []squad{{selection: s, models: s.count()}}
	}
	return found
}

// profileOf returns the profile within a squad, or else the unit's that best fits its name.
func profileOf(q squad, ofUnit []profile) profile {
	if own := append(intact(q.own("Unit")), intact(q.profiles("Unit"))...); len(own) > 0 {
		return own[0]
	}
	name := input.Fold(q.Name)
	fit := func(p profile) int {
		if strings.Contains(name, input.Fold(p.Name)) {
			return len(p.Name)
		}
		return -len(p.Name) // leaders have the longer names
	}
	return slices.MaxFunc(ofUnit, func(a, b profile) int { return cmp.Compare(fit(a), fit(b)) })
}

// undamaged fills in the characteristics marked * from the top row of a damage table.
func undamaged(p profile, unit selection) profile {
	var top profile
	most := 0
	for s := range unit.all() {
		for _, row := range s.Profiles {
			least, _, _ := strings.Cut(row.get("Remaining W"), "-")
			if wounds := figure(strings.TrimSpace(least), maxWounds); wounds > most {
				top, most = row, wounds
			}
		}
	}
	p.Characteristics = slices.Clone(p.Characteristics)
	starred := 0
	for i, c := range p.Characteristics {
		if c.value() == "*" && starred < 10 {
			starred++
			p.Characteristics[i] = named{Name: c.Name, Text: top.get(c.Name, fmt.Sprint("Characteristic ", starred))}
		}
	}
	return p
}

// weaponsIn returns the weapons in a selection, short of any squads within it.
// A weapon's number already counts all the models. One with no selection of its
// own goes to each of them.
func (u *Unit) weaponsIn(s selection, models int) []carried {
	var found []carried
	for _, p := range s.own("Weapon") {
		found = append(found, carried{p, models})
	}
	for _, child := range s.Selections {
		if child.Type != "model" && (s.Type == "model" || len(child.squads()) == 0) {
			found = append(found, u.weaponsPicked(child)...)
		}
	}
	return found
}

func (u *Unit) weaponsPicked(s selection) []carried {
	var found []carried
	count, modes := s.count(), map[bool]bool{}
	if name := input.Fold(s.Name); strings.HasPrefix(name, "two ") || strings.HasPrefix(name, "2x ") {
		count *= 2
	}
	profiles := s.own("Weapon")
	// A roster may give a weapon's profile only where the unit first picks it.
	if p, known := u.arsenal[input.Fold(s.Name)]; known && len(profiles)+len(s.Selections) == 0 {
		profiles = []profile{p}
	}
	for _, p := range profiles {
		// Several profiles of one kind are a choice, so we take the first.
		if melee := isMelee(p); !modes[melee] || isType(p, "grenade") {
			found, modes[melee] = append(found, carried{p, count}), true
		} else {
			u.leaveOut("%s (another profile of %s)", tidy(p.Name), tidy(s.Name))
		}
	}
	for _, child := range s.Selections {
		found = append(found, u.weaponsPicked(child)...)
	}
	return found
}

// shareOut gives the squads the weapons that were picked for the whole unit.
func (u *Unit) shareOut(weapons []carried, squads []squad) {
	isGun := func(w carried) bool { return !isMelee(w.profile) && !isType(w.profile, "pistol", "grenade") }
	guns := slices.DeleteFunc(slices.Clone(weapons), func(w carried) bool { return !isGun(w) })
	armed := slices.ContainsFunc(squads, func(q squad) bool { return slices.ContainsFunc(q.weapons, isGun) })
	for _, w := range weapons {
		// Some catalogues pick a whole unit's gun once.
		if isGun(w) && len(guns) == 1 && !armed && w.count == 1 && u.Models > 1 {
			w.count = u.Models
			u.leaveOut("who carries %s: it is picked once, and taken to arm all %d models", tidy(w.Name), u.Models)
		}
		for i := 0; i < len(squads) && w.count > 0; i++ {
			share := carried{w.profile, min(w.count, squads[i].models)}
			if i == len(squads)-1 {
				share.count = w.count
			}
			squads[i].weapons, w.count = append(squads[i].weapons, share), w.count-share.count
		}
	}
}
