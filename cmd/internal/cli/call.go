package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/ruling"
)

// A call is one run of a command: what was asked, and the means to answer.
type call struct {
	console
	ctx      context.Context
	path     []*command
	cmd      *command
	flags    *pflag.FlagSet
	operands []string
	rulings  ruling.Choices // all that are in force

	files  files
	output outputFlags
	trials trialFlags
}

func newCall(ctx context.Context, path []*command, con console) *call {
	c := &call{console: con, ctx: ctx, path: path, cmd: path[len(path)-1]}
	c.flags = pflag.NewFlagSet(spell(path), pflag.ContinueOnError)
	c.flags.SetOutput(io.Discard)
	c.flags.SortFlags = false
	return c
}

// declare adds every flag that the command takes, and returns its action.
func (c *call) declare() action {
	act := c.cmd.setup(c.flags)
	if len(c.cmd.rulings) > 0 {
		c.flags.StringArray("rule", nil, "a ruling, as `name=value`; may repeat")
	}
	if c.cmd.sampling != nil {
		c.trials.declare(c.flags, c.cmd.sampling)
	}
	if cluster := c.path[0].cluster; cluster != nil {
		c.declareCluster(cluster)
	}
	if !c.cmd.serves {
		c.output.declare(c.flags)
	}
	c.flags.BoolP("help", "h", false, "show this help")
	c.flags.Bool("version", false, "show the version")
	return act
}

func (c *call) run(args []string) error {
	act := c.declare()
	if err := c.flags.Parse(args); err != nil {
		return c.explain(err)
	}
	if c.flags.Changed("help") {
		return writeHelp(c.out, c.path, c.flags)
	}
	if c.flags.Changed("version") {
		return writeVersion(c.out)
	}
	if err := errors.Join(c.readOperands(), c.readRulings(), c.checkOutputs(), c.checkShard()); err != nil {
		return err
	}
	if cluster := c.path[0].cluster; cluster != nil {
		defer c.joinCluster(cluster)()
	}
	if c.cmd.sampling != nil && *c.trials.checkpoint != "" {
		return c.runSaving(act)
	}
	a, err := act(c)
	c.trials.progress.clear()
	if err != nil || c.cmd.serves {
		return err
	}
	return cmp.Or(a.to, c).deliver(a)
}

// explain rewords a fault that pflag found.
func (c *call) explain(err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return input.Errorf("--%s: %v", bad.GetFlag().Name, bad.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		c.flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		typed := unknown.GetSpecifiedName() + strings.TrimPrefix(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName())
		if near := input.Nearest(typed, names); near != "" {
			return input.Errorf("%v; did you mean %s?", err, near)
		}
	}
	return input.Errorf("%v; see %s --help", err, spell(c.path))
}

func (c *call) readOperands() error {
	c.operands = c.flags.Args()
	usage := strings.TrimSpace(spell(c.path)+" "+c.cmd.operands) + " [flags]"
	switch {
	case len(c.operands) < c.cmd.least:
		return input.Errorf("too few arguments; usage: %s", usage)
	case len(c.operands) > c.cmd.most:
		return input.Errorf("unexpected argument %s; usage: %s", input.Quote(c.operands[c.cmd.most]), usage)
	}
	return nil
}

func (c *call) readRulings() (err error) {
	chosen := ruling.Choices{}
	rules, _ := c.flags.GetStringArray("rule") // a command with no rulings has no such flag
	for _, rule := range rules {
		name, value, ok := strings.Cut(rule, "=")
		if !ok {
			return input.Errorf("--rule: expected name=value, not %s", input.Quote(rule))
		}
		name = strings.ReplaceAll(input.Fold(name), " ", "-")
		if earlier, twice := chosen[name]; twice && earlier != value {
			return input.Errorf("--rule: %s is given twice, as %s and %s", input.Quote(name), input.Quote(earlier), input.Quote(value))
		}
		chosen[name] = value
	}
	c.rulings, err = c.cmd.rulings.Resolve(chosen)
	return err
}
