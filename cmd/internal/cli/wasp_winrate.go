package cli

import (
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience"
)

func waspWinRate() *command {
	return &command{
		name:    "winrate",
		summary: "how often a random deal can be won, or is won in play",
		about: `The solver knows every card, so its rate is the share of deals that can be won
at all. The other players see only face-up cards and never take a move back:
expert looks ahead over the cards that may turn up, greedy takes the move
that uncovers most, and random takes any move that makes progress.`,
		examples: []string{
			"oddsmith wasp winrate",
			"oddsmith wasp winrate --variant scorpion --precision 0.1%",
			"oddsmith wasp winrate --player greedy --trials 1e6 --plot greedy.png",
			"oddsmith wasp winrate --rows deals.csv --unknown unknown.txt",
		},
		rulings:  wasp.Rulings(),
		sampling: &sampling{headline: "the win rate", studies: []sim.Study{new(patience.WinRate)}},
		setup: func(flags *pflag.FlagSet) action {
			player, setup := waspPlayerFlag(flags), waspSetupFlags(flags)
			rows := outputFlag(flags, "rows", "write each deal's index, outcome and nodes to the CSV file `F`")
			unknown := outputFlag(flags, "unknown", "write the boards left unknown, up to 10,000, to the file `F`")
			return func(c *call) (answer, error) {
				r, err := waspPlayDeals(c, patience.WinRate{Setup: setup(c), Player: *player}, *rows)
				if err != nil {
					return answer{}, err
				}
				if *unknown != "" {
					err = c.write(*unknown, func(w io.Writer) error { return waspWriteUnknown(w, r) })
				}
				return answer{result: r, doc: waspWinRateDocument(r), sample: &r.Sample, unwritten: err}, nil
			}
		},
	}
}

func waspPlayDeals(c *call, study patience.WinRate, rowsPath string) (r patience.WinRateResult, err error) {
	opts := c.options(waspUsualTrials(study.Setup, study.Player))
	if rowsPath == "" {
		return study.Run(c.ctx, opts)
	}
	if !c.local() {
		return r, input.Errorf("--rows needs one unbroken run on this machine, with no checkpoint, shard or cluster; --unknown works with all of them")
	}
	// A failed write is remembered by w, and reported by c.write.
	err = c.write(rowsPath, func(w io.Writer) (err error) {
		fmt.Fprintln(w, "index,outcome,nodes")
		study.EachDeal = func(d patience.DealRecord) { fmt.Fprintf(w, "%d,%s,%d\n", d.Index, d.Outcome, d.Nodes) }
		r, err = study.Run(c.ctx, opts)
		return err
	})
	return r, err
}

func waspWriteUnknown(w io.Writer, r patience.WinRateResult) error {
	_, err := fmt.Fprintf(w, "# %s, seed %d, %v: %d of the %d boards left unknown\n", r.Variant, r.Seed, r.Rulings, len(r.UnknownDeals), r.Unknown)
	for _, deal := range r.UnknownDeals {
		_, err = fmt.Fprintf(w, "\n# index %d\n%v", deal.Index, deal.Board)
	}
	return err
}

func waspWinRateDocument(r patience.WinRateResult) reports.Document {
	game, solves := waspTitles[r.Variant], r.Player == patience.Solver
	doc := reports.Document{
		Title:    fmt.Sprintf("%s win rate: the %s player", game, r.Player),
		Answer:   fmt.Sprintf("The %s player, who sees only face-up cards, wins %v of %s deals.", r.Player, rate(r.WinRate), game),
		Warnings: waspUnknownWarning(r.Unknown, waspWidens, r.Effort),
		Facts:    waspFacts(r.Setup, solves),
	}
	moves, runs := "Moves in a game", "Runs completed"
	if solves {
		doc.Title = game + " win rate: the solver"
		doc.Answer = fmt.Sprintf("%v of %s deals can be won by a player who knows every card.", rate(r.WinRate), game)
		moves, runs = "Moves in a win, as first found", "Runs completed (by the greedy player, where the solver has no win)"
	}

	outcomes := reports.Table{Title: "Outcomes", Columns: []string{"Outcome", "Deals", "Share"}}
	outcomes.Add(text("won"), reports.Count(r.Won), rate(r.Shares[patience.Won]))
	outcomes.Add(text("lost"), reports.Count(r.Lost), rate(r.Shares[patience.Lost]))
	outcomes.Add(text("unknown"), reports.Count(r.Unknown), rate(r.Shares[patience.Unknown]))

	convergence := reports.Table{Title: "How the estimate converged", Columns: []string{"Deals", "Win rate"}}
	var series reports.Series
	for i, p := range r.Convergence {
		series.X, series.Y = append(series.X, float64(p.Trials)), append(series.Y, reports.Interval(p.WinRate))
		if i%2 == 0 || i == len(r.Convergence)-1 {
			convergence.Add(reports.Count(p.Trials), rate(p.WinRate))
		}
	}
	doc.Tables = []reports.Table{outcomes, convergence, distributionTable(moves, "Moves", r.Moves), distributionTable(runs, "Runs", r.Runs)}
	doc.Charts = []reports.Chart{
		reports.Lines{
			Title:  fmt.Sprintf("%s win rate, %s: %v", game, r.Player, rate(r.WinRate)),
			X:      reports.Axis{Label: "Deals played", Log: true},
			Y:      reports.Axis{Label: "Win rate", Percent: true},
			Series: []reports.Series{series},
		},
		distributionChart(moves, "Moves", r.Moves),
		distributionChart(runs, "Runs", r.Runs),
	}
	return doc
}
