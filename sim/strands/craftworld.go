package strands

import (
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
)

// The keywords that the rules read, folded.
const (
	anyCraftworld = "<craftworld>"
	farseer       = "farseer"
)

// Craftworlds lists the published craftworlds, and Ynnari, which counts as one.
// A plan may also name one of its player's own.
func Craftworlds() []string {
	return []string{"Alaitoc", "Altansar", "Biel-Tan", "Iyanden", "Saim-Hann", "Ulthwé", "Ynnari"}
}

// published returns the usual spelling of a craftworld, or "" if it is no published one.
func published(name string) string {
	for _, craftworld := range Craftworlds() {
		if input.Same(craftworld, name) {
			return craftworld
		}
	}
	return ""
}

// An aura gives its boon to friendly units that have all its keywords.
type aura struct {
	keywords []string
	within   []int // the units in range; nil for all
	boon
}

// join gives the unit its craftworld, which replaces <CRAFTWORLD> everywhere on
// its datasheet, abilities included.
func (u *Unit) join(craftworld string) {
	u.Craftworld = craftworld
	keyword := input.Fold(craftworld)
	replace := func(keywords []string) {
		for i := range keywords {
			if keywords[i] == anyCraftworld {
				keywords[i] = keyword
			}
		}
	}
	if replace(u.keywords); !u.has(keyword) {
		u.keywords = append(u.keywords, keyword)
	}
	for _, a := range u.auras {
		replace(a.keywords)
	}
}

func (u Unit) has(keywords ...string) bool {
	return !slices.ContainsFunc(keywords, func(keyword string) bool { return !slices.Contains(u.keywords, keyword) })
}

// boonsOn returns a unit's own abilities and the auras that reach it. The same
// aura from two units counts once.
func boonsOn(units []Unit, i int) []boon {
	var reaching []boon
	for _, source := range units {
		for _, a := range source.auras {
			inRange := a.within == nil || slices.Contains(a.within, i)
			if inRange && source.enemy == units[i].enemy && units[i].has(a.keywords...) && !slices.Contains(reaching, a.boon) {
				reaching = append(reaching, a.boon)
			}
		}
	}
	return append(reaching, units[i].abilities)
}
