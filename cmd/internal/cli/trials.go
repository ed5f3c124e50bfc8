package cli

import (
	"math"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/sim"
)

const maxWorkers = 4096

// trialFlags are the flags of every command that samples.
type trialFlags struct {
	seed, count *uint64
	precision   *float64
	workers     *int
	checkpoint  *string
	shard       *sim.Shard
	progress    progress

	executor sim.Executor // nil for the local pool
	given    *sim.Options // the first that the command was given
}

func (t *trialFlags) declare(flags *pflag.FlagSet, s *sampling) {
	t.seed = countFlag(flags, "seed", "1", "the same seed `N` gives the same result", 0, math.MaxUint64)
	t.count = countFlag(flags, "trials", "", "play `N` trials, such as 1e6; with --precision, at most that many", 1, sim.MaxTrials)
	t.precision = parsedFlag(flags, "precision", "", "stop once the 95% sampling half-width of "+s.headline+" is at most `H`, such as 0.001 or 0.1%", parseFraction)
	t.workers = workersFlag(flags)
	t.checkpoint = outputFlag(flags, "checkpoint", "save progress in `FILE`, and go on from it if it exists")
	t.shard = parsedFlag(flags, "shard", "", "play only part `I/N` into the checkpoint, for oddsmith merge", parseShard)
	setAside(flags, "shard")
	flags.Lookup("shard").Hidden = s.adaptive // still known, so that the refusal can say why
}

func workersFlag(flags *pflag.FlagSet) *int {
	workers := wholeFlag(flags, "workers", "", "use `N` cores, by default all; the result is the same", 1, maxWorkers)
	setAside(flags, "workers")
	return workers
}

// options returns how to run the call's trials. usual is how many to play if
// the user gave neither --trials nor --precision: a few seconds' worth.
func (c *call) options(usual uint64) sim.Options {
	t := &c.trials
	opts := sim.Options{
		Seed:      *t.seed,
		Trials:    *t.count,
		Precision: *t.precision,
		Executor:  t.player(),
		Progress:  t.progress.watch(c.err),
	}
	if opts.Trials == 0 && opts.Precision == 0 {
		opts.Trials = usual
	}
	if t.given == nil {
		t.given = &opts
	}
	return opts
}

func (t *trialFlags) player() sim.Executor {
	if t.executor == nil {
		return sim.Pool{Workers: *t.workers}
	}
	return t.executor
}

// local reports whether all the call's trials are played here and now, with no
// checkpoint, shard, merge or cluster. Only then can rows be streamed.
func (c *call) local() bool { return c.trials.executor == nil }
