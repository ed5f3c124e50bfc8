package balance

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/internal/sheet"
)

// A Target is the score that army A should have against army B, as a fraction of 1.
type Target struct {
	A, B  string
	Score float64
}

// ParseTargets reads a CSV file or an xlsx workbook of targets for the named
// armies. It is a list with the columns a, b and score, or a grid with the
// armies along the top and down the side, where a cell is its row's score.
func ParseTargets(file string, data []byte, armies []string) ([]Target, error) {
	s, err := sheet.ReadLone(file, data, sheet.Column{Name: "a"}, sheet.Column{Name: "b"}, sheet.Column{Name: "score", Aliases: []string{"target"}})
	grid := err != nil
	if grid {
		var columns []sheet.Column
		for _, army := range armies {
			columns = append(columns, sheet.Column{Name: army})
		}
		var notGrid error
		if s, notGrid = sheet.ReadLone(file, data, columns...); notGrid != nil {
			return nil, errors.Join(err, notGrid)
		}
	}
	known := func(row sheet.Row, column, army string) bool {
		_, err := input.Choose("army", army, armies)
		if err != nil {
			row.Fail(column, "%v", err)
		}
		return err == nil
	}
	var targets []Target
	add := func(row sheet.Row, a, b, column string) {
		score, err := parseScore(row.Text(column))
		if err == nil {
			targets = append(targets, Target{a, b, score})
			if _, err = newPairs(armies, targets); err != nil {
				targets = targets[:len(targets)-1]
			}
		}
		if err != nil {
			row.Fail(column, "%v", err)
		}
	}
	for _, row := range s.Rows {
		if len(targets) > maxArmies*maxArmies {
			row.Fail("", "the file is past the limit of %d targets", maxArmies*maxArmies)
			break
		}
		if !grid {
			if a, b := known(row, "a", row.Text("a")), known(row, "b", row.Text("b")); a && b {
				add(row, row.Text("a"), row.Text("b"), "score")
			}
			continue
		}
		for _, army := range armies {
			if strings.Trim(input.Plain(row.Text(army)), "-") == "" {
				continue
			}
			if !known(row, "", row.Label()) {
				break
			}
			add(row, row.Label(), army, army)
		}
	}
	if len(s.Rows) == 0 {
		s.Fail("there are no targets below the header")
	}
	return targets, s.Err()
}

// parseScore reads 55%, 55 or 0.55.
func parseScore(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.ReplaceAll(text, ",", "."), "%")
	x, err := input.Number(number, 0, 100)
	if err != nil || x == 1 && !percent {
		return 0, input.Errorf("expected a score such as 55%% or 0.55, not %s", input.Quote(text))
	}
	if percent || x > 1 {
		x /= 100
	}
	return math.Round(x*1e9) / 1e9, nil
}

// A pair is a matchup of two armies, by index, with the score wanted for a.
type pair struct {
	a, b   int
	target float64
}

func newPairs(armies []string, targets []Target) ([]pair, error) {
	var pairs []pair
	for a := range armies {
		for b := a + 1; b < len(armies); b++ {
			pairs = append(pairs, pair{a, b, 0.5})
		}
	}
	given := make([]bool, len(pairs))
	for _, t := range targets {
		a, errA := input.Choose("army", t.A, armies)
		b, errB := input.Choose("army", t.B, armies)
		if err := cmp.Or(errA, errB); err != nil {
			return nil, err
		}
		score := t.Score
		if a > b {
			a, b, score = b, a, math.Round((1-score)*1e9)/1e9
		}
		switch i := slices.IndexFunc(pairs, func(p pair) bool { return p.a == a && p.b == b }); {
		case !(0 <= score && score <= 1):
			return nil, input.Errorf("a target is a score from 0 to 1, not %v", t.Score)
		case a == b && score != 0.5:
			return nil, input.Errorf("an army's score against itself is always 50%%")
		case a == b:
		case given[i] && math.Abs(pairs[i].target-score) > 1e-6:
			return nil, input.Errorf("%s against %s is given twice, with scores that disagree; the two sides' must add up to 100%%", input.Quote(t.A), input.Quote(t.B))
		default:
			pairs[i].target, given[i] = score, true
		}
	}
	return pairs, nil
}
