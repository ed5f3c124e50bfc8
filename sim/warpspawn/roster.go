package warpspawn

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/internal/sheet"
)

// A Roster is an army with the file that it was read from.
type Roster struct {
	Army
	// Warnings say what was read in a way that the user might not expect.
	Warnings []string

	sheet *sheet.Sheet
	rows  []sheet.Row // one for each unit
}

// sourceColumn says "invented" in our samples, so that the label stays on an edited copy.
var sourceColumn = sheet.Column{Name: "source", Optional: true}

func invented(row sheet.Row) bool { return input.Fold(row.Text("source")) == "invented" }

var rosterColumns = []sheet.Column{
	{Name: "name", Aliases: []string{"unit", "unit name"}},
	{Name: "count", Aliases: []string{"#", "qty", "quantity", "copies"}},
	{Name: "move"}, {Name: "range"}, {Name: "attack"}, {Name: "close"}, {Name: "hits"},
	{Name: "notes", Aliases: []string{"traits"}, Spills: true},
	sourceColumn,
}

var totalsRow = regexp.MustCompile(`^((grand|sub) ?)?(totals?|sum):?$`)

// ParseRoster reads a CSV file or an xlsx workbook. The army is named after the
// file. Its Titans may roll on the given tables as well as the built-in ones.
func ParseRoster(file string, data []byte, tables ...Table) (*Roster, error) {
	rules, err := NewRules(nil, tables...)
	if err != nil {
		return nil, err
	}
	s, err := sheet.Read(file, data, rosterColumns...)
	if err != nil {
		return nil, err
	}
	r := &Roster{sheet: s}
	if s.Unread != "" {
		r.Warnings = []string{s.Place().Errorf("%s.", s.Unread).Error()}
	}
	r.Name = strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	taken, cards := map[string]bool{}, 0
	for _, row := range s.Rows {
		if totalsRow.MatchString(input.Fold(row.Label())) && row.Text("notes") == "" {
			continue
		}
		if len(r.Units) == maxUnits {
			row.Fail("", "the roster is past the limit of %d units", maxUnits)
			break
		}
		u := r.readUnit(row, rules)
		for name, n := u.Name, 2; taken[input.Fold(u.Name)]; n++ {
			u.Name = fmt.Sprintf("%s (%d)", name, n)
		}
		if u.Name != row.Text("name") {
			r.warn(row, "name", "an earlier unit has this name, so this one is called %s.", input.Quote(u.Name))
		}
		if cards += u.Count; cards > MaxCards && cards-u.Count <= MaxCards {
			row.Fail("count", "the deck is past the limit of %d cards", MaxCards)
		}
		taken[input.Fold(u.Name)] = true
		r.Units, r.rows, r.Invented = append(r.Units, u), append(r.rows, row), r.Invented || invented(row)
	}
	if s.Err() == nil && cards == 0 {
		s.Fail("the roster has no cards below its header")
	}
	if err := s.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

// readUnit reads a row and puts its cells in their plainest form.
func (r *Roster) readUnit(row sheet.Row, rules *Rules) Unit {
	whole := func(column string, lo, hi int) int {
		n, err := input.Whole(row.Text(column), lo, hi)
		if err != nil {
			row.Fail(column, "%v", err)
		}
		return max(n, lo)
	}
	u := Unit{
		Name: row.Text("name"), Count: whole("count", 0, MaxCards), Move: row.Text("move"), Range: row.Text("range"),
		Attack: row.Text("attack"), Close: row.Text("close"), Hits: whole("hits", 1, maxStat), Notes: row.Text("notes"),
	}
	if _, fault := rules.profile(u); fault != nil {
		row.Fail(fault.column, "%v", fault.error)
		return u
	}
	move, _ := parseStat(u.Move)
	reach, _ := parseStat(u.Range)
	attack, _ := parseAttack(u.Attack)
	if attack != nil && strings.HasPrefix(squeeze(u.Attack), "-") {
		r.warn(row, "attack", "%s was read as %s, which a spreadsheet takes for a negative number.", input.Quote(u.Attack), attack.rating())
	}
	u.Move, u.Range, u.Attack = formatStat(move), formatStat(reach), attack.rating()
	dice, split, _ := parseClose(u.Close)
	if u.Close = formatStat(dice); split {
		u.Close += "x"
	}
	return u
}

func (r *Roster) warn(row sheet.Row, column, format string, args ...any) {
	r.Warnings = append(r.Warnings, row.Place(column).Errorf(format, args...).Error())
}

// Playable returns an error if the deck is too small for a whole game.
func (r *Roster) Playable() error {
	if cards := r.Cards(); cards < HandSize {
		return r.rows[len(r.rows)-1].Place("count").Errorf(tooSmall, cards, HandSize)
	}
	return nil
}

// Ending is the ending that suits the roster's file: ".csv" or ".xlsx".
func (r *Roster) Ending() string { return r.sheet.Ending }

// Rewrite returns the roster's file with the stats of patched, which must have
// the same units in the same order. All else stays as it was.
func (r *Roster) Rewrite(patched Army) ([]byte, error) {
	if len(patched.Units) != len(r.Units) {
		return nil, input.Errorf("%s has %d units, but its patch has %d", input.Quote(r.Name), len(r.Units), len(patched.Units))
	}
	var edits []sheet.Edit
	for i, u := range patched.Units {
		for _, stat := range Stats() {
			if u.Cell(stat) != r.Units[i].Cell(stat) {
				edits = append(edits, r.rows[i].Set(string(stat), u.Cell(stat)))
			}
		}
	}
	return r.sheet.Rewrite(edits)
}
