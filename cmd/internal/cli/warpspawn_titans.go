package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	commanding "github.com/oddsmith/oddsmith/strategies/command"
)

func warpspawnTitans() *command {
	return &command{
		name:     "titans",
		operands: "[ARMY…]",
		summary:  "each Titan's systems and loadouts, ranked by what they add",
		about: `A Titan and some friends from its own deck fight one battle against some cards
of each army in turn, on the same rolls with and without the systems. All its
loadouts are raced first; the best and worst are then measured on fresh trials,
which --trials counts. With no armies it takes the six samples, whose Titans
use every built-in table.

` + warpspawnRosterHelp,
		examples: []string{"oddsmith warpspawn titans", "oddsmith warpspawn titans mine.csv eldar --tables my-systems.csv --enemies 6"},
		most:     many,
		rulings:  warpspawn.Rulings(),
		sampling: &sampling{headline: "each gain, taken alone,", adaptive: true, studies: []sim.Study{new(commanding.Skirmishes)}},
		setup: func(flags *pflag.FlagSet) action {
			friends := wholeFlag(flags, "friends", "2", "`N` cards fight beside the Titan", 0, warpspawn.HandSize)
			enemies := wholeFlag(flags, "enemies", "4", "`N` cards fight against it", 1, warpspawn.HandSize)
			inputs := warpspawnInputFlags(flags, false)
			return func(c *call) (answer, error) {
				in, err := inputs(c)
				if err != nil {
					return answer{}, err
				}
				q := commanding.Titans{Armies: in.armies, Friends: *friends, Enemies: *enemies, Tables: in.tables, Rulings: c.rulings}
				r, err := q.Run(c.ctx, c.options(6000))
				doc := warpspawnTitansDocument(q, r)
				doc.Warnings = in.warnings
				return answer{result: r, doc: doc, sample: &r.Sample}, err
			}
		},
	}
}

func warpspawnTitansDocument(q commanding.Titans, r commanding.TitansResult) reports.Document {
	doc := reports.Document{
		Title: "Warpspawn Titan systems",
		Notes: []string{fmt.Sprintf("A gain is in points of score, in a battle of the Titan and %s against %s, over the same Titan with no system but its wings. The intervals of one Titan's systems hold all at once, as do those of its loadouts.",
			counted(q.Friends, "friendly card"), counted(q.Enemies, "enemy card"))},
	}
	systems := reports.Table{Title: "Systems", Columns: []string{"Titan", "Table", "System", "Gain"}}
	hulls := reports.Table{Title: "Titans", Columns: []string{"Army", "Titan", "Rolls", "Score with no system"}}
	var loadouts []reports.Table
	var bests []string
	for _, titan := range r.Titans {
		table := titan.Table
		if titan.Invented {
			table += " (invented)"
		}
		hulls.Add(text(titan.Army), text(titan.Unit), text(fmt.Sprint(titan.Rolls, table)), rate(titan.Hull))
		chart := reports.Bars{Title: titan.Unit + ": the systems of " + table, Category: "System", Value: reports.Axis{Label: "Gain in points of score"}, Series: make([]reports.Series, 1)}
		for _, s := range titan.Systems {
			systems.Add(text(titan.Unit), text(table), text(s.Systems[0]), warpspawnPoints(s.Gain))
			chart.Categories, chart.Series[0].Y = append(chart.Categories, s.Systems[0]), append(chart.Series[0].Y, reports.Interval(s.Gain.Scale(100)))
		}
		doc.Charts, loadouts = append(doc.Charts, chart), append(loadouts, warpspawnLoadoutTable(titan, table))
		bests = append(bests, fmt.Sprintf("%s for the %s", titan.Systems[0].Systems[0], titan.Unit))
	}
	doc.Answer = "The system that measures best is " + strings.Join(bests, ", ") + "."
	if len(bests) == 0 {
		doc.Answer = "The run ended before any system was measured."
	}
	doc.Tables = append(append([]reports.Table{systems}, loadouts...), hulls)
	return doc
}

func warpspawnLoadoutTable(titan commanding.Titan, table string) reports.Table {
	t := reports.Table{Title: fmt.Sprintf("Loadouts of the %s: %d of %s", titan.Unit, titan.Rolls, table), Columns: []string{"Systems", "Gain"}}
	for _, l := range titan.Loadouts {
		t.Add(text(strings.Join(l.Systems, ", ")), warpspawnPoints(l.Gain))
	}
	if titan.Possible == 0 {
		t.Note = "There are too many loadouts to rank."
	} else if len(titan.Loadouts) < titan.Possible {
		t.Note = fmt.Sprintf("Of %s, these did best and worst in earlier trials.", counted(titan.Possible, "loadout"))
	}
	return t
}
