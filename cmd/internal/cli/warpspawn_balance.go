package cli

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/balance"
)

const warpspawnPatchNotes = "patch-notes.md"

func warpspawnBalance() *command {
	return &command{
		name:     "balance",
		operands: "ARMY ARMY…",
		summary:  "find the smallest patch that evens some armies out",
		about: `Searches for few, small changes that bring every matchup's score, with its whole
interval, within the tolerance. Notes are untouched, a dash stays a dash, and
counts change in swaps. The patch is then tried under the other rulings and the
search policy, and measured on fresh trials, which --trials counts.

CELLS is an army, a unit or a stat, or several in that order with slashes
between: ork, hits, ork/move, "ork/Boyz Mob/hits".

` + warpspawnRosterHelp,
		examples: []string{
			"oddsmith warpspawn balance ork squat --out patched",
			"oddsmith warpspawn balance a.xlsx b.xlsx --lock a --bound hits=1..4 --out v2",
			"oddsmith warpspawn balance ork eldar squat --target targets.csv --tolerance 3%",
		},
		least:    2,
		most:     many,
		rulings:  warpspawn.Rulings(),
		sampling: &sampling{headline: "every score", adaptive: true, studies: []sim.Study{new(balance.Bouts)}},
		setup: func(flags *pflag.FlagSet) action {
			out := parsedFlag(flags, "out", "", "write the patched rosters and "+warpspawnPatchNotes+" in the folder `DIR`", func(dir string) (string, error) {
				return dir, warpspawnCheckFolder(dir)
			})
			setAside(flags, "out")
			question, inputs := warpspawnBalanceFlags(flags), warpspawnInputFlags(flags, true)
			return func(c *call) (answer, error) {
				in, err := inputs(c)
				if err != nil {
					return answer{}, err
				}
				q, err := question(c, in)
				if err == nil && *out != "" {
					err = warpspawnCheckOut(c, *out, in)
				}
				if err != nil {
					return answer{}, err
				}
				r, err := q.Run(c.ctx, c.options(q.Trials()))
				if err != nil {
					return answer{}, err
				}
				a := answer{result: r, doc: warpspawnBalanceDocument(r, in.warnings), sample: &r.Sample}
				switch {
				case *out == "":
					c.note("nothing was written; --out DIR writes the patched rosters and their notes")
				case r.Partial:
					c.note("nothing was written in %s, since the run did not finish", *out)
				default:
					a.unwritten = warpspawnWritePatch(c, *out, in, r, c.stamp(a))
				}
				return a, nil
			}
		},
	}
}

// warpspawnBalanceFlags declares the designer's aims and limits.
func warpspawnBalanceFlags(flags *pflag.FlagSet) func(*call, warpspawnInputs) (balance.Balance, error) {
	tolerance := parsedFlag(flags, "tolerance", "2%", "how far from its target a score may be, `T`: 2%, 2 or 0.02", warpspawnParseTolerance)
	target := flags.String("target", "", "aim for the scores in the file `F`, a grid or a list of a, b and score, and not 50%")
	locks := flags.StringArray("lock", nil, "leave these `CELLS` alone; may repeat")
	bounds := flags.StringArray("bound", nil, "bound new numbers, as `CELLS=LOW..HIGH`; may repeat")
	maxChanges := wholeFlag(flags, "max-changes", "", "change at most `N` cells, by default 6 for each army", 1, 1000)
	maxStep := wholeFlag(flags, "max-step", "3", "move a cell by at most `N` steps", 1, 100)
	anyDeckSize := flags.Bool("any-deck-size", false, "let a count change without a swap")
	searchTrials := countFlag(flags, "search-trials", "", "check the patch on `N` games of each matchup under the search policy", 1, 1e9)
	return func(c *call, in warpspawnInputs) (balance.Balance, error) {
		q := balance.Balance{
			Armies: in.armies, Tolerance: *tolerance, Locks: *locks, MaxChanges: *maxChanges, MaxStep: *maxStep,
			AnyDeckSize: *anyDeckSize, SearchTrials: *searchTrials, Tables: in.tables, Rulings: c.rulings,
		}
		for _, text := range *bounds {
			bound, err := balance.ParseBound(text)
			if err != nil {
				return q, err
			}
			q.Bounds = append(q.Bounds, bound)
		}
		if *target == "" {
			return q, nil
		}
		f, err := c.read(*target)
		if err == nil {
			q.Targets, err = balance.ParseTargets(f.name, f.data, warpspawnNames(in.armies))
		}
		return q, err
	}
}

// warpspawnParseTolerance reads a bare number from 0.5 up as points: as a fraction it would allow any score.
func warpspawnParseTolerance(text string) (float64, error) {
	tolerance, err := parseFraction(text)
	if err == nil && tolerance >= 0.5 && !strings.Contains(text, "%") {
		return parseFraction(text + "%")
	}
	return tolerance, err
}

func warpspawnNames(armies []warpspawn.Army) (names []string) {
	for _, army := range armies {
		names = append(names, army.Name)
	}
	return names
}

// warpspawnCheckOut refuses, before any search, a folder in which the patch would replace an input.
func warpspawnCheckOut(c *call, dir string, in warpspawnInputs) error {
	faults := []error{c.checkWritable(filepath.Join(dir, warpspawnPatchNotes))}
	for _, file := range in.files {
		if strings.EqualFold(file, warpspawnPatchNotes) {
			faults = append(faults, input.Errorf("a roster cannot be named %s, which is for the patch notes", file))
		}
		faults = append(faults, c.checkWritable(filepath.Join(dir, file)))
	}
	return errors.Join(faults...)
}

func warpspawnWritePatch(c *call, dir string, in warpspawnInputs, r balance.BalanceResult, doc reports.Document) error {
	var notes bytes.Buffer
	doc.Title = "Patch notes"
	err := reports.WriteMarkdown(&notes, doc)
	files := map[string][]byte{warpspawnPatchNotes: notes.Bytes()}
	for i := 0; i < len(in.rosters) && err == nil; i++ {
		files[in.files[i]], err = in.rosters[i].Rewrite(r.Armies[i])
	}
	if err != nil {
		return err
	}
	written, err := warpspawnWriteFiles(c, dir, files)
	if len(written) > 0 {
		c.note("wrote %s", strings.Join(written, ", "))
	}
	return err
}
