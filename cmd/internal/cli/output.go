package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
)

// outputFlags are the flags that say in what form to answer.
type outputFlags struct {
	format, plot, report *string
}

func (o *outputFlags) declare(flags *pflag.FlagSet) {
	o.format = choiceFlag(flags, "format", "print the result in this `FORM`", "table", "json", "csv", "markdown")
	setAside(flags, "format")
	o.plot = outputFlag(flags, "plot", "draw the main chart in `FILE`: .png, .svg or .pdf", ".png", ".svg", ".pdf")
	o.report = outputFlag(flags, "report", "write every table and chart to one page, `FILE`.html", ".html", ".htm")
}

// deliver prints an answer, and writes the files that the flags ask for. One
// that fails does not cost the user the others.
func (c *call) deliver(a answer) error {
	doc := c.stamp(a)
	var plotted, reported error
	if path := *c.output.plot; path != "" && len(doc.Charts) == 0 {
		plotted = input.Errorf("--plot: this result has no chart to draw")
	} else if path != "" {
		format := reports.PictureFormat(input.Fold(filepath.Ext(path)[1:]))
		plotted = c.write(path, func(w io.Writer) error { return reports.WritePicture(w, doc, format) })
	}
	if path := *c.output.report; path != "" {
		reported = c.write(path, func(w io.Writer) error { return reports.WriteHTML(w, doc) })
	}
	// Printing comes last, since a closed pipe ends the process.
	printed := c.print(a, doc)
	if closedPipe(printed) {
		printed = nil
	}
	return errors.Join(a.unwritten, plotted, reported, printed)
}

func (c *call) print(a answer, doc reports.Document) error {
	switch *c.output.format {
	case "json":
		return c.writeJSON(c.out, a)
	case "csv":
		doc.Facts = c.plainFacts(a)
		return reports.WriteCSV(c.out, doc)
	case "markdown":
		return reports.WriteMarkdown(c.out, doc)
	}
	return reports.WriteTerminal(c.out, doc, terminalWidth(c.out))
}

// stamp adds to a document how its result was made.
func (c *call) stamp(a answer) reports.Document {
	doc := a.doc
	doc.Facts = slices.Clone(doc.Facts)
	fact := func(name, value string) { doc.Facts = append(doc.Facts, reports.Fact{Name: name, Value: value}) }
	if s := a.sample; s != nil {
		fact("Seed", strconv.FormatUint(s.Seed, 10))
		fact("Trials", reports.Count(s.Trials).String()+"; intervals are 95%")
		if s.Partial {
			warning := fmt.Sprintf("This result is partial: the run was interrupted after its first %v trials.", reports.Count(s.Trials))
			doc.Warnings = append([]string{warning}, doc.Warnings...)
		}
	}
	if len(c.rulings) > 0 {
		fact("Rulings", c.rulings.String())
	}
	fact("Version", "oddsmith "+version)
	doc.Command = c.commandLine()
	return doc
}

// plainFacts are the facts of stamp as a program would read them.
func (c *call) plainFacts(a answer) []reports.Fact {
	facts := slices.Clone(a.doc.Facts)
	fact := func(name, value string) { facts = append(facts, reports.Fact{Name: name, Value: value}) }
	if s := a.sample; s != nil {
		fact("seed", strconv.FormatUint(s.Seed, 10))
		fact("trials", strconv.FormatUint(s.Trials, 10))
		fact("partial", strconv.FormatBool(s.Partial))
	}
	if len(c.rulings) > 0 {
		fact("rulings", c.rulings.String())
	}
	fact("version", version)
	return facts
}

// writeJSON writes the typed result, then the facts about how it was made that
// it does not state itself.
func (c *call) writeJSON(w io.Writer, a answer) error {
	object, err := json.Marshal(a.result)
	if err != nil {
		return err
	}
	var stated map[string]json.RawMessage
	if err := json.Unmarshal(object, &stated); err != nil {
		return err
	}
	add := func(name string, value any) {
		if _, ok := stated[name]; !ok {
			encoded, _ := json.Marshal(value) // numbers and strings cannot fail
			object = fmt.Appendf(object[:len(object)-1], ",%q:%s}", name, encoded)
		}
	}
	if s := a.sample; s != nil {
		add("seed", s.Seed)
		add("trials", s.Trials)
		add("partial", s.Partial)
	}
	add("rulings", c.rulings)
	add("warnings", append([]string{}, c.stamp(a).Warnings...))
	add("version", version)
	var b bytes.Buffer
	if err := json.Indent(&b, object, "", "  "); err != nil {
		return err
	}
	_, err = w.Write(append(b.Bytes(), '\n'))
	return err
}
