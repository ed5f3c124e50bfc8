package strands_test

import "math/rand/v2"

// A player is the plain model of a played round. It rolls each die when the
// rules call for it, and spends each fate die at the first chance.
type player struct {
	*plan
	*rand.Rand
	standing
	spare [3]bool
}

func (p *player) d6() int { return p.IntN(6) + 1 }

func (p *player) sum(a amount) int {
	total := a.plus
	for range a.n {
		total += p.IntN(a.sides) + 1
	}
	return total
}

// keepHighest rolls the fate dice and keeps the highest.
func (p *player) keepHighest(rolled, retained int) (hand [7]int) {
	for range rolled {
		hand[p.d6()]++
	}
	for face := 1; rolled > retained; {
		if hand[face] == 0 {
			face++
			continue
		}
		hand[face]--
		rolled--
	}
	return hand
}

func (p *player) play(hand [7]int) (points float64) {
	p.standing = standing{hand: hand}
	for i := range p.steps {
		s := &p.steps[i]
		if s.needs > 0 && p.passed>>s.needs&1 == 0 {
			continue
		}
		if s.isTest() {
			points += p.test(i+1, s)
		} else {
			points += p.volley(s)
		}
	}
	return points
}

func (p *player) spend(face int) bool {
	if p.hand[face] == 0 {
		return false
	}
	p.hand[face]--
	return true
}

func (p *player) test(n int, s *step) (points float64) {
	fate := 0
	// A die is no help to a test that is already certain, or hopeless.
	least, _ := s.total(0, 1, 1)
	most, _ := s.total(0, 6, 6)
	if most >= s.need && (least < s.need || s.power == "Smite" && most >= 11) && p.spend(p.face(s, 0)) {
		fate = 1
	}
	total, perils := s.total(fate, p.d6(), p.d6())
	if total < s.need && s.reroll {
		if !p.keepsSix {
			fate = 0
		}
		total, perils = s.total(fate, p.d6(), p.d6())
	}
	if perils && p.suffersPerils(s) {
		points += p.harm(s.by, p.feelNoPain(s.by, &p.standing), p.sum(amount{1, 3, 0}), true, true)
	}
	if total < s.need {
		return points
	}
	if p.passed |= 1 << n; s.power == "Smite" {
		points += p.harm(s.target, p.feelNoPain(s.target, &p.standing), p.sum(smite(total)), true, false)
	}
	return points + s.worth
}

func (p *player) harm(unit, feelNoPain, wounds int, mortal, ours bool) float64 {
	felt := wounds
	if feelNoPain < 7 {
		for range wounds {
			if p.d6() >= feelNoPain {
				felt--
			}
		}
	}
	return p.wound(unit, felt, mortal, ours, &p.standing)
}

func (p *player) roll(s *step, kind int, r roll) (wins, six bool) {
	if r.wins(6, r.modifier) && p.spend(p.face(s, kind)) {
		return true, true
	}
	die := p.d6()
	if again, takesSpare := r.rerolls(die, p.spare[kind]); again {
		die, p.spare[kind] = p.d6(), p.spare[kind] && !takesSpare
	}
	return r.wins(die, r.modifier), die == 6
}

func (p *player) volley(s *step) (points float64) {
	rolls, feelNoPain, ours := p.rolls(s, &p.standing), p.feelNoPain(s.target, &p.standing), s.kind == "defend"
	p.spare = [3]bool{true, true, true}
	for attacks := p.sum(s.attacks); attacks > 0 && !p.destroyed(s.target, &p.standing); attacks-- {
		hits := 1
		if s.skill > 0 {
			if hit, six := p.roll(s, toHit, rolls[toHit]); !hit {
				continue
			} else if six {
				hits += s.sixHits
			}
		}
		for ; hits > 0 && !p.destroyed(s.target, &p.standing); hits-- {
			wounded, six := p.roll(s, toWound, rolls[toWound])
			if !wounded {
				continue
			}
			save := rolls[toSave]
			if six {
				save = rolls[toSave+1]
			}
			if saved, _ := p.roll(s, toSave, save); !saved {
				points += p.harm(s.target, feelNoPain, max(1, p.sum(s.damage)-p.unit(s.target).reduction), false, ours)
			}
			if six {
				points += p.harm(s.target, feelNoPain, p.sum(s.sixMortals), true, ours)
			}
		}
	}
	return points + p.harm(s.target, feelNoPain, p.sum(s.mortals), true, ours)
}
