package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/destiny"
	"github.com/oddsmith/oddsmith/strategies/spending"
)

func destinyWound() *command {
	return &command{
		name:    "wound",
		summary: "the chance to wound, with points to spend on the dice",
		about: `Give the roll as --need, or look it up with --strength and --defence. Where a
wound takes two rolls, such as 6/4, points spent on the first count on the
second too.`,
		examples: []string{
			"oddsmith destiny wound --need 6/4 --destiny 2",
			"oddsmith destiny wound --strength 4 --defence 7 --attacks 3 --wounds 2 --destiny 3",
		},
		rulings: destiny.Rulings(),
		setup: func(flags *pflag.FlagSet) action {
			readNeed := destinyNeedFlags(flags)
			points := destinyPointsFlag(flags, "destiny", "0", "the Hero has `N` points")
			attacks := wholeFlag(flags, "attacks", "1", "it rolls `N` dice", 1, destiny.MaxAttacks)
			wounds := wholeFlag(flags, "wounds", "1", "at least `N` of them must wound", 1, destiny.MaxAttacks)
			return func(c *call) (answer, error) {
				need, err := readNeed(c)
				if err != nil {
					return answer{}, err
				}
				r, err := spending.Wound{Need: need, Attacks: *attacks, Wounds: *wounds, Destiny: *points}.Solve(c.ctx)
				feat := fmt.Sprintf("strikes at least %s from %s on %v", counted(*wounds, "wound"), counted(*attacks, "attack"), need)
				if *attacks == 1 {
					feat = "wounds on " + need.String()
				}
				doc := destinySuccessDocument("Destiny wound", feat, *points, r)
				if !need.Possible() {
					doc.Answer = "No roll can wound, whatever is spent."
				}
				return answer{result: r, doc: doc}, err
			}
		},
	}
}

// destinyNeedFlags declares the two ways to give a wound roll, and returns what reads them.
func destinyNeedFlags(flags *pflag.FlagSet) func(*call) (destiny.Need, error) {
	need := parsedFlag(flags, "need", "", "the `ROLL` to wound, such as 5 or 6/4", destiny.ParseNeed)
	strength := wholeFlag(flags, "strength", "", "the Hero's Strength `N`, in place of --need", 1, destiny.MaxStat)
	defence := wholeFlag(flags, "defence", "", "the target's Defence `N`", 1, destiny.MaxStat)
	readChart := destinyChartFlag(flags)
	return func(c *call) (destiny.Need, error) {
		switch lookup := c.given("strength", "defence", "chart"); {
		case lookup == "":
			return *need, c.require("need")
		case c.flags.Changed("need"):
			return *need, input.Errorf("give --need or %s, not both", lookup)
		case *strength == 0 || *defence == 0:
			return *need, input.Errorf("to look up the roll, give both --strength and --defence")
		}
		chart, err := readChart(c)
		return chart.Need(*strength, *defence), err
	}
}

func destinyResolve() *command {
	return &command{
		name:    "resolve",
		summary: "the chance to ignore wounds with Heroic Resolve",
		about: `Each try costs a point, and a 4+ ignores one wound. A Hero may try again on the
same wound while its points last.`,
		examples: []string{
			"oddsmith destiny resolve --wounds 2 --destiny 3",
			"oddsmith destiny resolve --wounds 2 --destiny 4 --rule resolve-boost=yes",
		},
		rulings: destiny.Rulings(),
		setup: func(flags *pflag.FlagSet) action {
			wounds := wholeFlag(flags, "wounds", "1", "`N` wounds are coming, and all must be ignored", 0, destiny.MaxWounds)
			points := destinyPointsFlag(flags, "destiny", "", "the Hero has `N` points")
			return func(c *call) (answer, error) {
				if err := c.require("destiny"); err != nil {
					return answer{}, err
				}
				r, err := spending.Resolve{Wounds: *wounds, Destiny: *points, Rulings: c.rulings}.Solve(c.ctx)
				return answer{result: r, doc: destinySuccessDocument("Heroic Resolve", "ignores "+counted(*wounds, "wound"), *points, r)}, err
			}
		},
	}
}

func destinySuccessDocument(title, feat string, points int, r spending.SuccessResult) reports.Document {
	table := reports.Table{Title: "By the Hero's points", Columns: []string{"Points", "Success", ""}}
	chart := reports.Bars{Title: "The chance that a Hero " + feat, Category: "Points", Value: reports.Axis{Label: "Success", Percent: true}, Series: []reports.Series{{}}}
	for held, p := range r.ByPoints {
		table.Add(reports.Count(held), reports.Percent(p), reports.Bar(p))
		chart.Categories, chart.Series[0].Y = append(chart.Categories, strconv.Itoa(held)), append(chart.Series[0].Y, reports.Exactly(p))
	}
	return reports.Document{
		Title:  title,
		Answer: fmt.Sprintf("With %s to spend, a Hero %s %v of the time.", counted(points, "point"), feat, reports.Percent(r.Success)),
		Tables: []reports.Table{table},
		Charts: []reports.Chart{chart},
		Notes:  []string{"These figures are exact, for a Hero that spends whatever it takes.", destinyRulingsNote},
	}
}
