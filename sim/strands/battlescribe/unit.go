package battlescribe

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
)

// A Unit is a top-level selection that has a profile. Where its models differ,
// it has the figures of the most numerous.
type Unit struct {
	Name string `json:"name"`
	// Label is its name in the plan, which no other unit has.
	Label      string `json:"label"`
	Detachment string `json:"detachment"`
	Craftworld string `json:"craftworld,omitempty"`
	Models     int    `json:"models"`
	Toughness  int    `json:"toughness"`
	Wounds     int    `json:"wounds"`
	// Save is 7 for none. Invulnerable and FeelNoPain are 0 for none.
	Save            int `json:"save"`
	Invulnerable    int `json:"invulnerable,omitempty"`
	FeelNoPain      int `json:"feel_no_pain,omitempty"`
	DamageReduction int `json:"damage_reduction,omitempty"`
	// Points are those of the whole unit.
	Points   float64  `json:"points"`
	Keywords []string `json:"keywords"`
	// Fate is whether it has Strands of Fate.
	Fate    bool     `json:"fate"`
	Weapons []Weapon `json:"weapons"`
	// Powers are the psychic powers that it knows and that plans can name.
	Powers []string `json:"powers,omitempty"`
	// Unmodelled is what the plan leaves out, or had to guess.
	Unmodelled []string `json:"unmodelled"`

	arsenal map[string]profile // every weapon within it, by folded name
	auras   []string           // as a plan spells them
	casts   int
}

// The limits on a unit. The first two are those of a plan.
const (
	maxModels = 200
	maxWounds = 1000
	maxListed = 40 // keywords, weapons or things left out
)

const (
	anyCraftworld = "<CRAFTWORLD>"
	farseer       = "FARSEER"
)

// readUnit reports false if the unit has no figures that a plan could use.
func readUnit(s selection, asuryani bool) (Unit, bool) {
	u := Unit{Name: cmp.Or(tidy(s.Name), "Unit"), Points: max(0, math.Round(s.points()*100)/100), Keywords: []string{}, Weapons: []Weapon{}, Unmodelled: []string{}}
	profiles := intact(s.profiles("Unit"))
	squads := slices.DeleteFunc(s.squads(), func(q squad) bool { return q.models == 0 })
	if len(profiles) == 0 || len(squads) == 0 || len(squads) > maxModels {
		return u, false
	}
	u.arsenal = map[string]profile{}
	for _, p := range s.profiles("Weapon") {
		u.arsenal[input.Fold(p.Name)] = p
	}
	alike := map[[3]string]int{}
	defence := func(q squad) [3]string {
		return [3]string{q.profile.get("T"), q.profile.get("W"), q.profile.get("Save", "Sv")}
	}
	for i := range squads {
		q := &squads[i]
		q.profile, q.weapons = undamaged(profileOf(*q, profiles[:min(len(profiles), maxListed)]), s), u.weaponsIn(q.selection, q.models)
		u.Models, alike[defence(*q)] = u.Models+q.models, alike[defence(*q)]+q.models
	}
	// A unit that is itself a squad comes last, and has had its weapons.
	if last := squads[len(squads)-1]; last.Name != s.Name || last.Type != s.Type || len(last.Selections) != len(s.Selections) {
		slices.SortStableFunc(squads, func(a, b squad) int { return b.models - a.models })
		u.shareOut(u.weaponsIn(s, u.Models), squads)
	}
	usual := defence(slices.MaxFunc(squads, func(a, b squad) int { return alike[defence(a)] - alike[defence(b)] }))
	u.Toughness, u.Wounds, u.Save = figure(usual[0], 100), figure(usual[1], maxWounds), cmp.Or(figure(usual[2], 7), 7)
	if len(alike) > 1 {
		u.leaveOut("the toughness, wounds or save of the models that differ from the rest")
	}
	if len(s.profiles("Unit")) > len(profiles) || len(s.profiles("Wound Track")) > 0 {
		u.leaveOut("its damaged profiles")
	}
	u.readKeywords(s, asuryani)
	u.readAbilities(s)
	u.readPowers(s)
	for _, q := range squads {
		u.arm(q)
	}
	return u, u.Toughness > 0 && u.Models <= maxModels && u.Models*u.Wounds <= maxWounds && u.Points <= 1e5
}

func (u *Unit) leaveOut(format string, args ...any) {
	switch what := fmt.Sprintf(format, args...); {
	case len(u.Unmodelled) > maxListed || slices.Contains(u.Unmodelled, what):
	case len(u.Unmodelled) == maxListed:
		u.Unmodelled = append(u.Unmodelled, "and more")
	default:
		u.Unmodelled = append(u.Unmodelled, what)
	}
}

func (u Unit) has(keyword string) bool { return slices.Contains(u.Keywords, keyword) }

func (u *Unit) addKeyword(keyword string) {
	if keyword != "" && !u.has(keyword) {
		u.Keywords = append(u.Keywords, keyword)
	}
}

func (u *Unit) readKeywords(s selection, asuryani bool) {
	for _, category := range s.Categories[:min(len(s.Categories), maxListed)] {
		keyword := strings.ToUpper(tidy(strings.ReplaceAll(strings.TrimPrefix(category.Name, "Faction:"), ",", " ")))
		if fixed := craftworldIn(keyword); input.Fold(fixed) != input.Fold(keyword) {
			u.addKeyword(keyword)
		} else if fixed != "" && u.Craftworld == "" {
			u.Craftworld = fixed
			u.addKeyword(strings.ToUpper(fixed))
		}
	}
	if containsAny(u.Name, "farseer", "eldrad") {
		u.addKeyword(farseer)
	}
	if containsAny(u.Name, "eldrad") && u.Craftworld == "" {
		u.Craftworld = "Ulthwé"
		u.addKeyword("ULTHWÉ")
	}
	// Catalogues often leave these keywords off a craftworld's units.
	u.Fate = u.has("ASURYANI") || u.has(anyCraftworld) || asuryani && !u.has("DRUKHARI") && !u.has("HARLEQUINS") && !u.has("ANHRATHE")
	if u.Fate && u.Craftworld == "" && !u.has("PHOENIX LORD") {
		u.addKeyword(anyCraftworld)
	}
}

// Abilities are prose. These find the few that a plan can hold, in folded text.
var (
	invulnerable = pattern(`([2-6])\+ invulnerable save|invulnerable save of ([2-6])\+`)
	feelNoPain   = pattern(`(?:would lose|loses) a wound.{0,40}?on an? ([2-6])\b`)
	lessDamage   = pattern(`subtract 1 from (?:the|that attack's) damage characteristic|reduce the damage .{0,40}by 1`)
	rerollAura   = pattern(`friendly (\S+(?: tan| hann)?) (core )?units?\b.*re ?roll (?:an? )?(hit|wound) rolls? of 1|re ?roll (hit|wound) rolls of 1 for friendly (\S+(?: tan| hann)?) (core )?units`)
	helpsOthers  = pattern(`\bfriendly\b|\bwithin\b`)
	conditional  = pattern(`\b(?:against|if|unless|while|until|once|phase|round|mortal|instead)\b`)
)

func (u *Unit) readAbilities(s selection) {
	for each := range s.all() {
		abilities := slices.Clone(each.Rules)
		for _, p := range each.own("Abilities") {
			abilities = append(abilities, rule{p.Name, p.get("Description")})
		}
		for _, a := range abilities {
			if containsAny(a.Name, "strands of fate") {
				u.Fate = true
			} else if !u.readAbility(tidy(a.Name), input.Fold(a.Text)) {
				u.leaveOut("%s", tidy(a.Name))
			}
		}
	}
}

// readAbility reports whether it understood the ability.
func (u *Unit) readAbility(name, text string) bool {
	if helpsOthers().MatchString(text) {
		return u.readAura(text)
	}
	if save := invulnerable().FindStringSubmatch(text); save != nil {
		need := figure(save[1]+save[2], 6)
		if u.Invulnerable = min(cmp.Or(u.Invulnerable, need), need); conditional().MatchString(text) {
			u.leaveOut("the conditions of %s, which is taken as a %d+ invulnerable save", name, need)
		}
		return true
	}
	if conditional().MatchString(text) {
		return false
	}
	if roll := feelNoPain().FindStringSubmatch(text); roll != nil {
		u.FeelNoPain = figure(roll[1], 6)
		return true
	}
	if lessDamage().MatchString(text) {
		u.DamageReduction = 1
		return true
	}
	return false
}

// readAura reads a re-roll of 1s for the units of a craftworld.
func (u *Unit) readAura(text string) bool {
	parts := rerollAura().FindStringSubmatch(text)
	if parts == nil || len(u.auras) == 4 {
		return false
	}
	craftworld, core, roll := parts[1]+parts[5], parts[2]+parts[6], parts[3]+parts[4]
	keywords := []string{strings.ToUpper(craftworldIn(craftworld))}
	if craftworld == input.Fold(anyCraftworld) {
		keywords[0] = anyCraftworld
	}
	if keywords[0] == "" {
		return false
	}
	if core != "" {
		keywords = append(keywords, "CORE")
	}
	u.auras = append(u.auras, fmt.Sprintf("{keywords: %s, reroll_%ss: ones}", list(keywords), roll))
	u.leaveOut("the range of its aura, which reaches every unit unless you add \"within\"")
	return true
}

func (u *Unit) readPowers(s selection) {
	known := []string{"Doom", "Guide", "Fortune", "Smite"}
	has := map[string]bool{}
	for _, p := range s.profiles("Psychic Power") {
		name := strings.TrimLeft(tidy(p.Name), "0123456789.) ")
		if i, err := input.Choose("power", name, known); err == nil {
			has[known[i]] = true
		} else {
			u.leaveOut("the power %s (warp charge %s)", name, tidy(p.get("Warp Charge")))
		}
	}
	u.Powers, u.casts = slices.DeleteFunc(known, func(name string) bool { return !has[name] }), 1
	for _, p := range s.profiles("Psyker") {
		u.casts = max(u.casts, figure(p.get("Cast"), 10))
	}
	if u.has(farseer) {
		u.casts = max(u.casts, 2)
	}
}
