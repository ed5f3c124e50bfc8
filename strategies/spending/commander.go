package spending

import (
	"slices"

	"github.com/oddsmith/oddsmith/sim/destiny"
)

// A commander plays one side of a skirmish by a policy. Priced and Eager use an
// action whenever it can help; Never and Saver use none.
type commander struct {
	destiny.Spender
	game    *destiny.Skirmish
	actions []*destiny.Action // those it may use
	uses    []int64           // of each, since they were last cleared
}

func newCommander(policy Policy, priced pricer, actions []*destiny.Action) *commander {
	c := &commander{Spender: policy.spender(priced), game: priced.game, uses: make([]int64, len(actions))}
	if policy == Priced || policy == Eager {
		c.actions = actions
	}
	return c
}

func (c *commander) Act(hero *destiny.Model, at destiny.Moment) {
	for i, a := range c.actions {
		if !c.game.Ready(hero, a) {
			continue
		}
		if target := c.aim(hero, a, at); target != nil && c.game.Use(hero, a, target) == nil {
			c.uses[i]++
		}
	}
}

// aim returns the model on which an action that is ready would help, or nil.
func (c *commander) aim(hero *destiny.Model, a *destiny.Action, at destiny.Moment) *destiny.Model {
	g := c.game
	helps := false
	switch a.Effect {
	case destiny.AddDie:
		helps = g.Phase() == destiny.Fighting && hero.Engaged() || g.Phase() == destiny.Shooting && g.Mark(hero) != nil
	case destiny.Reroll:
		helps = g.Short(hero) > 0
	case destiny.AdjustPriority:
		uses := (g.Short(hero) + a.Amount - 1) / a.Amount
		helps = uses > 0 && uses*a.Cost <= hero.Destiny
	case destiny.Surge:
		helps = c.raceFor(hero)
	case destiny.MoveStat:
		if a.Amount < 0 {
			return c.strongest(hero, a, hero.Side.Other(), func(enemy *destiny.Model) bool { return c.statMatters(enemy, a) })
		}
		helps = c.statMatters(hero, a)
	case destiny.RepositionIn, destiny.RepositionOut:
		if g.Phase() == destiny.Movement && at != destiny.Moved {
			return nil // the fights are not formed yet
		}
		return c.strongest(hero, a, hero.Side, func(friend *destiny.Model) bool {
			if a.Effect == destiny.RepositionIn {
				return friend.Attacks > 0 && !friend.Leaving()
			}
			return friend.Leaving() || c.attacksIn(friend, friend.Side) < c.attacksIn(friend, friend.Side.Other())
		})
	}
	if helps {
		return hero
	}
	return nil
}

// strongest picks among a side's models that an action may be used on and that
// are wanted: one in the Hero's own fight first, then the one with most attacks.
func (c *commander) strongest(hero *destiny.Model, a *destiny.Action, side destiny.Side, wanted func(*destiny.Model) bool) (best *destiny.Model) {
	for _, m := range c.game.Models(side) {
		better := best == nil || m.Fights(hero) && !best.Fights(hero) || m.Fights(hero) == best.Fights(hero) && m.Attacks > best.Attacks
		if better && a.Reaches(hero, m) && wanted(m) {
			best = m
		}
	}
	return best
}

// attacksIn counts a side's attacks in the fight that a model is in.
func (c *commander) attacksIn(fight *destiny.Model, side destiny.Side) (attacks int) {
	for _, m := range c.game.Models(side) {
		if m.Fights(fight) {
			attacks += m.Attacks
		}
	}
	return attacks
}

// raceFor reports whether moving first decides if a Hero catches an enemy or
// escapes one. In reply to a Surge, the enemy is the one that surged.
func (c *commander) raceFor(hero *destiny.Model) bool {
	chases := func(m, prey *destiny.Model) bool {
		return prey.Leaving() && !prey.Engaged() && m.CanCharge(prey) && c.game.Quarry(m) == prey
	}
	races := func(enemy *destiny.Model) bool { return chases(hero, enemy) || chases(enemy, hero) }
	if rival := c.game.Surger(hero.Side.Other()); rival != nil {
		return races(rival)
	}
	if hero.Charging() {
		return chases(hero, c.game.Quarry(hero))
	}
	return hero.Leaving() && slices.ContainsFunc(c.game.Models(hero.Side.Other()), races)
}

// statMatters reports whether a model's stat is about to be used. An action of
// any phase waits for the phase that uses it.
func (c *commander) statMatters(m *destiny.Model, a *destiny.Action) bool {
	g := c.game
	inTime := func(used destiny.Phase) bool {
		return g.Phase() == used || g.Phase() < used && a.Phase != destiny.AnyPhase
	}
	charges := m.Charging() && g.Phase() <= destiny.Movement && m.CanCharge(g.Quarry(m))
	switch a.Stat {
	case destiny.Move:
		return inTime(destiny.Movement) && (m.Leaving() && !m.Engaged() || m.Charging() && charges == (a.Amount < 0))
	case destiny.Hit:
		return inTime(destiny.Shooting) && g.Mark(m) != nil
	case destiny.Range:
		return inTime(destiny.Shooting) && m.Armed() && (g.Mark(m) != nil) == (a.Amount < 0)
	case destiny.Defence:
		shot := func(enemy *destiny.Model) bool { return g.Mark(enemy) == m }
		if inTime(destiny.Shooting) && slices.ContainsFunc(g.Models(m.Side.Other()), shot) {
			return true
		}
	}
	return inTime(destiny.Fighting) && (m.Engaged() || charges)
}
