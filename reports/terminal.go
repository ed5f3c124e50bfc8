package reports

import (
	"io"
	"math"
	"strings"
	"unicode"

	"github.com/oddsmith/oddsmith/internal/wrap"
)

// proseWidth is as long as a line of prose gets, however wide the terminal.
const proseWidth = 80

// WriteTerminal writes d as aligned plain text, with no line wider than width
// columns. A width of 0, as for a file or a pipe, sets no limit.
func WriteTerminal(w io.Writer, d Document, width int) error {
	if d.File != "" {
		_, err := io.WriteString(w, d.File)
		return err
	}
	if width <= 0 {
		width = math.MaxInt
	}
	prose := func(text string) string {
		return strings.Join(wrap.Words(printable(text), min(width, proseWidth)), "\n")
	}
	var blocks []string
	add := func(lines ...string) {
		if block := strings.Trim(strings.Join(lines, "\n"), "\n"); block != "" {
			blocks = append(blocks, block)
		}
	}
	add(prose(d.Title))
	add(prose(d.Answer))
	for _, warning := range d.Warnings {
		add(prose("Warning: " + warning))
	}
	for _, t := range d.Tables {
		add(prose(t.Title), alignTable(t, width), prose(t.Note))
	}
	for _, p := range d.Passages {
		lines := []string{prose(p.Title)}
		for _, line := range p.Lines {
			lines = append(lines, strings.TrimRight(gutter+printable(line), " "))
		}
		add(lines...)
	}
	for _, note := range d.Notes {
		add(prose(note))
	}
	var facts []string
	for _, f := range d.Facts {
		facts = append(facts, prose(f.Name+": "+f.Value))
	}
	add(facts...)
	_, err := io.WriteString(w, wrap.Overflow(strings.Join(blocks, "\n\n"), width)+"\n")
	return err
}

// printable keeps a user's text from moving the cursor, reordering the line or
// making a file that is not valid XML.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == 0xfffe, r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
