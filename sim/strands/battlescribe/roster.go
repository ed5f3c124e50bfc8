// Package battlescribe turns a BattleScribe roster of Warhammer 40,000 (9th or
// 8th edition) into a plan for package strands.
//
// A roster says what an army has, not what it will do. So the plan is a first
// draft against stock targets, and lists what it could not model.
package battlescribe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/strands"
)

// A Roster is an army, and a plan for it.
type Roster struct {
	Name        string         `json:"name"`
	Game        string         `json:"game"`
	Points      float64        `json:"points"`
	Battle      strands.Battle `json:"battle"`
	Farseers    int            `json:"farseers"`
	Detachments []Detachment   `json:"detachments"`
	Units       []Unit         `json:"units"`
	// Warnings concern the whole army. Each unit lists what it leaves out.
	Warnings []string `json:"warnings"`
	// Plan is YAML that [strands.ParsePlan] reads.
	Plan string `json:"plan"`

	names names
}

// A Detachment is one force of a roster.
type Detachment struct {
	Name       string `json:"name"`
	Craftworld string `json:"craftworld,omitempty"`
	// Units are the labels of its units.
	Units []string `json:"units"`
}

const maxUnits = 100

// Import reads a .ros file, or a .rosz, which is one in a zip.
func Import(file string, data []byte) (Roster, error) {
	saved, err := decode(file, data)
	if err != nil {
		return Roster{}, err
	}
	r := Roster{Name: tidy(saved.Name), Game: tidy(saved.Game), Warnings: []string{}, names: names{}}
	place := input.Place{File: file}
	switch edition := warhammer().FindStringSubmatch(input.Fold(r.Game)); {
	case edition == nil:
		return Roster{}, place.Errorf("this roster is for %s; only Warhammer 40,000 9th and 8th Edition can be imported", input.Quote(cmp.Or(r.Game, "a game that it does not name")))
	case edition[1] == "8":
		r.warn("This roster is for 8th Edition. Its figures are kept as they are, and played by the rules of 9th.")
	}
	r.addForces(saved.Forces)
	switch {
	case len(r.Units) == 0:
		return Roster{}, place.Errorf("the roster has no unit with a profile")
	case len(r.Units) > maxUnits:
		return Roster{}, place.Errorf("%d units are past the limit of %d", len(r.Units), maxUnits)
	case !slices.ContainsFunc(r.Units, func(u Unit) bool { return u.Fate }):
		r.warn("No unit in this roster has Strands of Fate, so fate dice gain nothing. Remove \"fate: false\" from a unit to let it use them.")
	}
	r.chooseBattle()
	r.Plan = r.draft()
	return r, nil
}

var warhammer = pattern(`^warhammer 40(?:[,. ]?000|k):? \(?([89])(?:th(?: edition)?|e)\)?$`)

func (r *Roster) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); len(r.Warnings) < maxUnits && !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

func (r *Roster) addForces(forces []force) {
	for _, f := range forces {
		d := Detachment{Name: cmp.Or(tidy(f.Name), "Detachment")}
		var units []selection
		for _, s := range f.Selections {
			if r.Points += s.points(); s.hasUnitProfile() {
				units = append(units, s)
			} else {
				r.configure(&d, s)
			}
		}
		asuryani := d.Craftworld != "" || containsAny(f.Catalogue, "craftworld", "asuryani")
		for _, s := range units {
			u, ok := readUnit(s, asuryani)
			if !ok {
				r.warn("%s is left out, since its profile has no usable toughness, wounds or number of models.", input.Quote(u.Name))
				continue
			}
			u.Label, u.Detachment = r.names.unique(cmp.Or(tidy(s.CustomName), u.Name)), d.Name
			if u.has(anyCraftworld) {
				u.Craftworld = cmp.Or(u.Craftworld, d.Craftworld)
			}
			if u.has(farseer) && u.Fate {
				r.Farseers = min(r.Farseers+u.Models, strands.MaxFarseers)
			}
			r.Units, d.Units = append(r.Units, u), append(d.Units, u.Label)
		}
		if len(d.Units) > 0 {
			r.Detachments = append(r.Detachments, d)
		}
		r.addForces(f.Forces)
	}
}

// configure reads a selection that is no unit, for the battle size or a craftworld.
func (r *Roster) configure(d *Detachment, s selection) {
	if s.Type == "unit" || s.Type == "model" {
		r.warn("%s is left out, since it has no profile.", input.Quote(tidy(s.Name)))
		return
	}
	for choice := range s.all() {
		for _, battle := range []strands.Battle{strands.CombatPatrol, strands.Incursion, strands.StrikeForce, strands.Onslaught} {
			if containsAny(s.Name, "battle size") && containsAny(choice.Name, string(battle)) {
				r.Battle = battle
			}
		}
		if d.Craftworld == "" && !containsAny(s.Name, "stratagem", "relic", "treasure") {
			if d.Craftworld = craftworldIn(choice.Name); containsAny(choice.Name, "far flung", "custom craftworld") {
				d.Craftworld = "Far-Flung"
			}
			if d.Craftworld != "" {
				r.warn("The attribute of %s is not modelled. Add its effects to the units.", d.Craftworld)
			}
		}
	}
}

// craftworldIn returns the published craftworld that a text names, or "".
func craftworldIn(text string) string {
	for _, craftworld := range strands.Craftworlds() {
		if containsAny(text, craftworld) {
			return craftworld
		}
	}
	return ""
}

func (r *Roster) chooseBattle() {
	if r.Battle != "" {
		return
	}
	switch {
	case r.Points == 0, 1000 < r.Points && r.Points <= 2000:
		r.Battle = strands.StrikeForce
	case r.Points <= 500:
		r.Battle = strands.CombatPatrol
	case r.Points <= 1000:
		r.Battle = strands.Incursion
	default:
		r.Battle = strands.Onslaught
	}
	r.warn("The roster gives no battle size, so %s is a guess from its %g points.", r.Battle, r.Points)
}

func containsAny(text string, words ...string) bool {
	folded := input.Fold(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(folded, input.Fold(word)) })
}
