package dice

import (
	"slices"

	"github.com/oddsmith/oddsmith/sim/rng"
)

// A pool is some like dice with their modifiers.
type pool struct {
	count, sides int
	reroll       span // the faces that are rolled again, once
	explodes     bool
	depth        int // the most extra rolls of one die
	keep         int
	lowest       bool // keep the lowest, not the highest
	counts       bool // a die scores 1 if it is within target, and not its value
	target       span
	plain        bool // it has no modifiers
}

// top is the most that one die can show.
func (p *pool) top() int { return p.sides * (p.depth + 1) }

func (p *pool) score(die int) int {
	switch {
	case !p.counts:
		return die
	case p.target.has(die):
		return 1
	}
	return 0
}

// scores spans what one die can score.
func (p *pool) scores() span {
	hits := span{max(p.target.lo, 1), min(p.target.hi, p.top())}
	switch {
	case !p.counts:
		return span{1, p.top()}
	case hits.size() == p.top():
		return span{1, 1}
	case hits.size() == 0, hits.size() == 1 && hits.lo%p.sides == 0 && hits.lo < p.top():
		return span{0, 0} // a die that explodes never rests on its top face
	}
	return span{0, 1}
}

func (p *pool) results() span {
	one := p.scores()
	return span{p.keep * one.lo, p.keep * one.hi}
}

func (p *pool) roll(s *rng.Stream) (total int) {
	switch {
	case p.plain:
		for range p.count {
			total += s.Die(p.sides)
		}
		return total
	case p.keep == p.count:
		for range p.count {
			total += p.score(p.rollDie(s))
		}
		return total
	case p.count <= 16: // clearing room for a thousand would cost more than the dice
		return p.rollAndKeep(s, make([]int, 0, 16))
	}
	return p.rollAndKeep(s, make([]int, 0, maxChosen))
}

func (p *pool) rollAndKeep(s *rng.Stream, dice []int) (total int) {
	for range p.count {
		dice = append(dice, p.rollDie(s))
	}
	slices.Sort(dice)
	if !p.lowest {
		dice = dice[p.count-p.keep:]
	}
	for _, die := range dice[:p.keep] {
		total += p.score(die)
	}
	return total
}

func (p *pool) rollDie(s *rng.Stream) (total int) {
	for extra := 0; ; extra++ {
		face := s.Die(p.sides)
		if p.reroll.has(face) {
			face = s.Die(p.sides)
		}
		if total += face; extra == p.depth || face < p.sides {
			return total
		}
	}
}

// faceChance is the chance that one roll ends on a face, after any re-roll.
func (p *pool) faceChance(face int) float64 {
	ways := p.reroll.size()
	if !p.reroll.has(face) {
		ways += p.sides
	}
	return float64(ways) / (float64(p.sides) * float64(p.sides))
}

// die is the distribution of what one die shows.
func (p *pool) die() Distribution {
	d := Distribution{Min: 1, P: make([]float64, p.top())}
	reached := 1.0
	for extra := range p.depth + 1 {
		faces := d.P[extra*p.sides:][:p.sides]
		for i := range faces {
			faces[i] = reached * p.faceChance(i+1)
		}
		if extra < p.depth {
			reached, faces[p.sides-1] = faces[p.sides-1], 0
		}
	}
	return d
}

func (p *pool) distribution() Distribution {
	if p.keep < p.count {
		return p.kept()
	}
	one := p.die()
	if p.counts {
		scored := Distribution{P: make([]float64, 2)}
		for die, chance := range one.All() {
			scored.P[p.score(die)] += chance
		}
		one = scored
	}
	total, adder := certain(0), adder{}
	for range p.count {
		total = adder.add(total, one)
	}
	return total
}

// stepsToAdd is the work of adding one die to each entry of a distribution.
func (p *pool) stepsToAdd() int64 {
	runs := p.depth + 1
	if p.reroll.size() > 0 {
		runs *= 3
	}
	return int64(min(p.scores().size(), runs*longRun))
}

// work is about how many steps the pool's distribution takes.
func (p *pool) work() int64 {
	n, k := float64(p.count), float64(p.keep)
	faces, width := float64(p.top()), float64(p.scores().size()-1)
	steps := n * (n + 1) / 2 * width * float64(p.stepsToAdd())
	if p.keep < p.count {
		steps = faces * (n*(k+1) + (k*k*k-k)*width/6)
	}
	return int64(min(steps+passSteps*faces, 2*maxWork))
}
