package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/checkpoint"
	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/tally"
)

func parseShard(text string) (sim.Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, badIndex := input.Whole(first, 1, checkpoint.MaxShards)
	count, badCount := input.Whole(second, 1, checkpoint.MaxShards)
	if badIndex != nil || badCount != nil || index > count {
		return sim.Shard{}, input.Errorf("expected I/N, such as 2/8, with I from 1 to N and N at most %d, not %s", checkpoint.MaxShards, input.Quote(text))
	}
	return sim.Shard{Index: uint64(index), Count: uint64(count)}, nil
}

func (c *call) checkShard() (err error) {
	switch {
	case c.cmd.sampling == nil || !c.flags.Changed("shard"):
		return nil
	case c.cmd.sampling.adaptive:
		return input.Errorf("--shard: %s is a search whose later trials depend on its earlier results, so it cannot be sharded; oddsmith-cluster can run it on many machines", spell(c.path))
	case c.path[0].cluster != nil:
		return input.Errorf("--shard: the cluster splits the work itself; leave --shard out")
	case c.flags.Changed("precision"):
		return input.Errorf("--shard cannot be used with --precision, since no shard can tell when all together are precise enough; give --trials, or use oddsmith-cluster")
	case !c.flags.Changed("checkpoint"):
		return input.Errorf("--shard needs --checkpoint FILE, to hold this part for oddsmith merge")
	}
	c.flags.Visit(func(f *pflag.Flag) {
		if annotated(f, writesKey) && f.Name != "checkpoint" {
			err = input.Errorf("--%s: a shard has no result of its own; give --%[1]s to oddsmith merge", f.Name)
		}
	})
	return err
}

// A beginner is a journal that begins with its first job, by when the command
// has read all its inputs.
type beginner struct {
	journal *checkpoint.Journal
	begin   func() error
}

func (b beginner) Execute(ctx context.Context, job sim.Job, sofar *tally.Tally, grew func()) error {
	if err := b.begin(); err != nil {
		return err
	}
	return b.journal.Execute(ctx, job, sofar, grew)
}

// runSaving answers the call, keeping its trials in the checkpoint.
func (c *call) runSaving(act action) error {
	path, shard, player := *c.trials.checkpoint, *c.trials.shard, c.trials.player()
	journal, err := checkpoint.Open(path)
	if err != nil {
		return err
	}
	c.trials.executor = beginner{journal, sync.OnceValue(func() error {
		question := c.portable()
		if held := journal.Held; held != nil {
			if difference := c.differences(held.Question, question); difference != "" {
				return journal.Refuse(difference)
			}
		}
		return journal.Begin(question, player)
	})}
	a, err := act(c)
	c.trials.progress.clear()
	saved, unsaved := journal.Close(err == nil && c.ctx.Err() == nil)
	switch {
	case err != nil && c.ctx.Err() == nil:
		return err
	case saved != nil && !saved.Finished:
		c.note("%s holds %s; the same command goes on from there", path, counted(saved.Played(), "trial"))
	case saved != nil && shard.Count > 0:
		c.note("shard %d/%d is finished, and %s holds its %s; oddsmith merge prints the result once all are", shard.Index, shard.Count, path, counted(saved.Played(), "trial"))
	case saved == nil && unsaved == nil && c.ctx.Err() == nil && shard.Count > 0:
		return input.Errorf("--shard: this question takes no trials, so there is nothing to split")
	case saved == nil && unsaved == nil && c.ctx.Err() == nil:
		c.note("this question takes no trials, so nothing was saved in %s", path)
	}
	if err != nil || shard.Count > 0 {
		return cmp.Or(unsaved, err)
	}
	// An answer that could not be saved is still worth having.
	return errors.Join(c.deliver(a), unsaved)
}

// note tells the user something that is no part of the result.
func (c *call) note(format string, args ...any) {
	c.trials.progress.clear()
	fmt.Fprintf(c.err, "oddsmith: "+format+"\n", args...)
}
