package reports

import (
	"io"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

const barWidth = 24

// WriteTerminal writes d as aligned plain text, with prose wrapped at width columns.
func WriteTerminal(w io.Writer, d Document, width int) error {
	if d.File != "" {
		_, err := io.WriteString(w, d.File)
		return err
	}
	var blocks []string
	add := func(lines ...string) {
		if block := strings.Trim(strings.Join(lines, "\n"), "\n"); block != "" {
			blocks = append(blocks, block)
		}
	}
	add(wrap(d.Title, width))
	add(wrap(d.Answer, width))
	for _, warning := range d.Warnings {
		add(wrap("Warning: "+warning, width))
	}
	for _, t := range d.Tables {
		add(wrap(t.Title, width), alignTable(t), wrap(t.Note, width))
	}
	for _, p := range d.Passages {
		lines := []string{wrap(p.Title, width)}
		for _, line := range p.Lines {
			lines = append(lines, strings.TrimRight("  "+printable(line), " "))
		}
		add(lines...)
	}
	for _, note := range d.Notes {
		add(wrap(note, width))
	}
	var facts []string
	for _, f := range d.Facts {
		facts = append(facts, wrap(f.Name+": "+f.Value, width))
	}
	add(facts...)
	_, err := io.WriteString(w, strings.Join(blocks, "\n\n")+"\n")
	return err
}

func alignTable(t Table) string {
	lines := make([]string, len(t.Rows)+2)
	for i := range t.Columns {
		for row, text := range alignColumn(t, i) {
			lines[row] += "  " + text
		}
	}
	for row := range lines {
		lines[row] = strings.TrimRight(lines[row], " ")
	}
	return strings.Join(lines, "\n")
}

// alignColumn returns a column's heading, rule and cells at one width. Figures
// line up on the right, and their intervals follow.
func alignColumn(t Table, column int) []string {
	var valueWidth, intervalWidth int
	var longest float64
	figures := false
	for _, row := range t.Rows {
		c := row[column]
		figures = figures || c.kind != textCell && c.kind != barCell
		valueWidth = max(valueWidth, uniseg.StringWidth(printable(c.value())))
		intervalWidth = max(intervalWidth, len(c.interval()))
		if c.kind == barCell {
			longest = max(longest, c.figure.Value)
		}
	}
	texts := []string{printable(t.Columns[column]), ""}
	for _, row := range t.Rows {
		c := row[column]
		text := pad(printable(c.value()), valueWidth, figures)
		if c.kind == barCell {
			text = drawBar(c.share(longest), barWidth)
		} else if intervalWidth > 0 {
			text += " " + pad(c.interval(), intervalWidth, false)
		}
		texts = append(texts, text)
	}
	width := 0
	for _, text := range texts {
		width = max(width, uniseg.StringWidth(text))
	}
	if texts[0] != "" {
		texts[1] = strings.Repeat("─", width)
	}
	for i, text := range texts {
		texts[i] = pad(text, width, figures && intervalWidth == 0)
	}
	return texts
}

func drawBar(share float64, width int) string {
	eighths := int(share*float64(width*8) + 0.5)
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func pad(text string, width int, right bool) string {
	padding := strings.Repeat(" ", max(0, width-uniseg.StringWidth(text)))
	if right {
		return padding + text
	}
	return text + padding
}

func wrap(text string, width int) string {
	var b strings.Builder
	used := 0
	for word := range strings.FieldsSeq(printable(text)) {
		length := uniseg.StringWidth(word)
		if used > 0 && used+1+length > width {
			b.WriteByte('\n')
			used = 0
		} else if used > 0 {
			b.WriteByte(' ')
			used++
		}
		b.WriteString(word)
		used += length
	}
	return b.String()
}

// printable keeps a user's text from moving the cursor or reordering the line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
