package balance

import (
	"slices"

	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

// A Change is a new number in one cell of a roster.
type Change struct {
	Army string         `json:"army"`
	Unit string         `json:"unit"`
	Stat warpspawn.Stat `json:"stat"`
	// From and To are the cell's number, and Was and Now the cell as printed: 5 and 5x.
	From int    `json:"from"`
	To   int    `json:"to"`
	Was  string `json:"was"`
	Now  string `json:"now"`
}

func newChange(army warpspawn.Army, e edit) Change {
	u := army.Units[e.Unit]
	from, _ := u.Value(e.Stat)
	return Change{army.Name, u.Name, e.Stat, from.N, e.To, u.Cell(e.Stat), army.With(e.Unit, e.Stat, e.To).Units[e.Unit].Cell(e.Stat)}
}

// rangesInPlay lists, in order, the range of every attack that the decks or their tables have.
func rangesInPlay(decks []*warpspawn.Deck) []int {
	var ranges []int
	add := func(g warpspawn.Gear) {
		for _, a := range g.Attacks {
			ranges = append(ranges, a.Range)
		}
	}
	for _, deck := range decks {
		for _, p := range deck.Profiles {
			add(p.Gear)
		}
		for _, chart := range deck.Charts() {
			for _, system := range chart.Rows {
				add(system.Gear)
			}
		}
	}
	slices.Sort(ranges)
	return slices.Compact(ranges)
}

// step returns the number some steps above or below a stat's, if there is one.
// Range sets only the order of fire, so its steps are to the other ranges in play.
func step(stat warpspawn.Stat, v warpspawn.Value, steps int, ranges []int) (int, bool) {
	if stat != warpspawn.RangeStat {
		return v.N + steps, v.Least <= v.N+steps && v.N+steps <= v.Most
	}
	if at := slices.Index(ranges, v.N) + steps; 0 <= at && at < len(ranges) {
		return ranges[at], true
	}
	return 0, false
}

// fitsDeck reports whether an army can still be played with more cards, or fewer.
func fitsDeck(army warpspawn.Army, more int) bool {
	return warpspawn.HandSize <= army.Cards()+more && army.Cards()+more <= warpspawn.MaxCards
}
