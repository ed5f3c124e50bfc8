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
				usual := max(400, waspUsualTrials(setup, patience.Solver)/40)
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
		Notes: []string{`"Wins in play" is ` + r.Kind + `. "Winnable" is the share won by a player who is shown every card after the move, which no real player can beat. ` +
			"All moves are tried on the same arrangements."},
		Facts: waspFacts(r.Setup, true),
	}
	table := reports.Table{Title: "Moves, best first", Columns: []string{"Move", "Wins in play", "Winnable"}}
	var names []string
	var played, winnable []reports.Interval
	var unknown uint64
	leftOut, hopeful := 0, false
	for _, m := range r.Moves {
		unknown, hopeful = unknown+m.Unknown, hopeful || m.Winnable.Value > 0
		// There are dozens of idle moves, and they matter only when one leads.
		if m.Idle && len(table.Rows) > 0 {
			leftOut++
			continue
		}
		table.Add(text(m.Move.String()), rate(m.WinRate), rate(m.Winnable))
		if len(names) < mostCharted {
			names, played, winnable = append(names, m.Move.String()), append(played, reports.Interval(m.WinRate)), append(winnable, reports.Interval(m.Winnable))
		}
	}
	if leftOut > 0 {
		table.Note = "Not shown: " + counted(leftOut, "idle move") + " (a whole pile to an empty one, or a card off the one it belongs on). --format json has them."
	}
	switch {
	case r.Won:
		doc.Answer = "The game is won already."
	case len(r.Moves) > 0 && !hopeful:
		doc.Answer = "No move wins on any arrangement of the hidden cards that was tried."
	case len(r.Moves) > 0:
		doc.Answer = fmt.Sprintf("%v. Playing on simply then wins %v of the time.", r.Moves[0].Move, rate(r.Moves[0].WinRate))
	}
	doc.Warnings, doc.Tables = waspUnknownWarning(unknown, waspWidens, r.Effort), []reports.Table{table}
	doc.Charts = []reports.Chart{reports.Bars{
		Title: "The best moves", Category: "Move", Categories: names, Value: reports.Axis{Label: "Chance to win", Percent: true},
		Series: []reports.Series{{Name: "Wins in play", Y: played}, {Name: "Winnable", Y: winnable}},
	}}
	return doc
}
