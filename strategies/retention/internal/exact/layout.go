package exact

import (
	"context"
	"slices"

	"github.com/oddsmith/oddsmith/sim/dice"
	"github.com/oddsmith/oddsmith/sim/strands"
)

// A Round is what to work out.
type Round struct {
	Plan  strands.Plan
	Rules strands.Rules
	// The hands to value are all those of up to Most dice out of Dice.
	Dice strands.Dice
	Most int
	From Start
	// Detailed leaves room in the budget for the distributions of wounds.
	Detailed bool
	Budget   Budget
}

// A Start is how far the round has gone. The zero Start is its beginning.
type Start struct {
	Step int
	// Attacks, if not 0, is how many of that step's attacks are left.
	Attacks int
	Lost    map[int]int // by unit
	Failed  []int       // the earlier steps that did not succeed
}

// A Layout is a round cut to its budget and ready to solve.
type Layout struct {
	Round
	units  []strands.Unit
	tracks []*track
	stages []stage
	hands  *Hands
	// Forgotten names the units and tests that had to be approximated.
	Forgotten []string
	// usual has, for each stage that resumes a track, the chance of each state
	// before it when no fate dice are spent.
	usual [][]float64
}

// idle is the graph of a step that does not happen.
var idle = &graph{nodes: []node{{slot: 0}}, slots: 1}

// Lay lays a round out.
func Lay(ctx context.Context, r Round) (*Layout, error) { return lay(ctx, r, r.Plan.Steps()) }

// lay takes the steps apart from the round so that some can be left out, as the zero Step.
func lay(ctx context.Context, r Round, steps []strands.Step) (*Layout, error) {
	l := &Layout{Round: r, units: r.Plan.Units(), hands: newHands(r.Dice, r.Most), stages: make([]stage, len(steps))}
	for i, u := range l.units {
		l.tracks = append(l.tracks, newTrack(r.From.Lost[i], u.AllWounds()))
	}
	nodes := 0
	for i, step := range steps {
		s := &l.stages[i]
		if i < r.From.Step || step.Kind == "" {
			l.tracks = append(l.tracks, newTrack(bit(!slices.Contains(r.From.Failed, i)), 1))
			s.Target, s.Caster, s.outcome.size = strands.NoUnit, strands.NoUnit, 1
			continue
		}
		s.Step = step
		for cast := range 1 << len(step.Powers) {
			s.graphs = append(s.graphs, l.graph(i, cast))
			if nodes += len(s.graphs[cast].nodes); nodes > mostNodes {
				return nil, tooLarge(step)
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		l.addAxes(i)
	}
	l.addHands()
	if err := l.carry(); err != nil {
		return nil, err
	}
	l.number()
	if len(l.Forgotten) > 0 {
		return l, l.findUsual(ctx)
	}
	return l, nil
}

func (l *Layout) graph(i, cast int) *graph {
	step := l.stages[i].Step
	if step.IsTest() {
		return testGraph(step, step.Test(cast, l.Rules), l.units)
	}
	volley := step.Volley(cast)
	attacks := volley.Attacks.Distribution()
	if i == l.From.Step && l.From.Attacks > 0 {
		attacks = dice.Distribution{Min: l.From.Attacks, P: []float64{1}}
	}
	return volleyGraph(step, volley, attacks, l.units)
}

// addAxes gives a stage the tracks that it reads, and adds the one that it makes.
func (l *Layout) addAxes(i int) {
	s := &l.stages[i]
	for _, unit := range []int{s.Target, s.Caster} {
		if unit != strands.NoUnit {
			entry := len(l.tracks[unit].values)
			l.spread(s, unit)
			s.axes = append(s.axes, axis{track: unit, entry: entry, size: len(l.tracks[unit].values)})
		}
	}
	for _, earlier := range slices.Concat(s.Needs, s.Powers) {
		if track := len(l.units) + earlier; s.axisOf(track) == nil {
			size := len(l.tracks[track].values)
			s.axes = append(s.axes, axis{track: track, entry: size, size: size})
		}
	}
	own := newTrack(failure, success)
	own.include(success)
	s.outcome, l.tracks = axis{track: len(l.tracks), size: 2}, append(l.tracks, own)
}

// spread adds to a unit's track the wounds that it could have lost by the end of a stage.
func (l *Layout) spread(s *stage, unit int) {
	t, blows := l.tracks[unit], 0
	for _, g := range s.graphs {
		blows = max(blows, g.most(func(n node) int { return bit(n.harm > 0 && g.harms[n.harm-1].track == unit) }))
	}
	for done := 0; blows > 0 && done < len(t.values); blows-- {
		fresh := t.values[done:]
		done = len(t.values)
		for _, g := range s.graphs {
			for _, h := range g.harms {
				if h.track != unit {
					continue
				}
				for _, lost := range fresh {
					for _, b := range h.from(lost) {
						t.include(b.to)
					}
				}
			}
		}
	}
}

// addHands gives each stage the hands that differ in what they can do from there on.
func (l *Layout) addHands() {
	var limit strands.Dice
	for i := len(l.stages) - 1; i >= 0; i-- {
		s := &l.stages[i]
		for f := strands.Advance; f <= strands.Save; f++ {
			uses := 0
			for _, g := range s.graphs {
				uses = max(uses, g.most(func(n node) int { return bit(n.face == f) * (len(n.options) - 1) }))
				s.choices = max(s.choices, g.choices)
			}
			limit = limit.With(f, min(uses, l.Dice.Count(f)-limit.Count(f)))
		}
		if s.limit = limit; i+1 < len(l.stages) && limit == l.stages[i+1].limit {
			s.hands, s.slots = l.stages[i+1].hands, l.stages[i+1].slots
		} else {
			s.hands = newHands(limit, l.Most)
			s.slots = l.hands.within(s.hands, limit)
		}
	}
}

// number works out the strides. Until now, in and out only say whether a track
// is carried over.
func (l *Layout) number() {
	strides := map[int]int{} // by track, between this stage and the last
	before := 1
	for i := range l.stages {
		s := &l.stages[i]
		s.before, s.after, s.rows = before, 1, 1
		states := 1
		carryOut := func(a *axis) {
			if a.out != 0 {
				a.out, strides[a.track] = s.after, s.after
				s.after *= a.size
			}
		}
		for j := range s.axes {
			a := &s.axes[j]
			a.stride, a.in = states, a.in*strides[a.track]
			if states *= a.size; a.track == s.Target || a.track == s.Caster {
				s.rows = states
			}
			carryOut(a)
		}
		carryOut(&s.outcome)
		s.contexts, before = states/s.rows, s.after
	}
}

// graphAt returns how a step goes in a context.
func (l *Layout) graphAt(s *stage, context int) *graph {
	succeeded := func(step int) int {
		track := len(l.units) + step
		return l.tracks[track].values[s.axisOf(track).digit(context*s.rows)]
	}
	if s.graphs == nil || slices.ContainsFunc(s.Needs, func(need int) bool { return succeeded(need) == failure }) {
		return idle
	}
	cast := 0
	for i, power := range s.Powers {
		cast |= succeeded(power) << i
	}
	return s.graphs[cast]
}
