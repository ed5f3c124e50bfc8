package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience"
)

func waspHint() *command {
	return &command{
		name:     "hint",
		operands: "FILE",
		summary:  "rank the legal moves of a board without looking at its hidden cards",
		about:    waspBoardHelp + "\nFace-down and stock cards may be ??. If they are given, they are not looked at.",
		examples: []string{
			"oddsmith wasp hint board.txt",
			"oddsmith wasp deal 7 | oddsmith wasp hint - --precision 1%",
		},
		least: 1, most: 1,
		rulings:  wasp.Rulings(),
		sampling: &sampling{headline: "the best move's win rate", studies: []sim.Study{new(patience.Hint)}},
		setup: func(flags *pflag.FlagSet) action {
			setupOf := waspSetupFlags(flags)
			return func(c *call) (answer, error) {
				setup := setupOf(c)
				rules, err := setup.Rules()
				if err != nil {
					return answer{}, err
				}
				file, err := c.read(c.operands[0])
				if err != nil {
					return answer{}, err
				}
				view, err := rules.ParseView(file.name, file.data)
				if err != nil {
					return answer{}, err
				}
				usual := max(200, waspUsualTrials(setup, patience.Solver)/100)
				r, err := patience.Hint{Setup: setup, Board: file.data}.Run(c.ctx, c.options(usual))
				return answer{result: r, doc: waspHintDocument(r, view), sample: &r.Sample}, err
			}
		},
	}
}

func waspHintDocument(r patience.HintResult, view wasp.Board) reports.Document {
	const mostCharted = 12
	doc := reports.Document{
		Title:    waspTitles[r.Variant] + " hint",
		Answer:   "There is no legal move: the game is lost.",
		Passages: []reports.Passage{{Title: "The board, as it was read", Lines: waspBoardLines(view)}},
		Notes:    []string{"Each figure is " + r.Kind + ". All moves are tried on the same guesses at the hidden cards; of two that tie, the one that uncovers more comes first."},
		Facts:    waspFacts(r.Setup, true),
	}
	table := reports.Table{Title: "Moves, best first", Columns: []string{"Move", "Still winnable"}}
	chart := reports.Bars{
		Title: "The best moves", Category: "Move",
		Value: reports.Axis{Label: "Chance that the board can still be won", Percent: true}, Series: []reports.Series{{}},
	}
	var unknown uint64
	for i, m := range r.Moves {
		table.Add(text(m.Move.String()), rate(m.WinRate))
		if unknown += m.Unknown; i < mostCharted {
			chart.Categories, chart.Series[0].Y = append(chart.Categories, m.Move.String()), append(chart.Series[0].Y, reports.Interval(m.WinRate))
		}
	}
	switch {
	case r.Won:
		doc.Answer = "The game is won already."
	case len(r.Moves) > 0 && r.Moves[0].WinRate.Value == 0:
		doc.Answer = "No move wins on any guess at the hidden cards that was tried."
	case len(r.Moves) > 0:
		doc.Answer = fmt.Sprintf("%v. The chance that the board can still be won is then %v.", r.Moves[0].Move, rate(r.Moves[0].WinRate))
	}
	doc.Warnings, doc.Tables, doc.Charts = waspUnknownWarning(unknown, waspWidens, r.Effort), []reports.Table{table}, []reports.Chart{chart}
	return doc
}
