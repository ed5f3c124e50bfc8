package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	commanding "github.com/oddsmith/oddsmith/strategies/command"
)

func warpspawnMatrix() *command {
	return &command{
		name:     "matrix",
		operands: "[ARMY…]",
		summary:  "every pairing of some armies, and the equilibrium mix",
		about: `A trial is one game of each pairing. The equilibrium is how often to pick each
army so that no other pick beats you. With no armies, it plays the six samples.

` + warpspawnRosterHelp,
		examples: []string{"oddsmith warpspawn matrix --plot matrix.png", "oddsmith warpspawn matrix mine.csv ork eldar --precision 0.5%"},
		most:     many,
		rulings:  warpspawn.Rulings(),
		sampling: &sampling{headline: "every score", studies: []sim.Study{new(commanding.Matrix)}},
		setup: func(flags *pflag.FlagSet) action {
			policy, inputs := warpspawnPolicyFlag(flags, "policy", "both sides"), warpspawnInputFlags(flags, true)
			return func(c *call) (answer, error) {
				in, err := inputs(c)
				if err != nil {
					return answer{}, err
				}
				study, n := commanding.Matrix{Armies: in.armies, Policy: *policy, Tables: in.tables, Rulings: c.rulings}, uint64(len(in.armies))
				r, err := study.Run(c.ctx, c.options(warpspawnUsualTrials(3*warpspawnGames, policy.Cost()*n*n)))
				if err != nil {
					return answer{}, err
				}
				doc := warpspawnMatrixDocument(r)
				doc.Warnings, doc.Facts = in.warnings, warpspawnPolicyFact(*policy)
				return answer{result: r, doc: doc, sample: &r.Sample}, nil
			}
		},
	}
}

func warpspawnMatrixDocument(r commanding.MatrixResult) reports.Document {
	matchups := reports.Table{Title: "Matchups", Columns: []string{"A", "B", "A's score"}, Note: "A draw is half a win."}
	for _, m := range r.Matchups {
		matchups.Add(text(m.A), text(m.B), rate(m.Score))
	}
	standings := reports.Table{Title: "Armies", Columns: []string{"Army", "Mean score", "In the equilibrium", "Dominated by"}}
	mix := reports.Bars{Title: "The equilibrium mix", Category: "Army", Value: reports.Axis{Label: "How often it is picked", Percent: true}, Series: make([]reports.Series, 1)}
	var dominated []string
	for _, s := range r.Armies {
		standings.Add(text(s.Army), rate(s.Mean), rate(s.Share), text(strings.Join(s.DominatedBy, ", ")))
		mix.Categories, mix.Series[0].Y = append(mix.Categories, s.Army), append(mix.Series[0].Y, reports.Interval(s.Share))
		if len(s.DominatedBy) > 0 {
			dominated = append(dominated, s.Army)
		}
	}
	byMean := func(a, b commanding.Standing) int { return cmp.Compare(a.Mean.Value, b.Mean.Value) }
	best, worst := slices.MaxFunc(r.Armies, byMean), slices.MinFunc(r.Armies, byMean)
	doc := reports.Document{
		Title:  "Warpspawn matrix",
		Answer: fmt.Sprintf("Against the others, %s has the highest mean score, %v, and %s the lowest, %v.", best.Army, rate(best.Mean), worst.Army, rate(worst.Mean)),
		Tables: []reports.Table{matchups, standings},
		Charts: []reports.Chart{
			warpspawnHeatMap("Each army's score against each other", mix.Categories, func(a, b int) reports.Interval { return reports.Interval(r.Score(a, b)) }),
			mix,
		},
		Notes: []string{
			"The equilibrium is the mix of armies against which no army scores above 50%. Its intervals come from solving again with every score redrawn from its sampling error.",
			"An army is dominated if another's whole interval is higher against every opponent. In a cycle, each army's whole interval against the next is above 50%.",
		},
	}
	if len(dominated) > 0 {
		doc.Answer += " Dominated: " + strings.Join(dominated, ", ") + "."
	}
	if len(r.Cycles) == 0 {
		doc.Answer += " No three armies are seen to form a rock-paper-scissors cycle."
		return doc
	}
	cycles := reports.Table{Title: "Rock-paper-scissors cycles", Columns: []string{"This", "beats this", "which beats this, which beats the first"}}
	for _, cycle := range r.Cycles {
		cycles.Add(text(cycle[0]), text(cycle[1]), text(cycle[2]))
	}
	doc.Answer += fmt.Sprintf(" The armies form %s.", counted(len(r.Cycles), "rock-paper-scissors cycle"))
	doc.Tables = append(doc.Tables, cycles)
	return doc
}

// warpspawnHeatMap shows the score of each army, by index, against each other.
func warpspawnHeatMap(title string, armies []string, score func(a, b int) reports.Interval) reports.Chart {
	chart := reports.HeatMap{Title: title, Row: "Army", Column: "Opponent", Rows: armies, Columns: armies, Value: reports.Axis{Label: "Score", Percent: true}, Middle: 0.5}
	for a := range armies {
		row := make([]reports.Interval, len(armies))
		for b := range row {
			if row[b] = reports.Exactly(math.NaN()); a != b {
				row[b] = score(a, b)
			}
		}
		chart.Cells = append(chart.Cells, row)
	}
	return chart
}
