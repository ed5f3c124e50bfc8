package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	commanding "github.com/oddsmith/oddsmith/strategies/command"
)

func warpspawnCommand() *command {
	return &command{
		name:    "warpspawn",
		summary: "play and balance armies for the Warpspawn card game",
		examples: []string{
			"oddsmith warpspawn match ork eldar",
			"oddsmith warpspawn export armies",
			"oddsmith warpspawn balance armies/ork.csv armies/eldar.csv --out patched",
		},
		verbs: []*command{
			warpspawnBattle(), warpspawnMatch(), warpspawnMatrix(), warpspawnTitans(),
			warpspawnSensitivity(), warpspawnCompare(), warpspawnBalance(), warpspawnExport(),
		},
	}
}

const warpspawnRosterHelp = `An army is a roster in CSV or xlsx with the columns name, count, move, range,
attack, close, hits and notes, or the name of an invented sample: ork, imperial,
eldar, squat, chaos or tyranid. "oddsmith warpspawn export DIR" writes them out.`

// warpspawnGames is a few seconds' worth of greedy games.
const warpspawnGames = 200_000

// warpspawnUsualTrials shares some games among trials of so many each, in a round number.
func warpspawnUsualTrials(games, each uint64) uint64 {
	trials, unit := max(games/each, 20), uint64(1)
	for trials/unit >= 10 {
		unit *= 10
	}
	return trials / unit * unit
}

func warpspawnPolicyFlag(flags *pflag.FlagSet, name, who string) *commanding.Policy {
	return choiceFlag(flags, name, "the `POLICY` that plays "+who, commanding.Greedy, commanding.Random, commanding.Search)
}

// warpspawnInputs are the armies and tables that a verb was given.
type warpspawnInputs struct {
	rosters  []*warpspawn.Roster
	files    []string // the name under which each roster is written back
	armies   []warpspawn.Army
	tables   []warpspawn.Table
	warnings []string
}

// warpspawnInputFlags declares the flags of every verb that reads armies. With
// no operands the armies are the samples. For whole games a deck must fill a hand.
func warpspawnInputFlags(flags *pflag.FlagSet, wholeGames bool) func(*call) (warpspawnInputs, error) {
	paths := flags.StringArray("tables", nil, "replace or add Titan, Psychic and Chaos Gift tables from the file `F`; may repeat")
	return func(c *call) (in warpspawnInputs, err error) {
		for _, path := range *paths {
			f, err := c.read(path)
			if err != nil {
				return in, err
			}
			tables, err := warpspawn.ParseTables(f.name, f.data)
			if err != nil {
				return in, err
			}
			in.tables = append(in.tables, tables...)
		}
		operands := c.operands
		if len(operands) == 0 {
			operands = warpspawn.Samples()
		}
		var faults []error
		for i, operand := range operands {
			if err := in.add(c, operand, wholeGames); err != nil && !slices.Contains(operands[:i], operand) {
				faults = append(faults, err)
			}
		}
		if len(faults) > 0 {
			return in, errors.Join(faults...)
		}
		return in, in.labelInvented(c)
	}
}

func (in *warpspawnInputs) add(c *call, operand string, wholeGames bool) error {
	roster, file, err := warpspawnReadRoster(c, operand, in.tables)
	if err == nil && wholeGames {
		err = roster.Playable()
	}
	if err != nil {
		return err
	}
	// Two armies of one name are told apart, in results and on disk.
	taken := func(a warpspawn.Army) bool { return input.Fold(a.Name) == input.Fold(roster.Name) }
	for name, n := roster.Name, 2; slices.ContainsFunc(in.armies, taken); n++ {
		roster.Name = fmt.Sprintf("%s-%d", name, n)
		file = roster.Name + filepath.Ext(file)
	}
	in.rosters, in.files, in.armies = append(in.rosters, roster), append(in.files, file), append(in.armies, roster.Army)
	for _, warning := range roster.Warnings {
		if !slices.Contains(in.warnings, warning) {
			in.warnings = append(in.warnings, warning)
		}
	}
	return nil
}

// warpspawnReadRoster reads the file that an operand names or, if there is none, the sample.
func warpspawnReadRoster(c *call, operand string, tables []warpspawn.Table) (*warpspawn.Roster, string, error) {
	isFile := operand == "-" || c.files.position(operand) >= 0
	if info, err := os.Stat(operand); err == nil && !info.IsDir() && !c.files.sealed {
		isFile = true
	}
	if !isFile && !strings.ContainsAny(operand, `./\`) {
		roster, err := warpspawn.Sample(operand, tables...)
		if err != nil {
			return nil, "", err
		}
		return roster, roster.Name + ".csv", nil
	}
	f, err := c.read(operand)
	if err != nil {
		return nil, "", err
	}
	roster, err := warpspawn.ParseRoster(f.name, f.data, tables...)
	if err == nil && operand == "-" {
		return roster, "standard-input" + roster.Ending(), nil
	}
	return roster, filepath.Base(operand), err
}

// labelInvented warns of each army and table in play that is ours and not the game's.
func (in *warpspawnInputs) labelInvented(c *call) error {
	rules, err := warpspawn.NewRules(c.rulings, in.tables...)
	if err != nil {
		return err
	}
	var armies, tables, parts []string
	for _, army := range in.armies {
		deck, err := rules.Deck(army)
		if err != nil {
			return err
		}
		if army.Invented {
			armies = append(armies, army.Name)
		}
		for _, chart := range deck.Charts() {
			if chart.Invented && !slices.Contains(tables, chart.Code) {
				tables = append(tables, chart.Code)
			}
		}
	}
	if len(armies) > 0 {
		parts = append(parts, "armies: "+strings.Join(armies, ", "))
	}
	if len(tables) > 0 {
		parts = append(parts, "tables: "+strings.Join(tables, ", "))
	}
	if len(parts) > 0 {
		in.warnings = append(in.warnings, "Invented "+strings.Join(parts, "; invented ")+". The game's own are lost.")
	}
	return nil
}

// warpspawnPoints shows a change in a score, in percentage points.
func warpspawnPoints(e tally.Estimate) reports.Cell { return estimate(e.Scale(100)).Signed() }

func warpspawnPolicyFact(policies ...commanding.Policy) []reports.Fact {
	if len(policies) == 1 {
		return []reports.Fact{{Name: "Policy", Value: string(policies[0])}}
	}
	return []reports.Fact{{Name: "Policies", Value: fmt.Sprintf("A %s, B %s", policies[0], policies[1])}}
}

// warpspawnOutcomes lays out who won, as a table and a chart.
func warpspawnOutcomes(a, b string, o commanding.Outcomes) (reports.Table, reports.Chart) {
	table := reports.Table{Title: "Outcomes", Columns: []string{"Outcome", "Share"}}
	chart := reports.Bars{Title: a + " against " + b, Category: "Outcome", Value: reports.Axis{Label: "Share of trials", Percent: true}, Series: make([]reports.Series, 1)}
	chart.Categories = []string{a + " (A) wins", b + " (B) wins", "draw"}
	for i, share := range []tally.Estimate{o.A, o.B, o.Draw} {
		table.Add(text(chart.Categories[i]), rate(share))
		chart.Series[0].Y = append(chart.Series[0].Y, reports.Interval(share))
	}
	return table, chart
}
