package sheet

import (
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
)

// findHeader returns a sheet whose header is the first record that has every
// column, or else the one that has most. It is nil if no record looks like one.
func findHeader(g grid, columns []Column) *Sheet {
	const longestName = 200
	var best *Sheet
	for _, r := range g.records {
		names := make([]string, len(r.fields))
		for i, field := range r.fields {
			if len(field) <= longestName {
				names[i] = strings.Trim(input.Fold(unguard(field)), `*:" `)
			}
		}
		s := &Sheet{grid: g, header: r, columns: map[string]span{}}
		for _, column := range columns {
			s.locate(column, names)
		}
		if len(s.columns) >= 2 && (best == nil || len(s.columns) > len(best.columns)) {
			if best = s; len(s.missing(columns)) == 0 {
				break
			}
		}
	}
	return best
}

// locate finds a column among the header's names. Its own name beats an alias.
func (s *Sheet) locate(column Column, names []string) {
	for _, name := range append([]string{column.Name}, column.Aliases...) {
		name = input.Fold(name)
		from := slices.Index(names, name)
		if from < 0 {
			continue
		}
		if again := slices.Index(names[from+1:], name); again >= 0 {
			s.Fail("columns %d and %d are both named %s", from+1, from+again+2, input.Quote(name))
		}
		to := from + 1
		for column.Spills && to < maxColumns && (to >= len(names) || clean(s.header.fields[to]) == "") {
			to++
		}
		s.columns[column.Name] = span{from, to}
		return
	}
}

func (s *Sheet) missing(columns []Column) []string {
	var names []string
	for _, column := range columns {
		if _, found := s.columns[column.Name]; !found && !column.Optional {
			names = append(names, column.Name)
		}
	}
	return names
}

// collectRows keeps the records below the header that have anything in its
// columns. A header that is repeated, as on each printed page, is no row.
func (s *Sheet) collectRows() {
	width := len(s.header.fields)
	for _, at := range s.columns {
		width = max(width, at.to)
	}
	for i, r := range s.grid.records {
		row, filled := Row{s, i}, false
		for name := range s.columns {
			filled = filled || row.Text(name) != ""
		}
		if r.number <= s.header.number || !filled || slices.Equal(r.fields, s.header.fields) {
			continue
		}
		// In text, a stray separator moves every later cell of its row.
		if s.grid.ragged && len(r.fields) > width && clean(strings.Join(r.fields[width:], "")) != "" {
			row.Fail("", "the row has %d cells but the header has %d; put quotes round a cell that holds the separator", len(r.fields), width)
			continue
		}
		s.Rows = append(s.Rows, row)
	}
}
