package destiny

import "slices"

// Ready reports whether the rules let a Hero use an action now. An action may be
// used once a turn, but one on the priority roll again and again.
func (s *Skirmish) Ready(hero *Model, a *Action) bool { return s.forbids(hero, a) == nil }

func (s *Skirmish) forbids(hero *Model, a *Action) error {
	switch {
	case a.Phase != s.phase && a.Phase != AnyPhase, hero != s.acting, !s.timely(hero, a):
		return ErrWrongPhase
	case hero.used&(1<<a.index) != 0 || !slices.Contains(hero.unit.actions, a):
		return ErrNoAction
	case a.Cost > hero.Destiny:
		return ErrNoPoints
	}
	return nil
}

// timely reports whether this moment of the phase is one at which an effect can act.
func (s *Skirmish) timely(hero *Model, a *Action) bool {
	switch a.Effect {
	case AddDie:
		return s.moment == Opening && s.phase >= Shooting
	case Reroll:
		return s.moment == Rolled && s.phase >= Shooting && len(hero.dice) > 0
	case AdjustPriority:
		return s.moment == Rolled && s.phase == Priority
	case Surge:
		return s.moment == Surging && !hero.Engaged() && s.surger[hero.Side] == nil
	case RepositionIn, RepositionOut:
		return s.moment == Opening && s.phase != Priority || s.moment == Moved
	}
	return s.moment == Opening
}

// Reaches reports whether a Hero may use the action on a target: the friend to
// reposition, the enemy whose stat falls, or else the Hero itself.
func (a *Action) Reaches(hero, target *Model) bool {
	if target == nil || target.Wounds == 0 {
		return false
	}
	near := hero.distance(target) <= a.Reach
	friend := near && target != hero && target.Side == hero.Side
	switch {
	case a.Effect == RepositionIn:
		return friend && hero.Engaged() && !target.Engaged()
	case a.Effect == RepositionOut:
		return friend && target.Engaged()
	case a.Effect == MoveStat && a.Amount < 0:
		return near && target.Side != hero.Side
	}
	return target == hero
}

// Use pays for an action and carries it out, or says why the rules forbid it.
func (s *Skirmish) Use(hero *Model, a *Action, target *Model) error {
	if err := s.forbids(hero, a); err != nil {
		return err
	}
	if !a.Reaches(hero, target) {
		return ErrWrongTarget
	}
	hero.Destiny -= a.Cost
	hero.used |= 1 << a.index
	switch a.Effect {
	case AddDie:
		hero.extraDice += a.Amount
	case Reroll:
		s.reroll(hero, a)
	case MoveStat:
		target.moveStat(a.Stat, a.Amount)
	case RepositionIn:
		s.place(target, hero.at)
		s.join(target, hero.melee)
	case RepositionOut:
		s.leave(target)
	case AdjustPriority:
		s.priorityDice[hero.Side] += a.Amount
		hero.used &^= 1 << a.index
	case Surge:
		s.surger[hero.Side] = hero
	}
	return nil
}

func (s *Skirmish) reroll(hero *Model, a *Action) {
	slices.SortStableFunc(hero.dice, func(x, y Die) int { return x.Face - y.Face })
	stream := s.stream(repeatRoll, hero, a.index)
	for i := range min(a.Amount, len(hero.dice)) {
		if d := &hero.dice[i]; d.Roll != HitRoll || d.Face < hero.kit.shoot {
			d.Face = stream.D6()
		}
	}
}

func (m *Model) moveStat(stat Stat, by int) {
	move := func(value *int, lo, hi int) { *value = max(lo, min(*value+by, hi)) }
	switch stat {
	case Attacks:
		move(&m.Attacks, 0, maxDice)
	case Fight:
		move(&m.Fight, 0, MaxStat)
	case Strength:
		move(&m.Strength, 1, MaxStat)
	case Defence:
		move(&m.Defence, 1, MaxStat)
	case Move:
		move(&m.kit.move, 0, maxPlaces)
	case Range:
		move(&m.kit.reach, 0, maxPlaces)
	case Hit:
		if m.kit.shoot > 0 {
			by = -by
			move(&m.kit.shoot, 1, 6)
		}
	}
}
