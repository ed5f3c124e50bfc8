package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/strands"
	"github.com/oddsmith/oddsmith/strategies/retention"
)

func strandsAdvise() *command {
	return &command{
		name:     "advise",
		operands: "[PLAN]",
		summary:  "which dice to keep or re-roll, and in mid-round whether to spend one now",
		about: `With --roll, ranks every way to keep the dice. After a Farseer's re-roll, ask
again with the new --roll, and name the new face with --rerolled.
With --step and --left, says whether to spend a die on the next roll.

` + strandsPlanHelp,
		examples: []string{
			"oddsmith strands advise --roll 122455",
			"oddsmith strands advise plan.yaml --roll 1,2,2,4,5,5 --farseers 2",
			"oddsmith strands advise plan.yaml --roll 2,2,4,5,5,6 --farseers 2 --rerolled 6",
			`oddsmith strands advise --step "Bright lances" --attacks 1 --left 4,5 --wounds "Leman Russ=5"`,
		},
		most:    1,
		rulings: strands.Rulings(),
		setup: func(flags *pflag.FlagSet) action {
			roll := flags.String("roll", "", "the `DICE` rolled, such as 122455 or 1,2,2,4,5,5")
			rerolled := flags.String("rerolled", "", "the `DICE` of the roll that came of a Farseer's re-roll")
			midround, shared := strandsDeclareMidround(flags), strandsDeclare(flags)
			return func(c *call) (answer, error) {
				plan, planErr := shared.plan(c)
				midway := c.given("step", "left", "attacks", "wounds", "failed") != ""
				if midway == flags.Changed("roll") || midway && flags.Changed("rerolled") {
					return answer{}, errors.Join(planErr, input.Errorf("give either --roll, such as --roll 122455, or in mid-round --step and --left"))
				}
				if midway {
					return midround.advise(c, shared, plan, planErr)
				}
				question := retention.Advice{Plan: plan, Effort: *shared.effort, Rulings: c.rulings}
				var rollErr, rerolledErr error
				question.Roll, rollErr = strandsFaces("roll", *roll, plan.Allowance.ParseRoll)
				question.Rerolled, rerolledErr = strandsFaces("rerolled", *rerolled, strands.ParseDice)
				if err := errors.Join(planErr, rollErr, rerolledErr); err != nil {
					return answer{}, err
				}
				r, err := question.Solve(c.ctx)
				if err != nil {
					return answer{}, err
				}
				return shared.answer(c, plan, r, strandsAdviceDocument(r), r.Approximation), nil
			}
		},
	}
}

func strandsAdviceDocument(r retention.AdviceResult) reports.Document {
	choices := reports.Table{
		Title: "Every choice from this roll", Columns: []string{"Keep", "Gain", "Behind", ""},
		Note: fmt.Sprintf("With no fate dice the round is worth %v points.", strandsPoints(r.Baseline)),
	}
	chart := reports.Bars{Title: fmt.Sprintf("What to keep from %v", r.Roll), Category: "Keep", Value: reports.Axis{Label: "Gain, in points"}, Series: make([]reports.Series, 1)}
	for _, choice := range r.Choices {
		choices.Add(text(choice.Keep.String()), strandsPoints(choice.Gain), strandsPoints(r.Choices[0].Gain-choice.Gain), reports.Bar(choice.Gain))
		chart.Categories, chart.Series[0].Y = append(chart.Categories, choice.Keep.String()), append(chart.Series[0].Y, reports.Exactly(choice.Gain))
	}
	doc := reports.Document{
		Title:    fmt.Sprintf("Strands of Fate: the roll %v", r.Roll),
		Answer:   strandsAdviceAnswer(r),
		Tables:   []reports.Table{choices},
		Passages: strandsOutlooks(fmt.Sprintf("Where to spend %v", r.Best.Keep), r.Dice),
		Charts:   []reports.Chart{chart},
	}
	if len(r.Rerolls) > 0 {
		rerolls := reports.Table{Title: "What to re-roll now", Columns: []string{"Re-roll", "Mean gain", "Against no re-roll"}}
		for _, reroll := range r.Rerolls {
			rerolls.Add(text(reroll.Faces.String()), strandsPoints(reroll.Gain), strandsPoints(reroll.Gain-r.Best.Gain).Signed())
		}
		doc.Tables = append(doc.Tables, rerolls)
	}
	return doc
}

func strandsAdviceAnswer(r retention.AdviceResult) string {
	var deeds []string
	for _, shift := range r.Shifts {
		deeds = append(deeds, fmt.Sprintf("shift a %d to a %d", shift.From, shift.To))
	}
	keep := fmt.Sprintf("%s, for a gain of %v points.", input.And(append(deeds, fmt.Sprint("keep ", r.Best.Keep))), strandsPoints(r.Best.Gain))
	switch {
	case r.Reroll.Len() > 0:
		var faces []string
		for _, face := range r.Reroll.Faces() {
			faces = append(faces, fmt.Sprint("a ", face))
		}
		return fmt.Sprintf("Re-roll %s first, for a mean gain of %v points. With no re-roll you would %s", input.And(faces), strandsPoints(r.Gain), keep)
	case len(r.Rerolls) > 0:
		return "Re-roll nothing, and " + keep
	}
	return strings.ToUpper(keep[:1]) + keep[1:]
}

// strandsOutlooks says in words what becomes of each die.
func strandsOutlooks(title string, dice []retention.Outlook) []reports.Passage {
	const mostNamed = 3
	passage, nth := reports.Passage{Title: title}, 0
	for i, die := range dice {
		if nth++; i == 0 || dice[i-1].Face != die.Face {
			nth = 0
		}
		name := "The "
		if nth > 0 || i+1 < len(dice) && dice[i+1].Face == die.Face {
			name += strandsOrdinals[nth] + " "
		}
		name += fmt.Sprintf("%d (%s)", die.Face, die.Face.Roll())
		if len(die.Spent) == 0 {
			passage.Lines = append(passage.Lines, name+" is never worth spending in this plan.")
			continue
		}
		passage.Lines = append(passage.Lines, fmt.Sprintf("%s adds %v points. Spend it", name, strandsPoints(die.Worth)))
		for _, use := range die.Spent[:min(len(die.Spent), mostNamed)] {
			passage.Lines = append(passage.Lines, fmt.Sprintf("  on %s in %v of rounds,", use.Step, reports.Percent(use.P)))
		}
		if more := len(die.Spent) - mostNamed; more > 0 {
			passage.Lines = append(passage.Lines, fmt.Sprintf("  less often on %s,", counted(more, "other step")))
		}
		unused := fmt.Sprintf("  and it goes unused in %v.", reports.Percent(die.Unused))
		if die.Unused == 0 {
			unused = "  and it never goes unused."
		}
		passage.Lines = append(passage.Lines, unused)
	}
	if len(dice) == 0 {
		return nil
	}
	return []reports.Passage{passage}
}

// strandsOrdinals go up to the most dice that an army can retain.
var strandsOrdinals = []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh"}
