package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/strategies/retention"
)

func strandsCompare() *command {
	return &command{
		name:     "compare",
		operands: "[PLAN]",
		summary:  "how ways to keep and spend the dice compare, with a crib to print",
		about: `Works out each policy's mean gain exactly, and plays them all on the same rolls
for their distributions. Also gives the worth of one more Farseer or die.

` + strandsPlanHelp,
		examples: []string{
			"oddsmith strands compare",
			"oddsmith strands compare plan.yaml --priority 5,2,4 --crib crib.html",
		},
		most:     1,
		rulings:  strands.Rulings(),
		sampling: &sampling{headline: "the optimal policy's gain, in points,", studies: []sim.Study{new(retention.Comparison)}},
		setup: func(flags *pflag.FlagSet) action {
			priority := parsedFlag(flags, "priority", "5,4,6", "the `FACES` that the priority policy keeps, best first; the rest follow, highest first", strands.ParseFaces)
			crib := outputFlag(flags, "crib", "write the crib alone, as one page to print, to `FILE`: .html or .md", ".html", ".htm", ".md")
			shared := strandsDeclare(flags)
			return func(c *call) (answer, error) {
				plan, err := shared.plan(c)
				if err != nil {
					return answer{}, err
				}
				study := retention.Comparison{Plan: plan, Priority: *priority, Effort: *shared.effort, Rulings: c.rulings}
				r, err := study.Run(c.ctx, c.options(study.UsualTrials()))
				if err != nil {
					return answer{}, err
				}
				if *crib != "" {
					err = strandsWriteCrib(c, *crib, shared.answer(c, plan, r, strandsCribDocument(r), r.Approximation))
				}
				a := shared.answer(c, plan, r, strandsComparisonDocument(r, plan.Allowance), r.Approximation)
				a.sample, a.unwritten = &r.Sample, err
				return a, nil
			}
		},
	}
}

func strandsComparisonDocument(r retention.ComparisonResult, allowed strands.Allowance) reports.Document {
	const noDice = "no fate dice"
	worked := "Exact gain"
	if r.Approximation != nil {
		worked = "Approximate gain"
	}
	gains := reports.Table{Title: "Policies", Columns: []string{"Policy", worked, "Gain as played", "Against optimal, same rolls"}}
	values := reports.Table{Title: "The round's value, as played", Columns: []string{"Policy", "10th percentile", "Median", "90th percentile"}}
	bars := reports.Bars{Title: "Gain by policy, as played", Category: "Policy", Value: reports.Axis{Label: "Gain, in points"}, Series: make([]reports.Series, 1)}
	tails := reports.Lines{Title: "The round's value, by policy", X: reports.Axis{Label: "Points"}, Y: reports.Axis{Label: "Chance of that or more", Percent: true}}
	spread := func(name string, s retention.Spread) {
		values.Add(text(name), estimate(s.P10), estimate(s.Median), estimate(s.P90))
		if !slices.Contains([]string{"optimal", "highest", "random", noDice}, name) {
			return // more lines than these hide each other
		}
		series := reports.Series{Name: name}
		for _, tail := range s.AtLeast {
			series.X, series.Y = append(series.X, tail.Points), append(series.Y, reports.Interval(tail.P))
		}
		tails.Series = append(tails.Series, series)
	}
	exact := map[string]reports.Cell{}
	for i, p := range r.Policies {
		difference := estimate(p.Difference).Signed()
		if i == 0 {
			difference = reports.Cell{}
		}
		exact[p.Name] = strandsPoints(p.Exact)
		gains.Add(text(p.Name), exact[p.Name], estimate(p.Gain), difference)
		bars.Categories, bars.Series[0].Y = append(bars.Categories, p.Name), append(bars.Series[0].Y, reports.Interval(p.Gain))
		spread(p.Name, p.Value)
	}
	spread(noDice, r.Without)
	gains.Note = fmt.Sprintf("With no fate dice the round is worth %v points.", strandsPoints(r.Baseline))

	more := reports.Table{Title: "What one more is worth", Columns: []string{"One more", "Points a round"}}
	more.Add(text("Farseer"), strandsPoints(r.OneMore.Farseer))
	more.Add(text("die retained"), strandsPoints(r.OneMore.Retained))
	more.Add(text("die rolled"), strandsPoints(r.OneMore.Rolled))
	more.Add(text("shift"), strandsPoints(r.OneMore.Shift))

	crib := strandsCribDocument(r)
	crib.Tables[0].Note = crib.Answer
	doc := reports.Document{
		Title: "Strands of Fate: ways to keep and spend",
		Answer: fmt.Sprintf("Kept and spent optimally, the fate dice gain %v points a round. The crib gains %v, keeping the highest faces %v, and spending at the first chance %v.",
			exact["optimal"], exact["crib"], exact["highest"], exact["first-chance"]),
		Tables: []reports.Table{gains, values, more, crib.Tables[0]},
		Charts: []reports.Chart{bars, tails, crib.Charts[0]},
		Notes: []string{fmt.Sprintf("The priority policy keeps faces in the order %s. The first-chance policies keep as optimal and highest do, "+
			"but spend each die on the first roll that it could help. The rest spend optimally.", strings.ReplaceAll(strings.Trim(fmt.Sprint(r.Priority), "[]"), " ", ", "))},
	}
	if allowed.Farseers+allowed.Shifts > 0 {
		doc.Notes = append(doc.Notes, "The optimal policy looks ahead to re-roll. The rules of thumb re-roll the worst die that they would not keep, and shift to suit their rule. The random policy does neither.")
	}
	return doc
}

func strandsCribDocument(r retention.ComparisonResult) reports.Document {
	table := reports.Table{Title: "Crib: the worth of each die, in points", Columns: []string{"Face"}}
	chart := reports.Bars{Title: table.Title, Category: "Face", Value: reports.Axis{Label: "Points"}}
	for _, nth := range strandsOrdinals[:len(r.Crib.Worth[0])] {
		table.Columns, chart.Series = append(table.Columns, strings.ToUpper(nth[:1])+nth[1:]), append(chart.Series, reports.Series{Name: nth})
	}
	for i, worths := range r.Crib.Worth {
		face := fmt.Sprintf("%d: %s", i+1, strands.Face(i+1).Roll())
		row := []reports.Cell{text(face)}
		for nth, worth := range worths {
			row, chart.Series[nth].Y = append(row, strandsPoints(worth)), append(chart.Series[nth].Y, reports.Exactly(worth))
		}
		table.Add(row...)
		chart.Categories = append(chart.Categories, face)
	}
	return reports.Document{
		Title: "Strands of Fate: a crib",
		Answer: fmt.Sprintf("Keep the dice whose figures add up to the most. With a Farseer, re-roll the worst die that you would not keep. "+
			"That loses %v points a round against the best play.", strandsPoints(r.Crib.Loss)),
		Tables: []reports.Table{table},
		Charts: []reports.Chart{chart},
	}
}

func strandsWriteCrib(c *call, path string, a answer) error {
	doc, write := c.stamp(a), reports.WriteHTML
	if strings.EqualFold(filepath.Ext(path), ".md") {
		write = reports.WriteMarkdown
	}
	doc.Charts = nil // so that it fits one page
	return c.write(path, func(w io.Writer) error { return write(w, doc) })
}
