package destiny

// Mark is the enemy that a model would shoot now, or nil: the first of its
// targets in range, or else the nearest. Nobody shoots into or out of a fight.
func (s *Skirmish) Mark(m *Model) *Model {
	if !m.free() || m.kit.shoot == 0 {
		return nil
	}
	return s.pick(m, s.parties[m.Side.Other()], func(enemy *Model) int {
		if enemy.Engaged() || m.distance(enemy) > m.kit.reach || !s.need(m.kit.missile, enemy).Possible() {
			return never
		}
		return m.distance(enemy)
	})
}

// Armed reports whether the model has a missile and is free to use it.
func (m *Model) Armed() bool { return m.free() && m.kit.shoot > 0 }

func (s *Skirmish) shootAll() {
	for _, side := range s.order() {
		for _, m := range s.parties[side] {
			if target := s.Mark(m); target != nil && !s.decided {
				s.shoot(m, target)
			}
		}
	}
}

func (s *Skirmish) shoot(m, target *Model) {
	stream := s.stream(HitRoll, m, 0)
	m.roll(min(1+m.extraDice, maxDice), HitRoll, &stream)
	s.offer(m, Rolled)
	s.raise(m, target, ToHit, s.need(m.kit.missile, target), m.kit.shoot)
	hits := 0
	for shot := range m.dice {
		if !target.unit.cover || s.fourUp(m, 1+shot) {
			hits++
		}
	}
	s.wound(m, target, hits, m.kit.missile)
	s.takeWounds(target)
}

func (s *Skirmish) fightAll() {
	for i, first := range s.parties[A] {
		if !first.Engaged() || first.fought || s.decided {
			continue
		}
		for side, party := range [2][]*Model{s.parties[A][i:], s.parties[B]} {
			s.fight[side] = s.fight[side][:0]
			for _, m := range party {
				if m.Fights(first) {
					m.fought, s.fight[side] = true, append(s.fight[side], m)
				}
			}
		}
		s.fightOne()
	}
}

func (s *Skirmish) fightOne() {
	s.rollFight(&s.fight)
	for _, side := range s.order() {
		for _, m := range s.fight[side] {
			s.offer(m, Rolled)
		}
	}
	winner := s.decide(&s.fight)
	losers := s.fight[winner.Other()]
	for _, striker := range s.fight[winner] {
		s.strike(striker, losers)
	}
	for _, m := range losers {
		s.takeWounds(m)
	}
}

// strike puts all a winner's dice on one loser: of those it can wound and that
// have not yet had enough to fall, the first of its targets or the easiest.
func (s *Skirmish) strike(striker *Model, losers []*Model) {
	target := s.pick(striker, losers, func(m *Model) int {
		if !s.need(striker.Strength, m).Possible() || m.coming >= m.Wounds+m.Destiny {
			return never
		}
		return flag(m.coming >= m.Wounds)*(MaxStat+1) + m.Defence
	})
	if target != nil {
		s.wound(striker, target, striker.Attacks, striker.Strength)
	}
}

// SingleCombat returns the two models in the fight being fought, if it has only two.
func (s *Skirmish) SingleCombat() (a, b *Model, ok bool) {
	if s.phase != Fighting || len(s.fight[A]) != 1 || len(s.fight[B]) != 1 {
		return nil, nil, false
	}
	return s.fight[A][0], s.fight[B][0], true
}

// takeWounds removes a model that they leave with none.
func (s *Skirmish) takeWounds(m *Model) {
	if s.suffer(m); m.Wounds > 0 {
		return
	}
	s.leave(m)
	s.left[m.unit.index]--
	s.standing[m.Side]--
	enemy := m.Side.Other()
	if s.standing[m.Side] == 0 || s.left[m.unit.index] == 0 && s.scenario.sides[enemy].goal.slay == m.unit {
		s.win(enemy)
	}
}
