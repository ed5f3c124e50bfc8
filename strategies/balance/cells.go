package balance

import (
	"cmp"
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

// A Bound keeps the new numbers of some cells from Least to Most. Cells is as for a
// lock. A Least below 0 leaves the usual floor, which is 1.
type Bound struct {
	Cells       string
	Least, Most int
}

// ParseBound reads a bound such as "hits=2..4", "ork/count=0.." or "move=..6".
func ParseBound(text string) (Bound, error) {
	const open = 1000
	at := strings.LastIndex(text, "=")
	least, most, ok := strings.Cut(strings.ReplaceAll(text[at+1:], "…", ".."), "..")
	if at < 1 || !ok {
		return Bound{}, input.Errorf("expected a bound such as hits=2..4, not %s", input.Quote(text))
	}
	b := Bound{Cells: text[:at], Least: unbounded, Most: open}
	var err error
	if strings.TrimSpace(least) != "" {
		b.Least, err = input.Whole(least, 0, open)
	}
	if err == nil && strings.TrimSpace(most) != "" {
		b.Most, err = input.Whole(most, max(b.Least, 0), open)
	}
	if err != nil {
		return b, input.Errorf("the bound %s: %v", input.Quote(text), err)
	}
	return b, nil
}

const unbounded = -1

// A cell is a number in a roster that the search may change.
type cell struct {
	army, unit int
	stat       warpspawn.Stat
	rungs      []rung // the numbers that it may take, ascending
	origin, at int    // the rung that it started on, and is on
}

// A rung is a number that a cell may take.
type rung struct {
	n     int
	steps int // from the origin
	// effects is what a move here from the cell's present rung does to each of its
	// army's pairs, as far as it has been measured.
	effects []int64
	trials  uint64
}

// newCells lists the cells that are free to change.
func (b Balance) newCells(ranges []int) ([]*cell, error) {
	var cells []*cell
	var known []string
	for a, army := range b.Armies {
		for i, u := range army.Units {
			for _, stat := range warpspawn.Stats() {
				names := cellNames(army.Name, u.Name, stat)
				known = append(known, names...)
				selects := func(cells string) bool {
					return slices.ContainsFunc(names, func(name string) bool { return input.Fold(name) == input.Fold(cells) })
				}
				v, ok := u.Value(stat)
				if !ok || slices.ContainsFunc(b.Locks, selects) || u.Count == 0 && stat != warpspawn.CountStat {
					continue
				}
				least, most := b.limits(v, selects)
				c := &cell{army: a, unit: i, stat: stat}
				for far, steps := cmp.Or(b.MaxStep, usualMaxStep), 0; steps <= 2*far; steps++ {
					if n, ok := step(stat, v, steps-far, ranges); steps == far {
						c.origin, c.at, c.rungs = len(c.rungs), len(c.rungs), append(c.rungs, rung{n: v.N})
					} else if ok && least <= n && n <= most {
						c.rungs = append(c.rungs, rung{n: n, steps: max(steps-far, far-steps)})
					}
				}
				if len(c.rungs) > 1 {
					cells = append(cells, c)
				}
			}
		}
	}
	named := slices.Clone(b.Locks)
	for _, bound := range b.Bounds {
		named = append(named, bound.Cells)
	}
	for _, name := range named {
		if _, err := input.Choose("army, unit or stat", name, known); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

// cellNames are the ways to name a cell, alone or among others.
func cellNames(army, unit string, stat warpspawn.Stat) []string {
	s := string(stat)
	return []string{army, unit, s, army + "/" + unit, army + "/" + s, unit + "/" + s, army + "/" + unit + "/" + s}
}

// limits returns the least and most that a cell may become. Unless a bound says
// otherwise nothing falls to 0, so no card leaves the deck and no attack is lost.
func (b Balance) limits(v warpspawn.Value, selects func(cells string) bool) (least, most int) {
	least, most = unbounded, v.Most
	for _, bound := range b.Bounds {
		if selects(bound.Cells) {
			least, most = max(least, bound.Least), min(most, bound.Most)
		}
	}
	if least == unbounded {
		least = min(v.Least+1, 1)
	}
	return least, most
}
