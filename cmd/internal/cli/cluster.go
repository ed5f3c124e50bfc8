package cli

import (
	"context"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/sim"
)

// A Cluster plays trials on other machines. It comes from outside this package,
// so that only the program that has one carries its libraries.
type Cluster interface {
	// Declare adds the flags that say where the cluster is.
	Declare(*pflag.FlagSet)
	// Executor returns one that submits jobs to the workers, and a function that
	// hangs up. studies is every kind that this build has, and note tells the user news.
	Executor(studies []sim.Study, note func(format string, args ...any)) (sim.Executor, func())
	// Serve plays trials for the cluster until ctx ends. 0 cores means all.
	Serve(ctx context.Context, studies []sim.Study, cores int, note func(format string, args ...any)) error
}

// ClusterMain is like [Main], but plays every trial on the cluster.
func ClusterMain(args []string, cluster Cluster) int {
	top := root()
	top.name, top.cluster = "oddsmith-cluster", cluster
	top.summary = "the commands of oddsmith, with their trials played on many machines"
	top.examples = []string{
		"oddsmith-cluster worker --temporal localhost:7233",
		"oddsmith-cluster wasp winrate --trials 1e8 --temporal localhost:7233",
	}
	top.verbs = append(top.verbs, workerCommand())
	return runProcess(top, args)
}

func workerCommand() *command {
	return &command{
		name:    "worker",
		summary: "play trials for the cluster until stopped",
		about: `Start one on each machine. It needs no files, since studies carry their
inputs, and can be stopped at any time: its trials are played again elsewhere.
It takes work only from builds whose trials come out the same as its own.`,
		examples: []string{
			"oddsmith-cluster worker --temporal localhost:7233",
			"oddsmith-cluster worker --temporal temporal.example.com:7233 --tls --workers 8",
		},
		serves: true,
		setup: func(flags *pflag.FlagSet) action {
			workers := workersFlag(flags)
			return func(c *call) (answer, error) {
				top := c.path[0]
				return answer{}, top.cluster.Serve(c.ctx, top.studies(), *workers, c.note)
			}
		},
	}
}

// studies returns each kind of study that the command or its verbs run.
func (cmd *command) studies() []sim.Study {
	var all []sim.Study
	if cmd.sampling != nil {
		all = append(all, cmd.sampling.studies...)
	}
	for _, verb := range cmd.verbs {
		all = append(all, verb.studies()...)
	}
	return all
}

// declareCluster adds the cluster's flags, none of which changes a result.
func (c *call) declareCluster(cluster Cluster) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	cluster.Declare(flags)
	flags.VisitAll(func(f *pflag.Flag) { annotate(f, asideKey) })
	c.flags.AddFlagSet(flags)
}

// joinCluster sends the call's trials to the cluster, and returns a function that hangs up.
func (c *call) joinCluster(cluster Cluster) (leave func()) {
	switch {
	case c.cmd.sampling != nil:
		if c.flags.Changed("workers") {
			c.note("--workers does not limit the cluster; each worker has a --workers of its own")
		}
		c.trials.executor, leave = cluster.Executor(c.path[0].studies(), c.note)
		return leave
	case !c.cmd.serves && c.flags.Changed("temporal"):
		c.note("%s plays no trials, so it runs on this machine", strings.TrimPrefix(spell(c.path), c.path[0].name+" "))
	}
	return func() {}
}
