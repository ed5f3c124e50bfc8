package destiny

// A deployment is a model's part in a skirmish.
type deployment struct {
	unit      *unit
	kit       kit
	at        int
	melee     int // the fight it is in, or 0
	moved     bool
	fought    bool
	used      uint64 // the actions it has used this turn
	extraDice int    // in this phase
}

// Engaged reports whether the model is in a fight.
func (m *Model) Engaged() bool { return m.melee != 0 }

// Fights reports whether two models, friends or enemies, are in the same fight.
func (m *Model) Fights(other *Model) bool { return m.Engaged() && m.melee == other.melee }

// Charging reports whether the model is free and under orders to charge.
func (m *Model) Charging() bool { return m.free() && m.unit.order == charge }

// CanCharge reports whether the model's orders and move let it engage an enemy now.
func (m *Model) CanCharge(enemy *Model) bool {
	return m.Charging() && enemy.Wounds > 0 && m.distance(enemy) <= m.kit.move
}

// Leaving reports whether the model is under orders to go elsewhere.
func (m *Model) Leaving() bool { return m.unit.order == goTo && m.at != m.unit.to }

func (m *Model) free() bool                { return m.Wounds > 0 && !m.Engaged() }
func (m *Model) distance(other *Model) int { return max(m.at-other.at, other.at-m.at) }

// refresh ends whatever lasts for a turn.
func (m *Model) refresh() {
	wounds, points := m.Wounds, m.Destiny
	m.Profile, m.kit = m.unit.profile, m.unit.kit
	m.Wounds, m.Destiny = wounds, points
	m.moved, m.fought, m.used = false, false, 0
}

// deploy puts everything as the scenario starts.
func (s *Skirmish) deploy() {
	s.decided, s.winner, s.refusal, s.priority, s.melees = false, Neither, nil, A, 0
	s.standing = [2]int{len(s.parties[A]), len(s.parties[B])}
	for i := range s.models {
		m := &s.models[i]
		m.Profile, m.deployment, m.coming = m.unit.profile, deployment{unit: m.unit, kit: m.unit.kit}, 0
		s.left[m.unit.index] = m.unit.count
		s.place(m, m.unit.at)
	}
	for i := range s.models {
		if m := &s.models[i]; m.unit.engages != nil && !m.Engaged() {
			s.engage(m, s.pick(m, s.parties[m.Side.Other()], func(enemy *Model) int {
				if enemy.unit != m.unit.engages {
					return never
				}
				return flag(enemy.Engaged())
			}))
		}
	}
}

// surge lets one Hero of each side move out of priority order: first the side
// without priority, then the other in reply. If both do, they wager for it.
func (s *Skirmish) surge() {
	s.surger = [2]*Model{}
	first := s.priority.Other()
	if !s.declare(first) {
		return
	}
	if s.declare(s.priority) {
		first = s.wager()
	}
	s.move(s.surger[first])
	if second := s.surger[first.Other()]; second != nil {
		s.move(second)
	}
}

func (s *Skirmish) declare(side Side) bool {
	for _, hero := range s.heroes[side] {
		if s.offer(hero, Surging); s.surger[side] != nil {
			return true
		}
	}
	return false
}

// wager starts level, since the point that each paid to surge counts in it.
func (s *Skirmish) wager() Side {
	b := Bidding{Standing: standing(s.surger[A], s.surger[B]), Level: Neither, Turn: s.priority}
	for !b.Over() {
		hero := s.surger[b.Turn]
		s.allowed(hero.pay(s.bid(&b)))
	}
	return ahead(b.Lead, s.rollOff(s.surger[A]))
}

// Surger is the Hero of a side that has declared a Surge this turn, or nil.
func (s *Skirmish) Surger(side Side) *Model { return s.surger[side] }

func (s *Skirmish) moveAll() {
	for _, side := range s.order() {
		for _, m := range s.parties[side] {
			s.move(m)
		}
	}
	for _, side := range s.order() {
		for _, hero := range s.heroes[side] {
			s.offer(hero, Moved)
		}
	}
}

// move follows a model's orders, if it is free to.
func (s *Skirmish) move(m *Model) {
	if m.moved || !m.free() || s.decided {
		return
	}
	m.moved = true
	switch m.unit.order {
	case goTo:
		s.advance(m, m.unit.to)
	case charge:
		enemy := s.Quarry(m)
		if s.advance(m, enemy.at); m.at == enemy.at {
			s.engage(m, enemy)
		}
	}
}

// Quarry is the enemy that a model would charge: the first of its targets that
// stands, or else one in reach that nobody has engaged, or else the nearest.
func (s *Skirmish) Quarry(m *Model) *Model {
	return s.pick(m, s.parties[m.Side.Other()], func(enemy *Model) int {
		distance := m.distance(enemy)
		return flag(enemy.Engaged() || distance > m.kit.move)*(maxPlaces+1) + distance
	})
}

// never is the rank of a model that cannot be picked.
const never = -1

// pick returns the standing enemy that comes first in m's targets, and of those
// the first of the lowest rank; or nil.
func (s *Skirmish) pick(m *Model, enemies []*Model, rank func(*Model) int) (best *Model) {
	const anyRank = 1 << 16
	least := 0
	for _, enemy := range enemies {
		if enemy.Wounds == 0 {
			continue
		}
		score := rank(enemy)
		if score == never {
			continue
		}
		for _, target := range m.unit.targets {
			if target == enemy.unit {
				break
			}
			score += anyRank
		}
		if best == nil || score < least {
			best, least = enemy, score
		}
	}
	return best
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (s *Skirmish) advance(m *Model, to int) {
	s.place(m, m.at+max(-m.kit.move, min(to-m.at, m.kit.move)))
}

func (s *Skirmish) place(m *Model, at int) {
	m.at = at
	if goal := s.scenario.sides[m.Side].goal; goal.reach == at && (goal.by == nil || goal.by == m.unit) {
		s.win(m.Side)
	}
}

// engage brings m into the enemy's fight, starting one if there is none.
func (s *Skirmish) engage(m, enemy *Model) {
	if !enemy.Engaged() {
		s.melees++
		s.join(enemy, s.melees)
	}
	s.join(m, enemy.melee)
}

func (s *Skirmish) join(m *Model, melee int) {
	m.melee = melee
	if catcher := m.Side.Other(); s.scenario.sides[catcher].goal.catch == m.unit {
		s.win(catcher)
	}
}

// leave takes a model out of its fight, which ends if no friend stays in it.
func (s *Skirmish) leave(m *Model) {
	melee := m.melee
	m.melee = 0
	for _, friend := range s.parties[m.Side] {
		if melee == 0 || friend.melee == melee {
			return
		}
	}
	for _, enemy := range s.parties[m.Side.Other()] {
		if enemy.melee == melee {
			enemy.melee = 0
		}
	}
}
