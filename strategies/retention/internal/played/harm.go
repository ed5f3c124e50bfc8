package played

import (
	"github.com/oddsmith/oddsmith/sim/dice"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/strands"
)

// An amount is a number or dice. Most are plain numbers, and need no stream.
type amount struct {
	dice  *dice.Expr // nil if fixed
	fixed int
}

func newAmount(e *dice.Expr) amount {
	switch {
	case e == nil:
		return amount{}
	case e.Min() == e.Max():
		return amount{fixed: e.Min()}
	}
	return amount{dice: e}
}

// A harm rolls how many wounds get through.
type harm struct {
	strands.Harm
	amount
	certain bool
	wounds  int // if certain
}

func newHarm(h strands.Harm) harm {
	a := newAmount(h.Amount)
	return harm{h, a, a.dice == nil && h.FeelNoPain == 0, h.Reduce(a.fixed)}
}

func (h *harm) roll(key rng.Key) int {
	if h.certain {
		return h.wounds
	}
	return h.rollDice(key)
}

func (h *harm) rollDice(key rng.Key) int {
	stream, wounds := key.Stream(), h.wounds
	if h.dice != nil {
		wounds = h.Reduce(h.dice.Roll(&stream))
	}
	if h.FeelNoPain == 0 {
		return wounds
	}
	felt := 0
	for range wounds {
		felt += bit(stream.D6() < h.FeelNoPain)
	}
	return felt
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
