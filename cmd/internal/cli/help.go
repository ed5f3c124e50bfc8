package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

const helpWidth = 80

// writeHelp describes the last command of path. flags is nil for a group of verbs.
func writeHelp(w io.Writer, path []*command, flags *pflag.FlagSet) error {
	cmd, name := path[len(path)-1], spell(path)
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n", name, cmd.summary)
	operands := cmd.operands
	if flags == nil {
		operands = "COMMAND"
	}
	fmt.Fprintf(&b, "Usage:\n  %s [flags]\n", strings.TrimSpace(name+" "+operands))
	if cmd.about != "" {
		fmt.Fprintf(&b, "\n%s\n", cmd.about)
	}
	if flags == nil {
		b.WriteString("\nCommands:\n")
		for _, verb := range cmd.verbs {
			fmt.Fprintf(&b, "  %-12s %s\n", verb.name, verb.summary)
		}
	} else {
		fmt.Fprintf(&b, "\nFlags:\n%s", flags.FlagUsagesWrapped(helpWidth))
	}
	if len(cmd.rulings) > 0 {
		b.WriteString("\nRulings for --rule, default first:\n")
		for _, r := range cmd.rulings {
			fmt.Fprintf(&b, "  %s=%s\n      %s\n", r.Name, strings.Join(r.Values, "|"), r.About)
		}
	}
	fmt.Fprintf(&b, "\nExamples:\n  %s\n", strings.Join(cmd.examples, "\n  "))
	if flags == nil {
		fmt.Fprintf(&b, "\nFor more, run %s COMMAND --help.\n", name)
	}
	_, err := io.WriteString(w, b.String())
	return err
}
