package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/strands/battlescribe"
)

func strandsImport() *command {
	return &command{
		name:     "import",
		operands: "ROSTER",
		summary:  "draft a plan from a BattleScribe roster",
		about: `Reads a .ros or .rosz file for Warhammer 40,000 9th or 8th Edition, and prints
a plan that is ready to run. Its steps are a guess, against stock targets, and
its comments list what it could not model.`,
		examples: []string{
			"oddsmith strands import army.rosz > plan.yaml",
			"oddsmith strands import army.rosz | oddsmith strands advise - --roll 122455",
		},
		least: 1,
		most:  1,
		setup: func(*pflag.FlagSet) action {
			return func(c *call) (answer, error) {
				file, err := c.read(c.operands[0])
				if err != nil {
					return answer{}, err
				}
				r, err := battlescribe.Import(file.name, file.data)
				return answer{result: r, doc: strandsRosterDocument(r)}, err
			}
		},
	}
}

func strandsRosterDocument(r battlescribe.Roster) reports.Document {
	units := reports.Table{Title: "Units", Columns: []string{"Unit", "Detachment", "Craftworld", "Models", "Points", "Not modelled"}}
	chart := reports.Bars{Title: "Points by unit", Category: "Unit", Value: reports.Axis{Label: "Points"}, Series: make([]reports.Series, 1)}
	for _, u := range r.Units {
		units.Add(text(u.Label), text(u.Detachment), text(u.Craftworld), reports.Count(u.Models), reports.Number(u.Points, 0), text(strings.Join(u.Unmodelled, "; ")))
		chart.Categories, chart.Series[0].Y = append(chart.Categories, u.Label), append(chart.Series[0].Y, reports.Exactly(u.Points))
	}
	return reports.Document{
		Title: "Strands of Fate: a plan for " + r.Name,
		Answer: fmt.Sprintf("The roster has %s in %s, at %v points. The plan's steps are a guess, against stock targets.",
			counted(len(r.Units), "unit"), counted(len(r.Detachments), "detachment"), reports.Number(r.Points, 0)),
		Warnings: r.Warnings,
		Tables:   []reports.Table{units},
		Charts:   []reports.Chart{chart},
		File:     r.Plan,
	}
}
