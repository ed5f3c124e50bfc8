package strands_test

// An oracle is the plain model of optimal spending: expectimax over the whole
// state of a round, with nothing forgotten.
type oracle struct {
	*plan
	known map[position]float64
}

// A position is a point at which a roll is about to be made.
type position struct {
	standing
	step          int // from 0
	begun         bool
	attacks, hits int
	roll          int // or toSave+1, against a 6
	spare         [3]bool
}

func (o oracle) value(hand [7]int) float64 { return o.from(position{standing: standing{hand: hand}}) }

func (o oracle) from(at position) float64 {
	if at.step == len(o.steps) {
		return 0
	}
	value, known := o.known[at]
	if !known {
		value = o.work(at)
		o.known[at] = value
	}
	return value
}

func (o oracle) nextStep(at position) float64 {
	return o.from(position{standing: at.standing, step: at.step + 1})
}

func (o oracle) work(at position) float64 {
	s := &o.steps[at.step]
	switch {
	case s.needs > 0 && at.passed>>s.needs&1 == 0:
		return o.nextStep(at)
	case s.isTest():
		return o.test(s, at)
	case !at.begun:
		return mean(s.attacks, func(n int) float64 {
			return o.from(position{standing: at.standing, step: at.step, begun: true, attacks: n, spare: [3]bool{true, true, true}})
		})
	case at.attacks == 0:
		return mean(s.mortals, func(n int) float64 { return o.harm(at, s.target, n, true, s.kind == "defend", o.nextStep) })
	case at.roll == toHit && s.skill == 0:
		return o.after(s, at, true, false)
	}
	r, kind := o.rolls(s, &at.standing)[at.roll], min(at.roll, toSave)
	known := map[[3]bool]float64{}
	settle := func(die int, spare bool) float64 {
		way, next := [3]bool{r.wins(die, r.modifier), die == 6, spare}, at
		if _, ok := known[way]; !ok {
			next.spare[kind] = spare
			known[way] = o.after(s, next, way[0], way[1])
		}
		return known[way]
	}
	value := mean(d6, func(die int) float64 {
		again, takesSpare := r.rerolls(die, at.spare[kind])
		if !again {
			return settle(die, at.spare[kind])
		}
		return mean(d6, func(die int) float64 { return settle(die, at.spare[kind] && !takesSpare) })
	})
	if face := o.face(s, kind); at.hand[face] > 0 {
		at.hand[face]--
		value = max(value, o.after(s, at, r.wins(6, r.modifier), true))
	}
	return value
}

// after is the value once a roll is made.
func (o oracle) after(s *step, at position, wins, six bool) float64 {
	nextHit := func(at position) float64 {
		if at.roll, at.hits = toWound, at.hits-1; at.hits <= 0 {
			at.roll, at.hits, at.attacks = toHit, 0, at.attacks-1
		}
		return o.from(at)
	}
	switch {
	case at.roll < toSave && !wins:
		return nextHit(at)
	case at.roll == toHit:
		if at.roll, at.hits = toWound, 1; six {
			at.hits += s.sixHits
		}
		return o.from(at)
	case at.roll == toWound:
		if at.roll = toSave; six {
			at.roll++
		}
		return o.from(at)
	}
	ours, rest := s.kind == "defend", nextHit
	if at.roll > toSave {
		rest = func(at position) float64 {
			return mean(s.sixMortals, func(n int) float64 { return o.harm(at, s.target, n, true, ours, nextHit) })
		}
	}
	if wins {
		return rest(at)
	}
	return mean(s.damage, func(n int) float64 {
		return o.harm(at, s.target, max(1, n-o.unit(s.target).reduction), false, ours, rest)
	})
}

func (o oracle) test(s *step, at position) float64 {
	type result struct {
		total  int
		perils bool
	}
	most := 1
	if o.twoFateDice && s.kind != "advance" {
		most = 2
	}
	face, best := o.face(s, 0), 0.0
	for fate := range min(most, at.hand[face]) + 1 {
		next, known := at, map[result]float64{}
		next.hand[face] -= fate
		var throw func(fate int, mayReroll bool) float64
		throw = func(fate int, mayReroll bool) float64 {
			return mean(d6, func(a int) float64 {
				return mean(d6, func(b int) float64 {
					total, perils := s.total(fate, a, b)
					if total < s.need && mayReroll && o.keepsSix {
						return throw(fate, false)
					} else if total < s.need && mayReroll {
						return throw(0, false)
					}
					if _, ok := known[result{total, perils}]; !ok {
						known[result{total, perils}] = o.afterTest(s, next, total, perils)
					}
					return known[result{total, perils}]
				})
			})
		}
		if value := throw(fate, s.reroll); fate == 0 || value > best {
			best = value
		}
	}
	return best
}

func (o oracle) afterTest(s *step, at position, total int, perils bool) float64 {
	rest := func(at position) float64 {
		if total < s.need {
			return o.nextStep(at)
		}
		if at.passed |= 1 << (at.step + 1); s.power != "Smite" {
			return s.worth + o.nextStep(at)
		}
		return s.worth + mean(smite(total), func(n int) float64 { return o.harm(at, s.target, n, true, false, o.nextStep) })
	}
	if perils && o.suffersPerils(s) {
		return mean(amount{1, 3, 0}, func(n int) float64 { return o.harm(at, s.by, n, true, true, rest) })
	}
	return rest(at)
}

// harm rolls feel-no-pain for each wound, and goes on with the rest.
func (o oracle) harm(at position, unit, wounds int, mortal, ours bool, rest func(position) float64) (value float64) {
	ignored := float64(7-o.feelNoPain(unit, &at.standing)) / 6
	chances := []float64{1}
	for range wounds {
		next := make([]float64, len(chances)+1)
		for felt, p := range chances {
			next[felt], next[felt+1] = next[felt]+p*ignored, p*(1-ignored)
		}
		chances = next
	}
	for felt, p := range chances {
		if next := at; p > 0 {
			points := o.wound(unit, felt, mortal, ours, &next.standing)
			value += p * (points + rest(next))
		}
	}
	return value
}

var d6 = amount{1, 6, 0}

func mean(a amount, value func(int) float64) (total float64) {
	if a.n == 0 {
		return value(a.plus)
	}
	for die := 1; die <= a.sides; die++ {
		total += mean(amount{a.n - 1, a.sides, a.plus + die}, value)
	}
	return total / float64(a.sides)
}
