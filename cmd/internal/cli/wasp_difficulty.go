package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience"
)

const waspGrades = `The grades are our own. A casual player, who makes the greedy move three times
in four and otherwise a random one, wins an easy deal at least half the time, a
medium one a tenth, a hard one a hundredth, and a fiendish one less often.`

func waspDifficulty() *command {
	return &command{
		name:     "difficulty",
		operands: "[N..M]",
		summary:  "list the PySolFC game numbers that can be won, easiest first",
		about:    waspGrades + "\nA trial plays every deal of the range once. The range is 1..100 by default.",
		examples: []string{
			"oddsmith wasp difficulty",
			"oddsmith wasp difficulty 1..5000 --variant scorpion --rule runs=remove --format csv",
		},
		most:     1,
		rulings:  wasp.Rulings(),
		sampling: &sampling{headline: "every deal's win rate", studies: []sim.Study{new(patience.Difficulty)}},
		setup: func(flags *pflag.FlagSet) action {
			setup := waspSetupFlags(flags)
			return func(c *call) (answer, error) {
				study := patience.Difficulty{Setup: setup(c), Deals: "1..100", Workers: *c.trials.workers}
				if len(c.operands) > 0 {
					study.Deals = c.operands[0]
				}
				r, err := study.Run(c.ctx, c.options(400))
				return answer{result: r, doc: waspDifficultyDocument(r), sample: &r.Sample}, err
			}
		},
	}
}

func waspDifficultyDocument(r patience.DifficultyResult) reports.Document {
	all := len(r.Winnable) + len(r.Lost) + len(r.Unknown)
	doc := reports.Document{
		Title:    "Winnable " + waspTitles[r.Variant] + " deals by difficulty",
		Answer:   fmt.Sprintf("%v of these %s can be won.", reports.Count(len(r.Winnable)), counted(all, "deal")),
		Warnings: waspUnknownWarning(uint64(len(r.Unknown)), "which may be won or lost", r.Effort),
		Notes:    []string{strings.ReplaceAll(waspGrades, "\n", " ")},
		Facts:    waspFacts(r.Setup, true),
	}
	table := reports.Table{Title: "Winnable deals, easiest first", Columns: []string{"Deal", "Grade", "Casual player wins", "Solver's nodes"}}
	chart := reports.Bars{Title: doc.Title, Category: "Grade", Value: reports.Axis{Label: "Deals"}}
	var counts []reports.Interval
	for i, d := range r.Winnable {
		table.Add(text(d.Deal.String()), text(d.Grade), rate(d.WinRate), reports.Count(d.Nodes))
		if i == 0 || d.Grade != r.Winnable[i-1].Grade {
			chart.Categories, counts = append(chart.Categories, d.Grade), append(counts, reports.Interval{})
		}
		counts[len(counts)-1] = reports.Exactly(counts[len(counts)-1].Value + 1)
	}
	if n := len(r.Winnable); n > 1 {
		doc.Answer += fmt.Sprintf(" The easiest is %v and the hardest is %v.", r.Winnable[0].Deal, r.Winnable[n-1].Deal)
	}
	list := func(label string, deals []wasp.DealNumber) {
		if len(deals) > 0 {
			doc.Notes = append(doc.Notes, label+": "+strings.Trim(fmt.Sprint(deals), "[]")+".")
		}
	}
	list("Cannot be won", r.Lost)
	list("Unknown", r.Unknown)
	chart.Series = []reports.Series{{Y: counts}}
	doc.Tables, doc.Charts = []reports.Table{table}, []reports.Chart{chart}
	return doc
}
