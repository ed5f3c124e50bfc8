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

// strandsMidround are the flags of advise that say how far the round has gone.
type strandsMidround struct {
	step, left     *string
	attacks        *int
	wounds, failed *[]string
}

func strandsDeclareMidround(flags *pflag.FlagSet) strandsMidround {
	return strandsMidround{
		step:    flags.String("step", "", "in mid-round, the `STEP` reached, by name or number"),
		left:    flags.String("left", "", "in mid-round, the fate `DICE` left"),
		attacks: wholeFlag(flags, "attacks", "", "`N` of the step's attacks are left, the next included; by default all", 1, 1000),
		wounds:  flags.StringArray("wounds", nil, "the wounds that a unit has lost so far, as `UNIT=N`; may repeat"),
		failed:  flags.StringArray("failed", nil, "an earlier `STEP` whose roll failed; may repeat"),
	}
}

func (m strandsMidround) advise(c *call, shared strandsFlags, plan strands.Plan, planErr error) (answer, error) {
	question := retention.Midround{Plan: plan, Step: *m.step, Attacks: *m.attacks, Failed: *m.failed, Effort: *shared.effort, Rulings: c.rulings}
	var leftErr, woundsErr, missing error
	question.Left, leftErr = strandsFaces("left", *m.left, strands.ParseDice)
	question.Lost, woundsErr = strandsWounds(*m.wounds)
	if !c.flags.Changed("step") || !c.flags.Changed("left") {
		missing = input.Errorf("in mid-round, give both --step and --left")
	}
	if err := errors.Join(planErr, missing, leftErr, woundsErr); err != nil {
		return answer{}, err
	}
	r, err := question.Solve(c.ctx)
	if err != nil {
		return answer{}, err
	}
	return shared.answer(c, plan, r, strandsMidroundDocument(r), r.Approximation), nil
}

func strandsWounds(pairs []string) (map[string]int, error) {
	lost := map[string]int{}
	for _, pair := range pairs {
		at := strings.LastIndex(pair, "=")
		wounds, err := input.Whole(pair[at+1:], 0, 1_000_000)
		if at < 0 || err != nil {
			return nil, input.Errorf(`--wounds: expected a unit and the wounds that it has lost, such as "Leman Russ=5", not %s`, input.Quote(pair))
		}
		if _, twice := lost[pair[:at]]; twice {
			return nil, input.Errorf("--wounds: %s is given twice", input.Quote(pair[:at]))
		}
		lost[pair[:at]] = wounds
	}
	return lost, nil
}

func strandsMidroundDocument(r retention.MidroundResult) reports.Document {
	doc := reports.Document{
		Title:    fmt.Sprintf("Strands of Fate: %s, holding %v", r.Step, r.Left),
		Passages: strandsOutlooks("From here on", r.Dice),
		Notes:    []string{"Earlier tests are taken to have succeeded unless --failed names them, and units to be unhurt unless --wounds does."},
	}
	rolls := reports.Table{Title: "Spend one now?", Columns: []string{"Roll", "Advice", "Spending gains"}}
	chart := reports.Bars{Title: r.Step + ": spend now or hold?", Value: reports.Axis{Label: "Points"}, Series: make([]reports.Series, 1)}
	bar := func(name string, points float64) {
		chart.Categories, chart.Series[0].Y = append(chart.Categories, name), append(chart.Series[0].Y, reports.Exactly(points))
	}
	var sentences []string
	for _, v := range r.Rolls {
		advice := []string{"Hold the %d", "Spend a %d", "Spend both %ds"}[v.Spend]
		advice, margin := fmt.Sprintf(advice, v.Face), fmt.Sprintf("%v points better than %s", strandsPoints(max(v.Margin, -v.Margin)), []string{"spending", "holding"}[min(v.Spend, 1)])
		if strandsPoints(v.Margin).String() == strandsPoints(0).String() {
			margin = "it makes little or no difference"
		}
		sentences = append(sentences, fmt.Sprintf("%s on the %s (%s).", advice, v.Roll, margin))
		rolls.Add(text(v.Roll), text(advice), strandsPoints(v.Margin).Signed())
		bar("Spending on the "+v.Roll+", against holding", v.Margin)
	}
	bar("All the dice left, against none", r.Gain)
	if len(sentences) == 0 {
		sentences = []string{"Spend nothing: no die that you hold can help in this step."}
		rolls.Add(text("any"), text("Spend nothing"), strandsPoints(0))
	}
	if r.Attacks > 0 {
		rolls.Note = fmt.Sprintf("For the next attack of the %d left, if it gets as far as that roll and no die is spent on an earlier one.", r.Attacks)
	}
	doc.Answer = fmt.Sprintf("%s The dice left are worth %v points.", strings.Join(sentences, " "), strandsPoints(r.Gain))
	doc.Tables, doc.Charts = []reports.Table{rolls}, []reports.Chart{chart}
	return doc
}
