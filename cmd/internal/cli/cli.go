// Package cli is the command line: it turns flags into a study and the study's
// result into a report. It holds no rules and no statistics.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/oddsmith/oddsmith/internal/input"
)

// version is the release that results name. A build may set it with -ldflags -X.
var version = "0.1.0"

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// A console is the three standard streams.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// Main runs a command line and returns its exit code.
func Main(args []string) int { return runProcess(root(), args) }

func runProcess(top *command, args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once
	return run(ctx, top, args, console{os.Stdin, os.Stdout, os.Stderr})
}

func run(ctx context.Context, top *command, args []string, con console) int {
	err := dispatch(ctx, []*command{top}, args, con)
	if err != nil && !errors.Is(err, context.Canceled) {
		for line := range strings.Lines(err.Error() + "\n") {
			fmt.Fprint(con.err, "oddsmith: ", line)
		}
	}
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case input.IsBad(err):
		return exitBadInput
	case err != nil:
		return exitFailed
	}
	return 0
}

// dispatch follows args down from the last command of path to one that does something.
func dispatch(ctx context.Context, path []*command, args []string, con console) error {
	cmd := path[len(path)-1]
	if cmd.signed {
		args = shieldSigned(args)
	}
	if cmd.setup != nil {
		return newCall(ctx, path, con).run(args)
	}
	switch {
	case len(args) == 0:
		if err := writeHelp(con.err, path, nil); err != nil {
			return err
		}
		return input.Errorf("name one of the commands above")
	case args[0] == "--help", args[0] == "-h", args[0] == "help" && len(args) == 1:
		return writeHelp(con.out, path, nil)
	case args[0] == "help":
		return dispatch(ctx, path, append(args[1:], "--help"), con)
	case args[0] == "--version":
		return writeVersion(con.out)
	}
	var names []string
	for _, verb := range cmd.verbs {
		names = append(names, verb.name)
	}
	if strings.HasPrefix(args[0], "-") {
		return input.Errorf("expected a command before %s: %s", input.Quote(args[0]), input.Or(names))
	}
	i, err := input.Choose(spell(path)+" command", args[0], names)
	if err != nil {
		return err
	}
	return dispatch(ctx, append(path, cmd.verbs[i]), args[1:], con)
}

// shieldSigned puts a space before each argument such as "-4d6kh3", which would
// otherwise be taken for flags.
func shieldSigned(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if len(arg) > 1 && arg[0] == '-' && strings.ContainsAny(arg[1:2], "0123456789dD( ") {
			args[i] = " " + arg
		}
	}
	return args
}

// spell returns the words that name a command: "oddsmith wasp solve".
func spell(path []*command) string {
	var names []string
	for _, cmd := range path {
		names = append(names, cmd.name)
	}
	return strings.Join(names, " ")
}

func writeVersion(w io.Writer) error {
	_, err := fmt.Fprintln(w, "oddsmith", version)
	return err
}
