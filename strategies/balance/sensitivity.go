package balance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/ruling"
	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/command"
)

// Sensitivity measures what one step up and down in each stat of each of A's
// units does to A's score against B, and what each unit is worth.
type Sensitivity struct {
	A, B warpspawn.Army
	// Both measures B's units too.
	Both   bool
	Policy command.Policy
	// Tables replace the built-in tables that have their codes, or add to them.
	Tables  []warpspawn.Table
	Rulings ruling.Choices
}

// A SensitivityResult ranks the steps and the units. The intervals of all its
// effects and worths hold at once.
type SensitivityResult struct {
	// Score is A's, with a draw as half a win.
	Score tally.Estimate `json:"score"`
	// Changes has the largest effect first, whichever its sign.
	Changes []Effect `json:"changes"`
	// Units has the greatest worth first.
	Units       []Worth `json:"units"`
	Comparisons int     `json:"comparisons"`
	sim.Sample
}

// An Effect is what one step does to A's score.
type Effect struct {
	Change
	Delta  int            `json:"delta"` // To less From: ±1, but for Range
	Effect tally.Estimate `json:"effect"`
	// Clear is false if the effect cannot be told from zero.
	Clear bool `json:"clear"`
	// Contrary means that a better stat clearly hurts its army, or a worse one helps.
	// The step then changes which cards the policy plays or attacks, for the worse or better.
	Contrary bool `json:"contrary"`
}

// A Worth is an army's score with a unit, less its score with the unit's cards
// left out. A unit without which the deck is too small to play has none.
type Worth struct {
	Army  string         `json:"army"`
	Unit  string         `json:"unit"`
	Count int            `json:"count"`
	Worth tally.Estimate `json:"worth"`
	Flag  Flag           `json:"flag,omitempty"`
}

// A Flag marks a unit that a designer should look at.
type Flag string

// The flags.
const (
	// NeverWorthPlaying means that the army surely does better without the unit.
	NeverWorthPlaying Flag = "never worth playing"
	// CarriesTheArmy means that it surely does more than 10 points worse.
	CarriesTheArmy Flag = "carries the army"
)

const carries = 0.1

// Games is about how many games one trial takes.
func (s Sensitivity) Games() uint64 {
	units := len(s.A.Units)
	if s.Both {
		units += len(s.B.Units)
	}
	return uint64(1 + units*(2*len(warpspawn.Stats())+1))
}

// Run plays every version on the same trials.
func (s Sensitivity) Run(ctx context.Context, opts sim.Options) (SensitivityResult, error) {
	study := Bouts{Armies: []warpspawn.Army{s.A, s.B}, Policy: s.Policy, Tables: s.Tables, Rulings: []ruling.Choices{s.Rulings}}
	decks, err := newDecks(study.Armies, s.Rulings, s.Tables)
	if err != nil {
		return SensitivityResult{}, err
	}
	base := study.base(study.version(0), study.version(1))
	try := func(side int, e edit) int {
		versions := [2]int{0, 1}
		versions[side] = study.version(side, e)
		return study.against(base, versions[0], versions[1])
	}
	r := SensitivityResult{Changes: []Effect{}, Units: []Worth{}}
	var steps, absences []int
	for side, army := range study.Armies {
		if side == 1 && !s.Both {
			break
		}
		for _, e := range singleSteps(army, rangesInPlay(decks)) {
			change := newChange(army, e)
			r.Changes, steps = append(r.Changes, Effect{Change: change, Delta: change.To - change.From}), append(steps, try(side, e))
		}
		for i, u := range army.Units {
			if u.Count > 0 && fitsDeck(army, -u.Count) {
				r.Units = append(r.Units, Worth{Army: army.Name, Unit: u.Name, Count: u.Count})
				absences = append(absences, try(side, edit{i, warpspawn.CountStat, 0}))
			}
		}
	}
	study.Comparisons = len(steps) + len(absences)
	played, sample, err := study.run(ctx, opts)
	if err != nil {
		return r, err
	}

	editsA := func(bout int) bool { return study.Bouts[bout].A != 0 }
	r.Score, r.Comparisons, r.Sample = played.score(base, 1), study.Comparisons, sample
	for i, bout := range steps {
		e := played.effect(bout, r.Comparisons)
		c := &r.Changes[i]
		c.Effect, c.Clear = e, !e.Contains(0)
		c.Contrary = c.Clear && c.Stat != warpspawn.CountStat && (e.Value > 0 == editsA(bout)) != (c.Delta > 0)
	}
	for i, bout := range absences {
		worth := played.effect(bout, r.Comparisons)
		if editsA(bout) { // what A loses without the unit is its worth
			worth = tally.Estimate{Value: 0 - worth.Value, Low: -worth.High, High: -worth.Low}
		}
		r.Units[i].Worth, r.Units[i].Flag = worth, flag(worth)
	}
	slices.SortStableFunc(r.Changes, func(a, b Effect) int { return cmp.Compare(math.Abs(b.Effect.Value), math.Abs(a.Effect.Value)) })
	slices.SortStableFunc(r.Units, func(a, b Worth) int { return cmp.Compare(b.Worth.Value, a.Worth.Value) })
	return r, nil
}

// singleSteps lists one step up and down in each stat of each unit in the deck.
func singleSteps(army warpspawn.Army, ranges []int) []edit {
	var edits []edit
	for i, u := range army.Units {
		for _, stat := range warpspawn.Stats() {
			v, ok := u.Value(stat)
			if !ok || u.Count == 0 && stat != warpspawn.CountStat {
				continue
			}
			for _, way := range [...]int{1, -1} {
				if to, ok := step(stat, v, way, ranges); ok && (stat != warpspawn.CountStat || fitsDeck(army, way)) {
					edits = append(edits, edit{i, stat, to})
				}
			}
		}
	}
	return edits
}

func flag(worth tally.Estimate) Flag {
	switch {
	case worth.High < 0:
		return NeverWorthPlaying
	case worth.Low > carries:
		return CarriesTheArmy
	}
	return ""
}
