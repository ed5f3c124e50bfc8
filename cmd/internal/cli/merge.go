package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/checkpoint"
	"github.com/oddsmith/oddsmith/internal/input"
)

func mergeCommand() *command {
	return &command{
		name:     "merge",
		operands: "FILE…",
		summary:  "print the result held in a checkpoint, or in all the shards of a run",
		about: `Prints what the whole run would have printed, without playing a trial. The
files hold the question and its inputs, so nothing else is needed. A lone
checkpoint that is unfinished gives a partial result. If this build's trials
would come out differently, it prints the raw tallies instead.

It also takes the flags with which the run's own command writes files, such as
--unknown for wasp winrate or --out for warpspawn balance.`,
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
			others := passOnFlags(flags, root())
			return func(c *call) (answer, error) {
				set, err := c.readCheckpoints()
				if err != nil {
					return answer{}, err
				}
				gaps := set.Gaps()
				if len(gaps) > 0 && !*partial {
					return answer{}, input.Errorf("%s\n--partial prints what there is so far", strings.Join(gaps, "\n"))
				}
				passedOn := slices.DeleteFunc(others, func(name string) bool { return !flags.Changed(name) })
				a, err := c.merged(set, *raw, passedOn)
				if len(gaps) > 0 {
					a.doc.Warnings = append(a.doc.Warnings, "Not all the run is here: "+strings.Join(gaps, "; ")+".")
				}
				return a, err
			}
		},
	}
}

// merged is the run's result if this build can work it out, and otherwise its raw tallies.
func (c *call) merged(set checkpoint.Set, raw bool, passedOn []string) (answer, error) {
	if raw && len(passedOn) > 0 {
		return answer{}, input.Errorf("--%s cannot be used with --raw", passedOn[0])
	} else if raw {
		return rawAnswer(set), nil
	}
	a, err := c.replay(set, passedOn)
	if err == nil || len(passedOn) > 0 || c.ctx.Err() != nil {
		return a, cmp.Or(c.ctx.Err(), err)
	}
	a = rawAnswer(set)
	a.doc.Warnings = []string{fmt.Sprintf("These are raw tallies, since this build can make no result of them: %v.", err)}
	return a, nil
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

// passOnFlags gives merge the flags with which sampling commands write files of
// their own, and returns their names.
func passOnFlags(flags *pflag.FlagSet, cmd *command) (names []string) {
	for _, verb := range cmd.verbs {
		names = append(names, passOnFlags(flags, verb)...)
	}
	if cmd.sampling == nil {
		return names
	}
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	cmd.setup(own)
	own.VisitAll(func(f *pflag.Flag) {
		if annotated(f, asideKey) && flags.Lookup(f.Name) == nil {
			f.Hidden = true // each suits only one command's runs
			flags.AddFlag(f)
			names = append(names, f.Name)
		}
	})
	return names
}

// replay asks the checkpoints' own question again, with those of the named
// flags that merge was given, and answers it from their tallies.
func (c *call) replay(set checkpoint.Set, passedOn []string) (answer, error) {
	ctx, interrupt := context.WithCancel(c.ctx)
	defer interrupt()
	asked, act, err := c.recall(ctx, set[0].Question)
	if err != nil {
		return answer{}, err
	}
	for _, name := range passedOn {
		if asked.flags.Lookup(name) == nil {
			return answer{}, input.Errorf("--%s: this is a run of %s, which has no such flag", name, spell(asked.path))
		}
		if err := asked.flags.Set(name, c.flags.Lookup(name).Value.String()); err != nil {
			return answer{}, asked.explain(err)
		}
	}
	// Nothing is written over the checkpoints, nor over the run's inputs if they are still here.
	for i := range asked.files.read {
		asked.files.read[i].info, _ = os.Stat(asked.files.read[i].path)
	}
	asked.files.read = append(asked.files.read, c.files.read...)

	asked.trials.executor = set.Replay(interrupt)
	a, err := act(asked)
	if errors.Is(err, context.Canceled) {
		err = errors.New("the run stopped before it had one")
	}
	asked.ctx, asked.output, a.to = c.ctx, c.output, asked
	return a, err
}
