package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/checkpoint"
	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
)

func mergeCommand() *command {
	return &command{
		name:     "merge",
		operands: "FILE…",
		summary:  "print the result held in a checkpoint, or in all the shards of a run",
		about: `Prints what the whole run would have printed, without playing a trial. The
files hold the question and its inputs, so nothing else is needed. A lone
checkpoint that is unfinished gives a partial result. If this build's trials
would come out differently, it prints the raw tallies instead.`,
		examples: []string{
			"oddsmith wasp winrate --trials 1e6 --shard 1/2 --checkpoint 1.ckpt",
			"oddsmith wasp winrate --trials 1e6 --shard 2/2 --checkpoint 2.ckpt",
			"oddsmith merge 1.ckpt 2.ckpt",
			"oddsmith merge --partial *.ckpt --format json",
		},
		least: 1,
		most:  many,
		setup: func(flags *pflag.FlagSet) action {
			partial := flags.Bool("partial", false, "print what there is, even if shards are missing or unfinished")
			raw := flags.Bool("raw", false, "print the tallies themselves, not the result")
			return func(c *call) (answer, error) {
				set, err := c.readCheckpoints()
				if err != nil {
					return answer{}, err
				}
				gaps := set.Gaps()
				if len(gaps) > 0 && !*partial {
					return answer{}, input.Errorf("%s\n--partial prints what there is so far", strings.Join(gaps, "\n"))
				}
				var a answer
				if *raw {
					a = rawAnswer(set)
				} else if a, err = c.replay(set); c.ctx.Err() != nil {
					return answer{}, c.ctx.Err()
				} else if err != nil {
					a = rawAnswer(set)
					a.doc.Warnings = append(a.doc.Warnings, fmt.Sprintf("This build cannot turn these tallies into a result (%v). The build that wrote them can.", err))
				}
				if len(gaps) > 0 {
					a.doc.Warnings = append(a.doc.Warnings, "Not all the run is here: "+strings.Join(gaps, "; ")+".")
				}
				return a, nil
			}
		},
	}
}

func (c *call) readCheckpoints() (checkpoint.Set, error) {
	var files []*checkpoint.File
	var faults []error
	for _, path := range c.operands {
		f, err := c.readUpTo(path, checkpoint.MaxBytes)
		if err == nil {
			var held *checkpoint.File
			held, err = checkpoint.Decode(f.name, f.data)
			files = append(files, held)
		}
		faults = append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return checkpoint.Gather(files, c.differences)
}

// replay asks the checkpoints' own question again, and answers it from their tallies.
func (c *call) replay(set checkpoint.Set) (answer, error) {
	ctx, interrupt := context.WithCancel(c.ctx)
	defer interrupt()
	asked, act, err := c.recall(ctx, set[0].Question)
	if err != nil {
		return answer{}, err
	}
	asked.trials.executor = set.Replay(interrupt)
	a, err := act(asked)
	if errors.Is(err, context.Canceled) {
		err = errors.New("the run stopped before it had one")
	}
	// It is delivered as merge's own flags say, and never over one of merge's files.
	asked.ctx, asked.output, asked.files = c.ctx, c.output, c.files
	a.to = asked
	return a, err
}

// rawTallies is what checkpoints hold, without the meaning that an engine gives it.
type rawTallies struct {
	Args     []string           `json:"args"`
	Build    string             `json:"build"`
	Finished bool               `json:"finished"`
	Jobs     []checkpoint.Entry `json:"jobs"`
}

func rawAnswer(set checkpoint.Set) answer {
	result := rawTallies{set[0].Args, set[0].Build, set.Finished(), set.Entries()}
	jobs := reports.Table{Title: "Jobs", Columns: []string{"Job", "Engine", "Version", "Seed", "First trial", "Trials"}}
	tallies := reports.Table{
		Title:   "Tallies",
		Columns: []string{"Job", "Tally", "Count", "Share or mean"},
		Note:    "Each engine gives its tallies their meaning, and may count in fixed point. The JSON has every bin and row.",
	}
	played, total := reports.Series{}, uint64(0)
	for i, e := range result.Jobs {
		job, t := reports.Count(i+1), &e.Tally
		jobs.Add(job, text(e.Engine), reports.Count(e.Version), text(strconv.FormatUint(e.Seed, 10)), reports.Count(e.First), reports.Count(t.Trials))
		for n, count := range t.Counts {
			var share reports.Cell
			if count <= t.Trials { // some counts are of events within trials
				share = rate(t.Rate(n))
			}
			tallies.Add(job, text("count "+strconv.Itoa(n)), reports.Count(count), share)
		}
		for n, sum := range t.Sums {
			tallies.Add(job, text("sum "+strconv.Itoa(n)), reports.Count(sum.N), estimate(sum.Mean()))
		}
		for n, h := range t.Histograms {
			tallies.Add(job, text("histogram "+strconv.Itoa(n)), reports.Count(h.Sum.N), estimate(h.Sum.Mean()))
		}
		played.X, played.Y = append(played.X, float64(i+1)), append(played.Y, reports.Exactly(float64(t.Trials)))
		total += t.Trials
	}
	state := "an unfinished"
	if result.Finished {
		state = "a finished"
	}
	return answer{result: result, doc: reports.Document{
		Title:  "Raw tallies",
		Answer: fmt.Sprintf("These are %s from %s run of %s, made by version %s.", counted(total, "trial"), state, shellLine(result.Args), result.Build),
		Tables: []reports.Table{jobs, tallies},
		Charts: []reports.Chart{reports.Columns{
			Title:  "Trials held",
			X:      reports.Axis{Label: "Job"},
			Y:      reports.Axis{Label: "Trials"},
			Series: []reports.Series{played},
		}},
	}}
}
