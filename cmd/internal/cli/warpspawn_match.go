package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	commanding "github.com/oddsmith/oddsmith/strategies/command"
)

func warpspawnMatch() *command {
	return &command{
		name:     "match",
		operands: "A B",
		summary:  "whole games between two armies, with what each unit does",
		about: `The greedy policy plays its best cards and aims where its dice remove the most
threat. Search picks what to deploy by rollouts, and is far slower. Random makes
every choice by chance.

` + warpspawnRosterHelp,
		examples: []string{
			"oddsmith warpspawn match ork eldar",
			"oddsmith warpspawn match mine.xlsx squat --policy-b search",
			"oddsmith warpspawn match ork eldar --replay 3",
		},
		least:    2,
		most:     2,
		rulings:  warpspawn.Rulings(),
		sampling: &sampling{headline: "A's win rate", studies: []sim.Study{new(commanding.Match)}},
		setup: func(flags *pflag.FlagSet) action {
			policyA, policyB := warpspawnPolicyFlag(flags, "policy-a", "A"), warpspawnPolicyFlag(flags, "policy-b", "B")
			replay := countFlag(flags, "replay", "", "also tell game `N` turn by turn, counting from 1", 1, sim.MaxTrials)
			inputs := warpspawnInputFlags(flags, true)
			return func(c *call) (answer, error) {
				in, err := inputs(c)
				if err != nil {
					return answer{}, err
				}
				study := commanding.Match{A: in.armies[0], B: in.armies[1], PolicyA: *policyA, PolicyB: *policyB, Tables: in.tables, Rulings: c.rulings}
				opts := c.options(warpspawnUsualTrials(warpspawnGames, max(policyA.Cost(), policyB.Cost())))
				var r struct {
					commanding.MatchResult
					Replay []string `json:"replay,omitempty"`
				}
				if *replay > 0 {
					if r.Replay, err = study.Replay(c.ctx, opts.Seed, *replay); err != nil {
						return answer{}, err
					}
				}
				if r.MatchResult, err = study.Run(c.ctx, opts); err != nil {
					return answer{}, err
				}
				doc := warpspawnMatchDocument(study, r.MatchResult, in.warnings)
				if *replay > 0 {
					doc.Passages = []reports.Passage{{Title: fmt.Sprintf("Game %d: A is %s, B is %s", *replay, study.A.Name, study.B.Name), Lines: r.Replay}}
				}
				return answer{result: r, doc: doc, sample: &r.Sample}, nil
			}
		},
	}
}

func warpspawnMatchDocument(study commanding.Match, r commanding.MatchResult, warnings []string) reports.Document {
	a, b := study.A.Name, study.B.Name
	outcomes, chart := warpspawnOutcomes(a, b, r.Outcomes)
	outcomes.Note = fmt.Sprintf("With a draw as half a win, %s scores %v.", a, rate(r.Score))
	if r.Unfinished > 0 {
		warnings = append(warnings, fmt.Sprintf("%s reached %d turns with no winner, and counted as drawn.", counted(r.Unfinished, "game"), warpspawn.MaxTurns))
	}
	return reports.Document{
		Title:    fmt.Sprintf("Warpspawn match: %s against %s", a, b),
		Answer:   fmt.Sprintf("%s wins %v of games and %s wins %v. A game lasts %v turns on average.", a, rate(r.A), b, rate(r.B), estimate(r.Turns.Mean)),
		Warnings: warnings,
		Tables:   []reports.Table{outcomes, warpspawnUnitTable(a, r.UnitsA), warpspawnUnitTable(b, r.UnitsB), distributionTable("Game length", "Turns", r.Turns)},
		Charts:   []reports.Chart{chart, distributionChart("Game length", "Turns", r.Turns), warpspawnHitsChart(a, r.UnitsA), warpspawnHitsChart(b, r.UnitsB)},
		Notes:    []string{"A unit's figures are for all its cards together in one game. Hits beyond what a target had left do not count. Turns lived is for each time that a card is deployed, up to the game's end."},
		Facts:    warpspawnPolicyFact(study.PolicyA, study.PolicyB),
	}
}

func warpspawnUnitTable(army string, units []commanding.UnitRecord) reports.Table {
	t := reports.Table{Title: "Units of " + army, Columns: []string{"Unit", "Deployed", "Hits dealt", "Hits taken", "Turns lived"}}
	for _, u := range units {
		var lifespan reports.Cell
		if u.Lifespan != nil {
			lifespan = estimate(*u.Lifespan)
		}
		t.Add(text(u.Unit), estimate(u.Deployed), estimate(u.HitsDealt), estimate(u.HitsTaken), lifespan)
	}
	return t
}

func warpspawnHitsChart(army string, units []commanding.UnitRecord) reports.Chart {
	chart := reports.Bars{Title: "Units of " + army, Category: "Unit", Value: reports.Axis{Label: "Hits in a game"}}
	dealt, taken := reports.Series{Name: "dealt"}, reports.Series{Name: "taken"}
	for _, u := range units {
		chart.Categories = append(chart.Categories, u.Unit)
		dealt.Y, taken.Y = append(dealt.Y, reports.Interval(u.HitsDealt)), append(taken.Y, reports.Interval(u.HitsTaken))
	}
	chart.Series = []reports.Series{dealt, taken}
	return chart
}
