package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/balance"
)

func warpspawnCompare() *command {
	return &command{
		name:     "compare",
		operands: "ORIGINAL EDITED OPPONENT…",
		summary:  "what an edit of your own does to an army's score",
		about: `Plays both versions against each opponent on the same rolls. Units are matched
by name, so the edit may add, remove or reorder rows.

` + warpspawnRosterHelp,
		examples: []string{"oddsmith warpspawn compare ork my-ork.csv eldar squat"},
		least:    3,
		most:     many,
		rulings:  warpspawn.Rulings(),
		sampling: &sampling{headline: "every effect", studies: []sim.Study{new(balance.Bouts)}},
		setup: func(flags *pflag.FlagSet) action {
			policy, inputs := warpspawnPolicyFlag(flags, "policy", "both sides"), warpspawnInputFlags(flags, true)
			return func(c *call) (answer, error) {
				in, err := inputs(c)
				if err != nil {
					return answer{}, err
				}
				q := balance.Comparison{Original: in.armies[0], Edited: in.armies[1], Opponents: in.armies[2:], Policy: *policy, Tables: in.tables, Rulings: c.rulings}
				r, err := q.Run(c.ctx, c.options(warpspawnUsualTrials(warpspawnGames, 2*uint64(len(q.Opponents))*policy.Cost())))
				doc := warpspawnCompareDocument(q, r)
				doc.Warnings, doc.Facts = in.warnings, warpspawnPolicyFact(*policy)
				return answer{result: r, doc: doc, sample: &r.Sample}, err
			}
		},
	}
}

func warpspawnCompareDocument(q balance.Comparison, r balance.ComparisonResult) reports.Document {
	table := reports.Table{Title: "Scores", Columns: []string{"Opponent", "Original", "Edited", "Effect"}}
	chart := reports.Bars{Title: "What the edit does", Category: "Opponent", Value: reports.Axis{Label: "Effect in points of score"}, Series: make([]reports.Series, 1)}
	var effects []string
	for _, m := range r.Matchups {
		table.Add(text(m.Opponent), rate(m.Original), rate(m.Edited), warpspawnPoints(m.Effect))
		chart.Categories, chart.Series[0].Y = append(chart.Categories, m.Opponent), append(chart.Series[0].Y, reports.Interval(m.Effect.Scale(100)))
		effect := fmt.Sprintf("%v points against %s", warpspawnPoints(m.Effect), m.Opponent)
		if !m.Clear {
			effect += ", which cannot be told from zero"
		}
		effects = append(effects, effect)
	}
	return reports.Document{
		Title:  fmt.Sprintf("Warpspawn comparison: %s, edited as %s", q.Original.Name, q.Edited.Name),
		Answer: "The edit moves the score by " + strings.Join(effects, "; ") + ".",
		Tables: []reports.Table{table},
		Charts: []reports.Chart{chart},
		Notes:  []string{"A draw is half a win. Effects are measured on shared rolls, and their intervals hold all at once."},
	}
}
