package sheet

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
)

// A Row is one row of a table.
type Row struct {
	sheet  *Sheet
	record int
}

// Text returns the cell in a column, without the space around it and with 2E+01
// as 20. It is "" if the table has no such column.
func (r Row) Text(column string) string {
	at, fields := r.sheet.columns[column], r.sheet.grid.records[r.record].fields
	var parts []string
	for _, field := range fields[min(at.from, len(fields)):min(at.to, len(fields))] {
		if part := clean(field); part != "" {
			parts = append(parts, part)
		}
	}
	text := strings.Join(parts, " ")
	if scientific.MatchString(text) {
		x, _ := strconv.ParseFloat(text, 64)
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return text
}

// Label returns the row's first cell that is not empty.
func (r Row) Label() string {
	for _, field := range r.sheet.grid.records[r.record].fields {
		if text := clean(field); text != "" {
			return text
		}
	}
	return ""
}

// Place returns where a cell stands, or the whole row if column is "".
func (r Row) Place(column string) input.Place {
	return r.sheet.place(r.sheet.grid.records[r.record].number, column)
}

// Fail records a fault in a cell, or in the whole row if column is "".
func (r Row) Fail(column, format string, args ...any) {
	r.sheet.fail(r.sheet.grid.records[r.record].number, column, format, args...)
}

// Set returns the edit that puts text in a column.
func (r Row) Set(column, text string) Edit {
	return Edit{r.record, r.sheet.columns[column].from, text}
}

func clean(field string) string {
	return unguard(strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if input.Plain(string(r)) == "" {
			return -1
		}
		return r
	}, field)), " "))
}

var (
	scientific = regexp.MustCompile(`^-?\d(\.\d+)?[eE][+-]\d\d?$`)
	formula    = regexp.MustCompile(`^'*[=+\-@]`)
	harmless   = regexp.MustCompile(`^(-+|[+-]?[\d.,]+%?)$`)
)

// guard puts an apostrophe before text that a spreadsheet would run as a
// formula. Text that has one already is as safe as it will get.
func guard(field string) string {
	if bare := strings.TrimSpace(field); formula.MatchString(bare) && !harmless.MatchString(bare) && bare[0] != '\'' {
		return "'" + bare
	}
	return field
}

// unguard drops the apostrophe with which we, or a user, marked a cell as text.
func unguard(field string) string {
	if bare, marked := strings.CutPrefix(field, "'"); marked && (formula.MatchString(bare) || strings.HasPrefix(bare, "(")) {
		return bare
	}
	return field
}
