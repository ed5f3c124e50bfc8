package warpspawn

import (
	"regexp"
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/sheet"
)

// The codes of the two tables that are not a Titan's.
const (
	psychicTable = "PSY"
	giftTable    = "GIFT"
)

// The limits on tables. A set of rows must fit in [Systems].
const (
	maxTableRows = 64
	maxTables    = 100
	maxRoll      = 100
)

// A Table is a list of Titan systems, psychic powers or Chaos gifts, as printed.
type Table struct {
	// Code is what a card's notes call it, such as GS. PSY is the psychic powers
	// and GIFT the Chaos gifts.
	Code     string `json:"code"`
	Rows     []Row  `json:"rows"`
	Invented bool   `json:"invented,omitempty"`
}

// A Row is one line of a table, in the game's own notation.
type Row struct {
	// Roll is a number, a span such as 1-2, or "wing" for a system that every Titan gets.
	Roll   string `json:"roll"`
	System string `json:"system"`
	Range  string `json:"range"`
	Attack string `json:"attack"`
	Close  string `json:"close"`
	Notes  string `json:"notes"`
}

var tableColumns = []sheet.Column{
	{Name: "table"}, {Name: "roll"}, {Name: "system", Aliases: []string{"name", "power", "gift"}},
	{Name: "range"}, {Name: "attack"}, {Name: "close"},
	{Name: "notes", Aliases: []string{"traits"}, Spills: true},
	sourceColumn,
}

var tableCode = regexp.MustCompile(`^[A-Z]{2,20}$`)

// ParseTables reads the tables in a CSV file or an xlsx workbook.
func ParseTables(file string, data []byte) ([]Table, error) {
	s, err := sheet.ReadLone(file, data, tableColumns...)
	if err != nil {
		return nil, err
	}
	var tables []Table
	var places [][]sheet.Row
	for _, row := range s.Rows {
		code := strings.ToUpper(squeeze(row.Text("table")))
		i := slices.IndexFunc(tables, func(t Table) bool { return t.Code == code })
		if i < 0 && len(tables) == maxTables {
			row.Fail("table", "the file is past the limit of %d tables", maxTables)
			break
		} else if i < 0 {
			i, tables, places = len(tables), append(tables, Table{Code: code}), append(places, nil)
		}
		t := &tables[i]
		t.Rows = append(t.Rows, Row{row.Text("roll"), row.Text("system"), row.Text("range"), row.Text("attack"), row.Text("close"), row.Text("notes")})
		t.Invented, places[i] = t.Invented || invented(row), append(places[i], row)
	}
	if len(tables) == 0 {
		s.Fail("there are no rows below the header")
	}
	for i, t := range tables {
		newChart(t, false, func(row int, fault *cellError) { places[i][row].Fail(fault.column, "%v", fault.error) })
	}
	if err := s.Err(); err != nil {
		return nil, err
	}
	return tables, nil
}
