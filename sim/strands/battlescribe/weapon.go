package battlescribe

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
)

// A Weapon is all of a unit's attacks with one weapon and one skill.
type Weapon struct {
	Name  string `json:"name"`
	Melee bool   `json:"melee"`
	Count int    `json:"count"`
	// Attacks are those of all Count weapons together.
	Attacks string `json:"attacks"`
	// Skill is 0 if it always hits, and Strength 0 if it has WoundsOn.
	Skill    int    `json:"skill"`
	Strength int    `json:"strength"`
	WoundsOn int    `json:"wounds_on,omitempty"`
	AP       int    `json:"ap"`
	Damage   string `json:"damage"`

	attacks, damage amount
	abilities       string // more keys of an attack, as a plan spells them
}

const maxAttacks = 500

// An amount is dice of one kind plus a number.
type amount struct{ dice, sides, plus int }

var amountForm = pattern(`^(?:(\d{0,2})d([36])(?:\+(\d\d?))?|(\d\d?))$`)

// readAmount gives the zero amount for what it cannot read.
func readAmount(text string) amount {
	parts := amountForm().FindStringSubmatch(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if parts == nil {
		return amount{}
	}
	a := amount{sides: figure(parts[2], 6), plus: figure(parts[3]+parts[4], 99)}
	if a.sides > 0 {
		a.dice = figure(cmp.Or(parts[1], "1"), 99)
	}
	return a
}

func (a amount) times(n int) amount { return amount{a.dice * n, a.sides, a.plus * n} }
func (a amount) most() int          { return a.dice*a.sides + a.plus }
func (a amount) twiceMean() int     { return a.dice*(a.sides+1) + 2*a.plus }

func (a amount) String() string {
	if a.dice == 0 {
		return strconv.Itoa(a.plus)
	}
	text := fmt.Sprint("D", a.sides)
	if a.dice > 1 {
		text = strconv.Itoa(a.dice) + text
	}
	if a.plus > 0 {
		text += fmt.Sprint("+", a.plus)
	}
	return text
}

// punch is a rough measure of how much a weapon does, to choose between them.
func (w Weapon) punch() int {
	return w.attacks.twiceMean() * w.damage.twiceMean() * cmp.Or(w.Strength, 4) * (3 - w.AP)
}

func isMelee(p profile) bool { return isType(p, "melee") || containsAny(p.get("Range"), "melee") }

func isType(p profile, types ...string) bool { return containsAny(p.get("Type"), types...) }

var bareHands = profile{Name: "Close combat weapon", Characteristics: []named{
	{Name: "Type", Text: "Melee"}, {Name: "S", Text: "User"}, {Name: "AP", Text: "0"}, {Name: "D", Text: "1"},
}}

// arm adds what a squad would use in one round: its guns, or else its pistols,
// and its best melee weapon.
func (u *Unit) arm(q squad) {
	hasGun := slices.ContainsFunc(q.weapons, func(c carried) bool { return !isMelee(c.profile) && !isType(c.profile, "pistol", "grenade") })
	var melee []Weapon
	for _, c := range q.weapons {
		if c.count == 0 {
			continue
		}
		if isType(c.profile, "grenade") || isType(c.profile, "pistol") && hasGun {
			u.leaveOut("%s (not fired)", tidy(c.Name))
		} else if w, ok := u.readWeapon(c, q.profile); !ok {
			u.leaveOut("%s (its profile is not plain figures)", tidy(c.Name))
		} else if w.Melee {
			melee = append(melee, w)
		} else {
			u.addWeapon(w, w.Count)
		}
	}
	slices.SortStableFunc(melee, func(a, b Weapon) int { return b.punch() - a.punch() })
	if bare, ok := u.readWeapon(carried{bareHands, q.models}, q.profile); ok {
		melee = append(melee, bare)
	}
	unarmed := q.models
	for i, w := range melee {
		if fighters := min(unarmed, w.Count); fighters > 0 {
			u.addWeapon(w, fighters)
			unarmed -= fighters
		} else if w.Name != bareHands.Name && w.Name != melee[max(i-1, 0)].Name {
			u.leaveOut("%s (it fights with another weapon)", w.Name)
		}
	}
}

// addWeapon adds count of a weapon, to those that are the same if there are any.
func (u *Unit) addWeapon(w Weapon, count int) {
	w.Count, w.attacks = count, w.attacks.times(count)
	if w.attacks.most() > maxAttacks || len(u.Weapons) == maxListed {
		u.leaveOut("%s (too many attacks)", w.Name)
		return
	}
	for i, other := range u.Weapons {
		sum := amount{w.attacks.dice + other.attacks.dice, w.attacks.sides, w.attacks.plus + other.attacks.plus}
		joined := w
		joined.Name, joined.Count, joined.Attacks, joined.attacks = other.Name, other.Count, other.Attacks, other.attacks
		if joined == other && strings.EqualFold(w.Name, other.Name) && w.attacks.sides == other.attacks.sides && sum.most() <= maxAttacks {
			u.Weapons[i].Count, u.Weapons[i].attacks, u.Weapons[i].Attacks = other.Count+count, sum, sum.String()
			return
		}
	}
	w.Attacks = w.attacks.String()
	u.Weapons = append(u.Weapons, w)
}

// readWeapon returns a weapon with the attacks of just one.
func (u *Unit) readWeapon(c carried, bearer profile) (Weapon, bool) {
	w := Weapon{Name: cmp.Or(tidy(c.Name), "Weapon"), Melee: isMelee(c.profile), Count: c.count, damage: readAmount(c.get("D"))}
	if w.Melee {
		w.attacks, w.Skill = readAmount(bearer.get("A")), figure(bearer.get("WS"), 7)
	} else {
		// The shots are the last word of the type: "Heavy 2D6".
		kind := strings.ReplaceAll(strings.ReplaceAll(c.get("Type"), " +", "+"), "+ ", "+")
		w.attacks, w.Skill = readAmount(kind[strings.LastIndex(kind, " ")+1:]), figure(bearer.get("BS"), 7)
	}
	w.Damage, w.Strength = w.damage.String(), strength(c.get("S"), figure(bearer.get("S"), 100))
	ap, err := input.Whole(cmp.Or(strings.TrimRight(c.get("AP"), "-"), "0"), -10, 0)
	w.AP = ap
	text := input.Fold(strings.ReplaceAll(c.get("Abilities"), "-", "minus"))
	hits := w.Skill > 0 || alwaysHits().MatchString(text)
	if understood := w.readAbilities(text); !understood && strings.Trim(text, "minus. ") != "" {
		u.leaveOut("the ability of %s", w.Name)
	} else if understood && strings.Contains(text, ". ") {
		u.leaveOut("part of the ability of %s", w.Name)
	}
	if isType(c.profile, "rapid fire") {
		u.leaveOut("the extra shots of %s at half range", w.Name)
	}
	return w, err == nil && hits && w.attacks.most() > 0 && 0 < w.damage.most() && w.damage.most() <= 100 && w.Strength+w.WoundsOn > 0
}

// strength reads 8, User, +1 or x2, and gives 0 for anything else.
func strength(text string, user int) int {
	text = strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(text, " ", "")), "user")
	n := figure(strings.TrimLeft(text, "+-x×*"), 100)
	switch {
	case text == "":
		return user
	case n == 0 || '0' <= text[0] && text[0] <= '9':
		return n
	case user == 0:
		return 0
	case text[0] == '+':
		return min(user+n, 100)
	case text[0] == '-':
		return max(user-n, 1)
	}
	return min(user*n, 100)
}

// These find the weapon abilities that a plan can hold, in folded text with
// "minus" for each hyphen.
var (
	alwaysHits   = pattern(`automatically hits|hits automatically`)
	alwaysWounds = pattern(`always wounds on (?:a roll of |an? )?([2-6])\+|wound roll of ([2-6])\+ is always successful`)
	poisoned     = pattern(`poisoned weapon(?: \(([2-6])\+\))?`)
	sixAP        = pattern(`wound roll of 6.{0,50}ap of minus(\d)`)
	sixMortals   = pattern(`wound roll of 6.{0,60}? (a|1|d3) mortal wounds?.{0,30} in addition`)
	unwieldy     = pattern(`subtract 1 from (?:the|that attack's) hit roll`)
)

// readAbilities reports whether it understood any.
func (w *Weapon) readAbilities(text string) bool {
	before := *w
	if alwaysHits().MatchString(text) {
		w.Skill = 0
	}
	if parts := alwaysWounds().FindStringSubmatch(text); parts != nil {
		w.Strength, w.WoundsOn = 0, figure(parts[1]+parts[2], 6)
	} else if parts := poisoned().FindStringSubmatch(text); parts != nil && w.Strength == 0 {
		// Poison does less to vehicles, so such weapons are only given infantry to shoot.
		w.WoundsOn = cmp.Or(figure(parts[1], 6), 4)
	}
	if parts := sixAP().FindStringSubmatch(text); parts != nil {
		w.abilities += fmt.Sprintf(", sixes: {ap: %d}", min(0, -figure(parts[1], 9)-w.AP))
	} else if parts := sixMortals().FindStringSubmatch(text); parts != nil {
		w.abilities += fmt.Sprintf(", sixes: {mortals: %s}", strings.NewReplacer("a", "1", "d", "D").Replace(parts[1]))
	} else if strings.Contains(text, "shuriken") {
		w.abilities += ", shuriken: true"
	}
	if unwieldy().MatchString(text) && !conditional().MatchString(text) {
		w.abilities += ", hit_modifier: -1"
	}
	return *w != before
}

// spell writes the weapon as a plan's attack.
func (w Weapon) spell() string {
	skill, wound := fmt.Sprint(w.Skill, "+"), fmt.Sprint("strength: ", w.Strength)
	if w.Skill == 0 {
		skill = "auto"
	}
	if w.WoundsOn > 0 {
		wound = fmt.Sprint("wounds_on: ", w.WoundsOn, "+")
	}
	return fmt.Sprintf("{attacks: %s, skill: %s, %s, ap: %d, damage: %s%s}", w.Attacks, skill, wound, w.AP, w.Damage, w.abilities)
}
