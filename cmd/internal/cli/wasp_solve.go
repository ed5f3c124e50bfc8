package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience"
)

const waspMaxDeals = 1_000_000

func waspSolve() *command {
	return &command{
		name:     "solve",
		operands: "[FILE…]",
		summary:  "win a board move by move, or prove that it is lost",
		about:    waspBoardHelp + "\nA file may hold many boards, new or half-played, with every card given.",
		examples: []string{
			"oddsmith wasp solve --deal 1",
			"oddsmith wasp solve board.txt --variant scorpion",
			"oddsmith wasp solve --deal 1..1000 --outcomes-only --format csv",
		},
		most:    many,
		rulings: wasp.Rulings(),
		setup: func(flags *pflag.FlagSet) action {
			deal := flags.String("deal", "", "solve the PySolFC game number `N`, or the range N..M")
			outcomesOnly := flags.Bool("outcomes-only", false, "leave the moves out")
			setup, workers := waspSetupFlags(flags), workersFlag(flags)
			return func(c *call) (answer, error) {
				deals := patience.Deals{Setup: setup(c), OutcomesOnly: *outcomesOnly, Workers: *workers, Progress: c.trials.progress.watch(c.err)}
				name, err := waspLoadBoards(c, &deals, *deal)
				if err != nil {
					return answer{}, err
				}
				r, err := deals.Solve(c.ctx)
				if err != nil {
					return answer{}, err
				}
				return answer{result: r, doc: waspSolveDocument(r, deals.Boards, name)}, nil
			}
		},
	}
}

// waspLoadBoards fills in the boards to solve, and returns what to call each.
func waspLoadBoards(c *call, deals *patience.Deals, numbered string) (name func(int) string, err error) {
	rules, err := deals.Rules()
	switch {
	case err != nil:
		return nil, err
	case c.flags.Changed("deal") == (len(c.operands) > 0):
		return nil, input.Errorf("give either a FILE of boards or --deal N")
	case len(c.operands) == 0:
		numbers, err := wasp.ParseDeals(numbered, waspMaxDeals)
		for _, n := range numbers {
			deals.Boards = append(deals.Boards, rules.Numbered(n))
		}
		return func(i int) string { return "Deal " + numbers[i].String() }, err
	}
	for _, path := range c.operands {
		file, err := c.read(path)
		if err != nil {
			return nil, err
		}
		boards, err := rules.ParseBoards(file.name, file.data)
		if err != nil {
			return nil, err
		}
		deals.Boards = append(deals.Boards, boards...)
	}
	return func(i int) string { return "Board " + strconv.Itoa(i+1) }, nil
}

func waspSolveDocument(r patience.DealsResult, boards []wasp.Board, name func(int) string) reports.Document {
	doc := reports.Document{
		Title:    waspTitles[r.Variant] + " solutions",
		Answer:   fmt.Sprintf("Of %s, %d can be won, %d cannot and %d are unknown.", counted(len(r.Deals), "board"), r.Won, r.Lost, r.Unknown),
		Warnings: waspUnknownWarning(uint64(r.Unknown), "which may be won or lost", r.Effort),
		Facts:    waspFacts(r.Setup, true),
	}
	if r.Partial {
		doc.Warnings = append(doc.Warnings, fmt.Sprintf("This result is partial: solving was interrupted after %d of %d boards.", len(r.Deals), len(boards)))
	}
	table := reports.Table{Title: "Outcomes", Columns: []string{"Board", "Outcome", "Moves", "Nodes"}}
	for i, deal := range r.Deals {
		var moves reports.Cell
		if deal.Outcome == patience.Won && deal.Moves != nil {
			moves = reports.Count(len(deal.Moves))
			doc.Passages = append(doc.Passages, reports.Passage{Title: name(i), Lines: waspTellSolution(boards[i], deal.Moves)})
		}
		table.Add(text(name(i)), text(string(deal.Outcome)), moves, reports.Count(deal.Nodes))
	}
	if len(boards) == 1 && len(r.Deals) == 1 {
		doc.Answer = name(0) + map[patience.Outcome]string{
			patience.Won:     " can be won.",
			patience.Lost:    " cannot be won, however it is played.",
			patience.Unknown: " is unknown.",
		}[r.Deals[0].Outcome]
	}
	doc.Tables = []reports.Table{table}
	doc.Charts = []reports.Chart{reports.Bars{
		Title: doc.Title, Category: "Outcome", Categories: []string{"won", "lost", "unknown"}, Value: reports.Axis{Label: "Boards"},
		Series: []reports.Series{{Y: []reports.Interval{reports.Exactly(float64(r.Won)), reports.Exactly(float64(r.Lost)), reports.Exactly(float64(r.Unknown))}}},
	}}
	return doc
}

// waspTellSolution shows the board as it was read, so that the user can check it,
// then each move with the cards that it turns up.
func waspTellSolution(b wasp.Board, moves []wasp.Move) []string {
	lines := append(waspBoardLines(b), "")
	for i, m := range moves {
		line := fmt.Sprintf("%3d. %v", i+1, m)
		cards, faceDown := b.Pile(int(m.From))
		if m.Kind == wasp.Deal {
			line += fmt.Sprintf(" onto piles 1 to %d: %v", len(b.Stock()), waspCards(b.Stock()))
		} else if faceDown > 0 && len(cards)-int(m.Count) == faceDown {
			line += fmt.Sprintf("; %v turns up", cards[faceDown-1])
		}
		lines = append(lines, line)
		b.Play(m)
	}
	return lines
}
