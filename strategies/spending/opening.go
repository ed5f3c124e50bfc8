package spending

import "github.com/oddsmith/oddsmith/sim/destiny"

// An opening is one way that a fight's dice can fall, as far as bidding can tell.
type opening struct {
	lead   int
	gap    [2]int
	chance float64
}

// A fightRoll is every opening of a fight between two sides.
type fightRoll struct {
	openings []opening
	level    destiny.Side
}

func newFightRoll(heroes [2]destiny.Hero) fightRoll {
	a, b := heroes[sideA], heroes[sideB]
	var roll fightRoll
	seen := map[opening]int{}
	theirs := highestDice(b)
	for _, x := range highestDice(a) {
		for _, y := range theirs {
			start := destiny.NewBidding(destiny.Standing{}, [2]int{x.hero, y.hero}, [2]int{x.allies, y.allies}, [2]int{a.Fight, b.Fight}, sideA)
			o := opening{lead: start.Lead, gap: start.Gap}
			if _, ok := seen[o]; !ok {
				seen[o], roll.openings = len(roll.openings), append(roll.openings, o)
			}
			roll.openings[seen[o]].chance += float64(x.chance * y.chance)
			roll.level = start.Level
		}
	}
	return roll
}

func (r fightRoll) bidding(o opening, standing destiny.Standing, priority destiny.Side) destiny.Bidding {
	return destiny.Bidding{Standing: standing, Lead: o.lead, Gap: o.gap, Level: r.level, Turn: priority}
}

// A highest is the best die of a Hero and of its allies, 0 if it has none.
type highest struct {
	hero, allies int
	chance       float64
}

func highestDice(h destiny.Hero) (all []highest) {
	for hero, p := range highestOf(h.Attacks) {
		for allies, q := range highestOf(h.Allies) {
			if p > 0 && q > 0 {
				all = append(all, highest{hero, allies, p * q})
			}
		}
	}
	return all
}

// highestOf gives the chance that the highest of n dice is each face.
func highestOf(n int) (chances [7]float64) {
	below := 0.0
	for face := range chances {
		atMost := 1.0
		for range n {
			atMost = atMost * float64(face) / 6
		}
		chances[face], below = atMost-below, atMost
	}
	return chances
}

func floorOf(heroes [2]destiny.Hero, points [2]int) floor {
	return newFloor(points, [2]bool{heroes[sideA].Allies > 0, heroes[sideB].Allies > 0})
}
