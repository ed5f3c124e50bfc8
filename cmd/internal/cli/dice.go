package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/dice"
)

func diceCommand() *command {
	return &command{
		name:     "dice",
		operands: "EXPR...",
		summary:  "the exact distribution of a dice expression, or several side by side",
		about: `  3d6, D3+3, (d4+1)*2   sums and arithmetic
  4d6kh3, 2d20kl1       keep the highest or lowest; dh and dl drop them
  10d10!                explode: a top face rolls again and adds to that die
  2d4ro<=3              re-roll once
  12d6>=5               count the dice that succeed

Put quotes around an expression with any of < > ! * ( ). Nothing is rolled
unless --trials or --precision asks for a sampled check.`,
		examples: []string{
			"oddsmith dice 4d6kh3",
			"oddsmith dice 2d6+1 d12+2 --plot compare.png",
			"oddsmith dice '10d10!' --depth 20 --trials 1e6",
		},
		least: 1, most: many, signed: true,
		sampling: &sampling{headline: "the first expression's mean", studies: []sim.Study{new(dice.Odds)}},
		setup: func(flags *pflag.FlagSet) action {
			depth := wholeFlag(flags, "depth", strconv.Itoa(dice.DefaultDepth), "an exploding die rolls at most `N` extra times", 0, dice.MaxDepth)
			all := flags.Bool("all", false, "give every result a row of its own, however many there are")
			return func(c *call) (answer, error) {
				study, err := diceRead(c, *depth)
				if err != nil {
					return answer{}, err
				}
				var r dice.OddsResult
				var sample *sim.Sample
				if opts := c.options(0); opts.Trials == 0 && opts.Precision == 0 {
					r, err = study.Solve(c.ctx)
				} else {
					r, err = study.Run(c.ctx, opts)
					sample = &r.Sample
				}
				if err != nil {
					return answer{}, err
				}
				return answer{result: r, doc: diceDocument(r, *depth, *all), sample: sample}, nil
			}
		},
	}
}

func diceRead(c *call, depth int) (study dice.Odds, err error) {
	for _, operand := range c.operands {
		operand = strings.TrimPrefix(operand, " ") // see shieldSigned
		e, err := dice.ParseDepth(operand, depth)
		if fault, ok := errors.AsType[*input.Error](err); ok {
			return study, fmt.Errorf("%w\n%s", err, dicePointAt(operand, fault.Column))
		}
		study.Expressions = append(study.Expressions, e)
	}
	return study, nil
}

// dicePointAt shows the text around a column, with a caret under it.
func dicePointAt(expression string, column int) string {
	const context = 30
	runes := []rune(input.Plain(expression))
	at := min(column-1, len(runes))
	show := func(part []rune) string { return strings.Trim(strconv.QuoteToGraphic(string(part)), `"`) }
	before, rest := show(runes[max(0, at-context):at]), show(runes[at:min(at+context, len(runes))])
	return "  " + before + rest + "\n  " + strings.Repeat(" ", uniseg.StringWidth(before)) + "^"
}
