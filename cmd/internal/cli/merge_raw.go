package cli

import (
	"fmt"
	"strconv"

	"github.com/oddsmith/oddsmith/internal/checkpoint"
	"github.com/oddsmith/oddsmith/reports"
)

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
