package exact

import "github.com/oddsmith/oddsmith/sim/strands"

// Hands returns the numbering of the hands that the layout values.
func (l *Layout) Hands() *Hands { return l.hands }

// Choices are the optimal choices within one step of a round being played.
type Choices struct {
	stage        *stage
	graph        *graph
	picks        []byte
	context, row int
	digits       []int32 // of the target's wounds
}

// Choices sets c to those of a step, given which of its powers were cast and how
// the round stands: the wounds that each unit has lost, and then for each
// earlier step 1 if it succeeded.
func (sol *Solution) Choices(c *Choices, step, cast int, standing []int) {
	s := &sol.stages[step]
	*c = Choices{stage: s, graph: s.graphs[cast], picks: sol.picks[step]}
	for i := range s.axes {
		a := &s.axes[i]
		if place := int(sol.tracks[a.track].digits[standing[a.track]]) * a.stride; a.track == s.Target || a.track == s.Caster {
			c.row += place
		} else {
			c.context += place
		}
	}
	if c.context /= s.rows; s.Target != strands.NoUnit {
		c.digits = sol.tracks[s.Target].digits
	}
}

// OnTest is how many dice of a hand to spend on the step's test.
func (c *Choices) OnTest(hand int) int {
	if c.graph.choices == 0 {
		return 0
	}
	return int(c.picks[c.stage.pick(c.context, int(c.stage.slots[hand]), c.row)])
}

// OnRoll reports whether to spend a die of a hand at a moment of the step's
// volley, when its target has lost that many wounds.
func (c *Choices) OnRoll(m Moment, hand, lost int) bool {
	node := c.graph.moments[c.graph.momentIndex(m)]
	return node != 0 && c.picks[c.stage.pick(c.context, int(c.stage.slots[hand]), int(c.digits[lost]))+c.graph.nodes[node].choice] != 0
}

// OnAttack is false if no die is to be spent on any roll of the next attack,
// when that many are left, so long as the target's wounds stay as they are.
func (c *Choices) OnAttack(attacks, hand, lost int) bool {
	each := c.graph.choicesPerAttack
	at := c.stage.pick(c.context, int(c.stage.slots[hand]), int(c.digits[lost])) + (attacks-1)*each
	var spent byte
	for _, pick := range c.picks[at : at+each] {
		spent |= pick
	}
	return spent != 0
}

// An Option is one of the next rolls of the step at which the round starts.
type Option struct {
	Face strands.Face
	// AgainstSix marks a save against a wound roll of 6, where that differs.
	AgainstSix bool
	// Margins has what spending one die, and then two, gains over spending none.
	Margins []float64
	// Spend is the best number to spend.
	Spend int
}

// Options weighs each roll that a die of the hand could go on in the first
// step: its test, or else the rolls of its next attack.
func (sol *Solution) Options(d strands.Dice) []Option {
	b := sol.newBackward(sol.From.Step, sol.afterFirst)
	g, hand := b.open(0), int(b.slots[sol.hands.Index(d)])
	nodes := []int32{int32(len(g.nodes) - 1)}
	if sol.From.Attacks > 0 {
		nodes = g.moments[g.momentIndex(Moment{Attacks: sol.From.Attacks, Hits: 1, Spares: g.spares}):][:rolls]
	}
	var options []Option
	for roll, i := range nodes {
		n := g.nodes[i]
		if len(n.options) < 2 || d.Count(n.face) == 0 || roll > 0 && i == nodes[roll-1] {
			continue
		}
		b.value(g, 0, int(i))
		mean := func(spent int) (value float64) {
			for _, to := range n.options[spent] {
				value += float64(to.p * b.layer(g, to.to)[b.stage.hands.without(hand, n.face, spent)])
			}
			return value
		}
		option := Option{Face: n.face, AgainstSix: roll == SaveAgainstSix, Spend: int(b.picks[b.pick(0, hand, 0)+n.choice])}
		for spent := 1; spent < len(n.options) && spent <= d.Count(n.face); spent++ {
			option.Margins = append(option.Margins, mean(spent)-mean(0))
		}
		options = append(options, option)
	}
	return options
}
