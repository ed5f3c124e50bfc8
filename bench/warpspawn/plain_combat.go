package warpspawn

import (
	"slices"
	"strings"

	ws "github.com/oddsmith/oddsmith/sim/warpspawn"
)

// A shot is an attack with its dice counted, and then with its target.
type shot struct {
	ws.Attack
	close  bool
	target *unit
}

func (s *side) bonus() int { return min(s.count(ws.Command), 1) + 2*min(s.count(ws.Leader), 1) }

func (g game) ranged() {
	var ranges []int
	for _, s := range g.sides {
		for _, u := range s.line {
			for _, a := range u.gear.Attacks {
				ranges = append(ranges, a.Range)
			}
		}
	}
	slices.Sort(ranges)
	for _, reach := range slices.Backward(slices.Compact(ranges)) {
		g.volley(g.rangedShots(g.sides[0], reach), g.rangedShots(g.sides[1], reach))
	}
}

func (g game) rangedShots(s *side, reach int) (shots []shot) {
	bonus := s.bonus()
	for _, u := range s.line {
		for _, a := range u.gear.Attacks {
			if a.Range == reach {
				sh := shot{Attack: *a}
				sh.Dice += g.d6(a.D6) + bonus
				shots = append(shots, sh)
			}
		}
	}
	return shots
}

func (g game) closeShots(s *side) (shots []shot) {
	bonus := s.bonus()
	for _, u := range s.line {
		if dice := u.gear.Close + bonus; u.gear.Close != ws.None && dice > 0 {
			shots = append(shots, shot{Attack: ws.Attack{Dice: dice, Split: strings.HasSuffix(s.army.Units[u.Index].Close, "x")}, close: true})
		}
	}
	return shots
}

// volley has both sides aim, then roll, and reports whether there was anything to roll.
func (g game) volley(byA, byB []shot) bool {
	shots := append(aim(byA, g.sides[1].line), aim(byB, g.sides[0].line)...)
	for _, sh := range shots {
		hits := g.hits(sh)
		absorbed := min(hits, sh.target.shield)
		sh.target.shield, sh.target.hits = sh.target.shield-absorbed, sh.target.hits-(hits-absorbed)
	}
	for _, s := range g.sides {
		var living []*unit
		for _, u := range s.line {
			if u.hits > 0 {
				living = append(living, u)
			} else {
				s.discard = append(s.discard, u.Profile)
			}
		}
		s.line = living
	}
	return len(shots) > 0
}

func (g game) hits(sh shot) (hits int) {
	titan := sh.target.has(ws.Titan)
	switch {
	case sh.Destroy > 0 && g.d6(1) > sh.Destroy:
		return 0
	case sh.Destroy > 0 && titan:
		return g.d6(1)
	case sh.Destroy > 0:
		return sh.target.Hits + sh.target.shield
	case titan:
		sh.Dice += sh.VsTitans
	}
	for range sh.Dice {
		if g.d6(1) == 1 {
			hits++
		}
	}
	return hits
}

// aim sends each shot, or each half of a split one, where it removes the most threat.
func aim(shots []shot, enemies []*unit) (aimed []shot) {
	incoming := map[*unit]int{}
	for _, whole := range shots {
		parts := []shot{whole}
		if whole.Split && whole.Dice > 1 {
			parts = []shot{whole, whole}
			parts[0].Dice, parts[1].Dice = whole.Dice-whole.Dice/2, whole.Dice/2
		}
		for _, sh := range parts {
			best, added := -1.0, 0
			for _, u := range enemies {
				if !sh.close && !sh.Barrage && u.sheltered() {
					continue
				}
				if gain, dice := removes(sh, u, incoming[u]); gain >= best {
					sh.target, best, added = u, gain, dice
				}
			}
			if sh.target != nil {
				incoming[sh.target] += added
				aimed = append(aimed, sh)
			}
		}
	}
	return aimed
}

// removes returns the threat that a shot takes from a unit, and how many dice it counts as.
func removes(sh shot, u *unit, incoming int) (float64, int) {
	hits, threat, dice := u.hits+u.shield, float64(u.threat), sh.Dice
	switch titan := u.has(ws.Titan); {
	case sh.Destroy > 0 && !titan:
		return threat * (1 - harm(hits, incoming)) * float64(sh.Destroy) / 6, sh.Destroy * hits
	case sh.Destroy > 0:
		dice = 1 + 7*sh.Destroy/2
	case titan:
		dice += sh.VsTitans
	}
	return threat * (harm(hits, incoming+dice) - harm(hits, incoming)), dice
}
