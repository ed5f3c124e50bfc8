package exact

import (
	"slices"

	"github.com/oddsmith/oddsmith/sim/strands"
)

// A harm is the wounds that get through to one unit.
type harm struct {
	source strands.Harm
	track  int
	unit   strands.Unit
	wounds mix // to is how many
}

// hurt returns next with some harm to a unit before it.
func (g *graph) hurt(source strands.Harm, track int, units []strands.Unit, next mix) mix {
	if source.Amount == nil || track == strands.NoUnit {
		return next
	}
	at := slices.IndexFunc(g.harms, func(h harm) bool { return h.source == source && h.track == track })
	if at < 0 {
		at, g.harms = len(g.harms), append(g.harms, harm{source, track, units[track], woundsThrough(source)})
	}
	return g.add(node{harm: at + 1, options: []mix{g.join(next)}})
}

// woundsThrough is the distribution of a harm after reduction and feel-no-pain.
func woundsThrough(h strands.Harm) mix {
	ignored := 0.0
	if h.FeelNoPain > 0 {
		ignored = float64(7-h.FeelNoPain) / 6
	}
	through := make([]float64, h.Amount.Max()+1)
	binomial := []float64{1} // of the wounds felt out of len-1
	for amount, p := range h.Amount.Distribution().All() {
		for len(binomial) <= h.Reduce(amount) {
			binomial = append(binomial, 0)
			for felt := len(binomial) - 1; felt > 0; felt-- {
				binomial[felt] = float64(binomial[felt]*ignored) + float64(binomial[felt-1]*(1-ignored))
			}
			binomial[0] *= ignored
		}
		addScaled(through, p, binomial)
	}
	var wounds mix
	for n, p := range through {
		if p > 0 {
			wounds = append(wounds, branch{n, p})
		}
	}
	return wounds
}

// from returns the distribution of the wounds lost in all, given those lost before.
func (h harm) from(lost int) mix {
	var after mix
	for _, b := range h.wounds {
		to := h.unit.Suffer(lost, b.to, h.source.Mortal)
		if last := len(after) - 1; last >= 0 && after[last].to == to {
			after[last].p += b.p
		} else {
			after = append(after, branch{to, b.p})
		}
	}
	return after
}

func (h harm) terms() int { return len(h.from(0)) }

// addScaled adds p times each value of from to to.
func addScaled(to []float64, p float64, from []float64) {
	to = to[:len(from)]
	for i, x := range from {
		to[i] += float64(p * x)
	}
}
