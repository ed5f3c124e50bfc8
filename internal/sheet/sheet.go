// Package sheet finds a table in a CSV file or a workbook as people save them,
// and writes the file back in the same form with some cells changed.
package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
)

// The limits on a file.
const (
	maxBytes    = 8 << 20
	maxUnpacked = 32 << 20
	maxSheets   = 100
	maxRows     = 10_000
	maxColumns  = 500
	maxFaults   = 50
)

// A Column is one that a format asks for. Others are kept but not read.
type Column struct {
	Name     string
	Aliases  []string
	Optional bool
	// Spills means that the column takes in the unnamed ones to its right, as a
	// list does when its commas were not quoted.
	Spills bool
}

// A Sheet is the table found in a file, and the faults found in it so far.
type Sheet struct {
	Rows []Row // those below the header that are not empty
	// Unread says which other worksheets have the same columns, if any do.
	Unread string
	Ending string // that suits the file's form

	grid    grid
	header  record
	columns map[string]span
	faults  []error
}

// A span is the fields of a record that one column covers.
type span struct{ from, to int }

// A grid is one reading of a file: a worksheet, or text cut at one separator.
type grid struct {
	place    string
	records  []record
	ragged   bool // a row can be wider than the header by mistake
	unclosed int  // the line of a quote that is never closed, and swallows the rows below it
	rewrite  func([]Edit) ([]byte, error)
}

type record struct {
	number int // the row as a spreadsheet or an editor shows it
	fields []string
}

// Read finds the first row that names the columns, and returns the table below it.
func Read(file string, data []byte, columns ...Column) (*Sheet, error) {
	read, ending := textGrids, ".csv"
	switch {
	case len(data) > maxBytes:
		return nil, input.Place{File: file}.Errorf("the file is larger than the limit of %d MB", maxBytes>>20)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, input.Place{File: file}.Errorf("this is an old or password-protected workbook; save it as plain xlsx or CSV")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		read, ending = workbookGrids, ".xlsx"
	}
	grids, err := read(file, data)
	if err != nil {
		return nil, err
	}
	var best *Sheet
	var others []string
	for _, g := range grids {
		s := findHeader(g, columns)
		switch {
		case s == nil:
		case best == nil || len(best.missing(columns)) > 0 && len(s.columns) > len(best.columns):
			best = s
		case len(s.missing(columns)) == 0 && g.place != best.grid.place:
			others = append(others, strings.TrimPrefix(g.place, file+", "))
		}
	}
	if best == nil {
		return nil, input.Place{File: file}.Errorf("expected a header row with the columns %s", strings.Join(new(Sheet).missing(columns), ", "))
	}
	if len(others) > 0 {
		best.Unread = fmt.Sprintf("only the first sheet with these columns is read, and not %s", strings.Join(others, ", "))
	}
	if line := best.grid.unclosed; line > 0 {
		return nil, input.Place{File: file, Line: line}.Errorf("a quote opens here and is never closed")
	}
	for _, name := range best.missing(columns) {
		best.fail(best.header.number, "", "the column %s is missing from the header", input.Quote(name))
	}
	if err := best.Err(); err != nil {
		return nil, err
	}
	best.Ending = ending
	best.collectRows()
	return best, nil
}

// Place returns the file, and in a workbook the sheet, that the table is in.
func (s *Sheet) Place() input.Place { return input.Place{File: s.grid.place} }

// ReadLone is like [Read] for a caller that cannot warn: it refuses a workbook with more than one such table.
func ReadLone(file string, data []byte, columns ...Column) (*Sheet, error) {
	s, err := Read(file, data, columns...)
	if err == nil && s.Unread != "" {
		return nil, s.Place().Errorf("%s; put them all on one sheet", s.Unread)
	}
	return s, err
}

// Fail records a fault of the table as a whole.
func (s *Sheet) Fail(format string, args ...any) { s.fail(s.header.number, "", format, args...) }

func (s *Sheet) fail(row int, column, format string, args ...any) {
	s.faults = append(s.faults, s.place(row, column).Errorf(format, args...))
}

func (s *Sheet) place(row int, column string) input.Place {
	place := fmt.Sprintf("%s, row %d", s.grid.place, row)
	if at, ok := s.columns[column]; ok {
		place += fmt.Sprintf(", column %d (%s)", at.from+1, column)
	}
	return input.Place{File: place}
}

// Err returns the faults found, or nil.
func (s *Sheet) Err() error {
	if more := len(s.faults) - maxFaults; more > 0 {
		return errors.Join(append(slices.Clone(s.faults[:maxFaults]), s.Place().Errorf("and %d more faults", more))...)
	}
	return errors.Join(s.faults...)
}

// An Edit gives one cell new text.
type Edit struct {
	record, field int
	text          string
}

// Rewrite returns the file with the edits made and all else as it was, except
// that text which a spreadsheet would run as a formula is marked as text.
func (s *Sheet) Rewrite(edits []Edit) ([]byte, error) { return s.grid.rewrite(edits) }
