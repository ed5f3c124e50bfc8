package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/wasp"
)

func waspDeal() *command {
	return &command{
		name:     "deal",
		operands: "N",
		summary:  "the layout that PySolFC deals for a game number",
		about:    "N runs from 1 to 10^20, or from ms1 to ms8589934591. N..M gives a range. The\noutput is a board that solve and hint read.",
		examples: []string{
			"oddsmith wasp deal 1",
			"oddsmith wasp deal 32000 --variant double-scorpion > board.txt",
		},
		least: 1, most: 1,
		rulings: wasp.Rulings(),
		setup: func(flags *pflag.FlagSet) action {
			variant := waspVariantFlag(flags)
			return func(c *call) (answer, error) {
				rules, err := wasp.NewRules(*variant, c.rulings)
				if err != nil {
					return answer{}, err
				}
				numbers, err := wasp.ParseDeals(c.operands[0], waspMaxDeals/10)
				if err != nil {
					return answer{}, err
				}
				r := waspLayouts{Variant: *variant}
				for _, n := range numbers {
					r.Deals = append(r.Deals, waspLayout{n, rules.Numbered(n)})
				}
				return answer{result: r, doc: waspDealDocument(r)}, nil
			}
		},
	}
}

type waspLayouts struct {
	Variant wasp.Variant `json:"variant"`
	Deals   []waspLayout `json:"deals"`
}

type waspLayout struct {
	Deal  wasp.DealNumber `json:"deal"`
	Board wasp.Board      `json:"board"`
}

func waspDealDocument(r waspLayouts) reports.Document {
	game := waspTitles[r.Variant]
	table := reports.Table{Title: "Layouts", Columns: []string{"Deal", "Pile", "Cards, bottom first"}}
	var boards []string
	for _, d := range r.Deals {
		boards = append(boards, fmt.Sprintf("# %s %v\n%v", game, d.Deal, d.Board))
		for _, line := range waspBoardLines(d.Board) {
			pile, cards, _ := strings.Cut(line, ": ")
			table.Add(text(d.Deal.String()), text(strings.TrimSpace(pile)), text(cards))
		}
	}
	return reports.Document{
		Title:  game + " deals",
		Answer: fmt.Sprintf("PySolFC deals %s as follows; <5C> is face down.", counted(len(r.Deals), game+" layout")),
		Tables: []reports.Table{table},
		File:   strings.Join(boards, "\n"),
	}
}

// waspBoardLines is a board's notation with its piles numbered.
func waspBoardLines(b wasp.Board) []string {
	lines := strings.Split(strings.TrimSpace(b.String()), "\n")
	for pile := 1; pile < len(lines); pile++ {
		lines[pile] = fmt.Sprintf("%5d: %s", pile, lines[pile])
	}
	return lines
}

func waspCards(cards []wasp.Card) string { return strings.Trim(fmt.Sprint(cards), "[]") }
