package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/spf13/pflag"
)

// eachCommand visits the last command of path and all below it. flags is nil for a group.
func eachCommand(t *testing.T, path []*command, visit func(path []*command, flags *pflag.FlagSet)) {
	cmd := path[len(path)-1]
	if cmd.setup != nil {
		c := newCall(t.Context(), path, console{})
		c.declare()
		visit(path, c.flags)
		return
	}
	visit(path, nil)
	for _, verb := range cmd.verbs {
		eachCommand(t, append(slices.Clip(path), verb), visit)
	}
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	eachCommand(t, []*command{root()}, func(path []*command, flags *pflag.FlagSet) {
		cmd, name := path[len(path)-1], spell(path)
		var out, errs strings.Builder
		err := dispatch(t.Context(), []*command{root()}, append(strings.Fields(name)[1:], "--help"), console{out: &out, err: &errs})
		if err != nil || errs.Len() > 0 || !strings.Contains(out.String(), "Examples:\n  ") {
			t.Errorf("%s --help gives %v with:\n%s%s", name, err, &out, &errs)
		}
		if cmd.summary == "" || !slices.ContainsFunc(cmd.examples, func(e string) bool { return strings.Contains(e, name) }) {
			t.Errorf("%s needs a summary, and an example that uses it", name)
		}
		if flags != nil {
			flags.VisitAll(func(f *pflag.Flag) {
				if f.Usage == "" && !f.Hidden {
					t.Errorf("%s does not explain --%s", name, f.Name)
				}
			})
		}
	})
}

// Examples name files that a user would have, so they are parsed but not run.
func TestExamplesUseRealCommandsAndFlags(t *testing.T) {
	eachCommand(t, []*command{root()}, func(path []*command, _ *pflag.FlagSet) {
		for _, example := range path[len(path)-1].examples {
			for _, args := range oddsmithCalls(example) {
				if err := parseOnly(t, args); err != nil {
					t.Errorf("%s: %v", example, err)
				}
			}
		}
	})
}

var oneWord = regexp.MustCompile(`('[^']*'|"[^"]*"|\S)+`)

// oddsmithCalls returns the arguments of each oddsmith in a line of shell.
func oddsmithCalls(line string) (calls [][]string) {
	inCall := false
	for _, word := range oneWord.FindAllString(line, -1) {
		switch {
		case word == "oddsmith":
			calls, inCall = append(calls, nil), true
		case strings.ContainsAny(word[:1], "|<>#&;"):
			inCall = false
		case inCall:
			calls[len(calls)-1] = append(calls[len(calls)-1], strings.Trim(word, `'"`))
		}
	}
	return calls
}

func parseOnly(t *testing.T, args []string) error {
	path := []*command{root()}
	for path[len(path)-1].setup == nil && len(args) > 0 && args[0] != "--help" {
		verbs := path[len(path)-1].verbs
		i := slices.IndexFunc(verbs, func(verb *command) bool { return verb.name == args[0] })
		if i < 0 {
			return fmt.Errorf("there is no command %q", args[0])
		}
		path, args = append(path, verbs[i]), args[1:]
	}
	if path[len(path)-1].setup == nil {
		return nil
	}
	c := newCall(t.Context(), path, console{})
	c.declare()
	if err := c.flags.Parse(args); err != nil || c.flags.Changed("help") {
		return err
	}
	return errors.Join(c.readOperands(), c.readRulings())
}

func TestHelpFitsItsWidth(t *testing.T) {
	eachCommand(t, []*command{root()}, func(path []*command, flags *pflag.FlagSet) {
		for _, width := range []int{leastWidth, 40, 60, usualWidth} {
			for line := range strings.SplitSeq(helpText(path, flags, width), "\n") {
				if uniseg.StringWidth(line) > width {
					t.Errorf("%s at %d columns: %q", spell(path), width, line)
				}
			}
		}
	})
}

func TestLongExamplesCanStillBePasted(t *testing.T) {
	got := continued("oddsmith dice '2d6 + 1d4' --format json --plot odds.png", 30)
	want := "  oddsmith dice '2d6 + 1d4' \\\n    --format json \\\n    --plot odds.png"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
