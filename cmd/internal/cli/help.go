package cli

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/wrap"
)

// writeHelp describes the last command of path. flags is nil for a group of verbs.
func writeHelp(w io.Writer, path []*command, flags *pflag.FlagSet) error {
	_, err := io.WriteString(w, helpText(path, flags, min(usualWidth, cmp.Or(terminalWidth(w), usualWidth))))
	return err
}

func helpText(path []*command, flags *pflag.FlagSet, width int) string {
	cmd, name := path[len(path)-1], spell(path)
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n", name, cmd.summary)
	operands := cmd.operands
	if flags == nil {
		operands = "COMMAND"
	}
	fmt.Fprintf(&b, "Usage:\n  %s [flags]\n", strings.TrimSpace(name+" "+operands))
	if cmd.about != "" {
		fmt.Fprintf(&b, "\n%s\n", reflow(cmd.about, width))
	}
	var verbs, options []helpEntry
	for _, verb := range cmd.verbs {
		verbs = append(verbs, helpEntry{verb.name, verb.summary})
	}
	if flags != nil {
		flags.VisitAll(func(f *pflag.Flag) {
			if !f.Hidden {
				options = append(options, flagEntry(f))
			}
		})
	}
	writeEntries(&b, "Commands:", verbs, width)
	writeEntries(&b, "Flags:", options, width)
	if len(cmd.rulings) > 0 {
		b.WriteString("\nRulings for --rule, default first:\n")
		for _, r := range cmd.rulings {
			fmt.Fprintf(&b, "  %s=%s\n      %s\n", r.Name, strings.Join(r.Values, "|"), r.About)
		}
	}
	b.WriteString("\nExamples:\n")
	for _, example := range cmd.examples {
		b.WriteString(continued(example, width) + "\n")
	}
	if flags == nil {
		fmt.Fprintf(&b, "\nFor more, run %s COMMAND --help.\n", name)
	}
	return wrap.Overflow(b.String(), width)
}

// A helpEntry is a command or flag with what it does.
type helpEntry struct{ name, meaning string }

func flagEntry(f *pflag.Flag) helpEntry {
	value, usage := pflag.UnquoteUsage(f)
	name := "--" + f.Name
	if f.Shorthand != "" {
		name = "-" + f.Shorthand + ", " + name
	}
	if f.NoOptDefVal == "" {
		name += " " + value
	}
	if f.DefValue != "" && f.DefValue != "false" && f.DefValue != "[]" {
		usage += " (default " + f.DefValue + ")"
	}
	return helpEntry{name, usage}
}

// writeEntries sets each meaning beside its name, or under it if there is no room.
func writeEntries(b *strings.Builder, heading string, entries []helpEntry, width int) {
	if len(entries) == 0 {
		return
	}
	column := 0
	for _, e := range entries {
		column = max(column, len(e.name)+4)
	}
	b.WriteString("\n" + heading + "\n")
	indent := strings.Repeat(" ", column)
	for _, e := range entries {
		if width-column < 30 {
			fmt.Fprintf(b, "  %s\n      %s\n", e.name, e.meaning)
		} else {
			fmt.Fprintf(b, "  %-*s%s\n", column-2, e.name, strings.Join(wrap.Within(e.meaning, width-column), "\n"+indent))
		}
	}
}

var handWrapped = regexp.MustCompile(`(?m)(^\S.*\n)*^\S.*`)

// reflow wraps afresh the paragraphs that are too wide, and leaves indented lines alone.
func reflow(text string, width int) string {
	return handWrapped.ReplaceAllStringFunc(text, func(paragraph string) string {
		if wrap.Overflow(paragraph, width) == paragraph {
			return paragraph
		}
		return strings.Join(wrap.Words(paragraph, width), "\n")
	})
}

var shellWord = regexp.MustCompile(`(--\S+ )?('[^']*'|"[^"]*"|\S)+`)

// continued breaks a long command with backslashes, so that it can still be pasted.
func continued(command string, width int) string {
	if len(command)+2 <= width {
		return "  " + command
	}
	lines := []string{" "}
	for _, word := range shellWord.FindAllString(command, -1) {
		if last := len(lines) - 1; len(lines[last]) > 3 && len(lines[last])+1+len(word)+2 > width {
			lines = append(lines, "   ")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, " \\\n")
}
