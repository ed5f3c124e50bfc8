package retention

import (
	"context"

	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/strategies/retention/internal/exact"
)

// An Outlook is what becomes of one die. Dice of one face come in the order in
// which they are spent.
type Outlook struct {
	Face strands.Face `json:"face"`
	// Worth is what it adds to the dice of other faces and the earlier ones of its own.
	Worth float64 `json:"worth"`
	// Spent lists the steps at which it may be spent, the likeliest first.
	Spent  []Use   `json:"spent"`
	Unused float64 `json:"unused"`
}

// A Use is the chance that a die is spent at a step.
type Use struct {
	Step string  `json:"step"`
	P    float64 `json:"p"`
}

// rare is a chance that is only rounding error.
const rare = 1e-12

func outlooks(ctx context.Context, sol *exact.Solution, keep strands.Dice) ([]Outlook, error) {
	accounts, err := sol.Trace(ctx, keep)
	if err != nil {
		return nil, err
	}
	steps, all := sol.Plan.Steps(), []Outlook{}
	for f := strands.Advance; f <= strands.Save; f++ {
		// A die is still held while more are left than come after it.
		for later := keep.Count(f) - 1; later >= 0; later-- {
			o := Outlook{Face: f, Worth: sol.Gain(keep.With(f, -later)) - sol.Gain(keep.With(f, -later-1)), Spent: []Use{}, Unused: 1}
			for i := sol.From.Step; i < len(steps); i++ {
				held := accounts[i].Held[f][later]
				if o.Unused-held > rare {
					o.Spent, o.Unused = append(o.Spent, Use{steps[i].Name, o.Unused - held}), held
				}
			}
			if o.Unused <= rare {
				o.Unused = 0
			}
			rank(o.Spent, func(u Use) float64 { return u.P })
			all = append(all, o)
		}
	}
	return all, nil
}
