package patience

import (
	"context"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience/internal/solver"
)

// Deals asks whether, and how, each of some boards can be won.
type Deals struct {
	Setup
	Boards       []wasp.Board
	OutcomesOnly bool // leave the moves out, which is quicker
	Workers      int  // 0 means one for each core
	// Progress, if set, hears how many of the boards are done.
	Progress func(done, all uint64)
}

// A DealsResult answers [Deals].
type DealsResult struct {
	Setup
	// Partial means that solving was interrupted, and Deals has only the first boards.
	Partial bool     `json:"partial"`
	Won     int      `json:"won"`
	Lost    int      `json:"lost"`
	Unknown int      `json:"unknown"`
	Deals   []Solved `json:"deals"`
}

// Solved is what the solver made of one board.
type Solved struct {
	Outcome Outcome `json:"outcome"`
	Nodes   int     `json:"nodes"`
	// Moves win the board, and no single one of them can be left out. They are not
	// always the fewest possible.
	Moves []wasp.Move `json:"moves,omitzero"`
}

// Solve solves the boards. If ctx ends first, the result is partial.
func (d Deals) Solve(ctx context.Context) (DealsResult, error) {
	if len(d.Boards) == 0 {
		return DealsResult{Setup: d.Setup, Deals: []Solved{}}, nil
	}
	work := solving{d, make([]Solved, len(d.Boards))}
	t, sample, err := sim.Run(ctx, work, sim.Options{Trials: uint64(len(d.Boards)), Executor: sim.Pool{Workers: d.Workers}, Progress: d.Progress})
	if err != nil {
		return DealsResult{}, err
	}
	return DealsResult{
		Setup: d.Setup, Partial: sample.Partial, Deals: work.solved[:t.Trials],
		Won: int(t.Counts[solver.Won]), Lost: int(t.Counts[solver.Lost]), Unknown: int(t.Counts[solver.Unknown]),
	}, nil
}

// solving borrows the worker pool: trial i solves board i.
type solving struct {
	Deals
	solved []Solved
}

func (w solving) Engine() sim.Engine {
	// A short list may be of hard boards, which the workers should share.
	return sim.Engine{Name: "wasp-solve", Block: min(blockFor(w.Setup, Solver), uint64(len(w.Boards)/256+1))}
}

func (w solving) NewTally() *tally.Tally { return &tally.Tally{Counts: make([]uint64, len(outcomes))} }

func (w solving) Headline(t *tally.Tally) tally.Estimate { return countsAt(t, 0).sampled() }

func (w solving) NewTrial() (sim.Trial, error) {
	rules, err := w.Rules()
	s := new(solver.Solver)
	return func(ctx context.Context, i uint64, _ rng.Key, t *tally.Tally) {
		outcome := s.Solve(ctx, rules, &w.Boards[i], w.Effort.Nodes())
		t.Counts[outcome]++
		solved := Solved{Outcome: outcomes[outcome], Nodes: s.Nodes()}
		if !w.OutcomesOnly {
			solved.Moves = []wasp.Move{}
			if outcome == solver.Won {
				solved.Moves = s.Solution(solved.Moves, true)
			}
		}
		w.solved[i] = solved
	}, err
}
