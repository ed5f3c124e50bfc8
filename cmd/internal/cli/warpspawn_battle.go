package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	commanding "github.com/oddsmith/oddsmith/strategies/command"
)

func warpspawnBattle() *command {
	return &command{
		name:     "battle",
		operands: "A B",
		summary:  "who is left after one battle of everything listed",
		about: `Every card is deployed and rolls on its tables, then one Ranged and one Close
phase are fought. For one card against one, the exact answer is given too.

` + warpspawnRosterHelp,
		examples: []string{"oddsmith warpspawn battle tank.csv mob.csv", "oddsmith warpspawn battle ork eldar --rule range-ties=alternate"},
		least:    2,
		most:     2,
		rulings:  warpspawn.Rulings(),
		sampling: &sampling{headline: "A's win rate", studies: []sim.Study{new(commanding.Battle)}},
		setup: func(flags *pflag.FlagSet) action {
			policyA, policyB := warpspawnPolicyFlag(flags, "policy-a", "A"), warpspawnPolicyFlag(flags, "policy-b", "B")
			inputs := warpspawnInputFlags(flags, false)
			return func(c *call) (answer, error) {
				in, err := inputs(c)
				if err != nil {
					return answer{}, err
				}
				study := commanding.Battle{A: in.armies[0], B: in.armies[1], PolicyA: *policyA, PolicyB: *policyB, Tables: in.tables, Rulings: c.rulings}
				r, err := study.Run(c.ctx, c.options(warpspawnUsualTrials(1000*study.Engine().Block, 1)))
				if err != nil {
					return answer{}, err
				}
				return answer{result: r, doc: warpspawnBattleDocument(study, r, in.warnings), sample: &r.Sample}, nil
			}
		},
	}
}

func warpspawnBattleDocument(study commanding.Battle, r commanding.BattleResult, warnings []string) reports.Document {
	a, b := study.A.Name, study.B.Name
	outcomes, chart := warpspawnOutcomes(a, b, r.Outcomes)
	doc := reports.Document{
		Title:    fmt.Sprintf("Warpspawn battle: %s against %s", a, b),
		Answer:   fmt.Sprintf("%s wins %v of battles and %s wins %v.", a, rate(r.A), b, rate(r.B)),
		Warnings: warnings,
		Notes:    []string{"A side wins if it alone has units left. A draw is both wiped out, or a stalemate."},
		Facts:    warpspawnPolicyFact(study.PolicyA, study.PolicyB),
	}
	if exact := r.Exact; exact != nil {
		doc.Answer += fmt.Sprintf(" The exact chances are %v and %v.", reports.Percent(exact.A), reports.Percent(exact.B))
		outcomes.Columns = append(outcomes.Columns, "Exact")
		for i, p := range []float64{exact.A, exact.B, exact.Draw} {
			outcomes.Rows[i] = append(outcomes.Rows[i], reports.Percent(p))
		}
	} else if study.A.Cards()+study.B.Cards() == 2 && !r.Partial {
		doc.Notes = append(doc.Notes, "There is no exact answer under the random policy, or for units whose Hits or loadouts are too many to add up quickly.")
	}
	doc.Tables = []reports.Table{outcomes}
	units := reports.Table{Title: "Survivors by unit", Columns: []string{"Army", "Unit", "Deployed", "Left"}}
	survivors := reports.Columns{Title: "Survivors", X: reports.Axis{Label: "Cards left"}, Y: reports.Axis{Label: "Share of trials", Percent: true}}
	for side, s := range []commanding.Survivors{r.SurvivorsA, r.SurvivorsB} {
		name := []string{a, b}[side]
		doc.Tables = append(doc.Tables, distributionTable("Survivors of "+name, "Cards left", s.Cards))
		survivors.Series = append(survivors.Series, distributionSeries(name, s.Cards))
		for _, u := range s.Units {
			units.Add(text(name), text(u.Unit), reports.Count(u.Deployed), estimate(u.Left))
		}
	}
	doc.Tables, doc.Charts = append(doc.Tables, units), []reports.Chart{chart, survivors}
	return doc
}
