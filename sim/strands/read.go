package strands

import (
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/internal/yamlfile"
)

// The limits on a plan.
const (
	maxUnits     = 200
	maxSteps     = 500
	maxModels    = 200
	maxWounds    = 1000 // of a whole unit
	maxAttacks   = 500  // in one step
	maxDamage    = 100
	maxExtraHits = 3
	maxPowers    = 6 // that bear on one step
	maxNeeds     = 4
	maxKeywords  = 50
	maxAuras     = 10 // of one unit
	maxPoints    = 100_000
)

// A reader builds a plan from its file, noting every fault on the way.
type reader struct {
	Plan
	sheets []sheet        // one for each unit
	named  map[string]int // units by folded name
	misses int            // names that are no unit's
}

// A sheet is where a unit was defined, and what the steps do with it.
type sheet struct {
	key     yamlfile.Node
	fields  yamlfile.Fields
	profile *profile
	// Whether steps treat it as ours, and as the enemy's.
	ours, theirs bool
}

// ParsePlan reads a plan in YAML or JSON, and reports all its faults at once.
// Even with an error the plan has its Allowance, so that a roll can be checked.
func ParsePlan(file string, data []byte) (Plan, error) {
	r := reader{Plan: Plan{Allowance: Allowance{Battle: StrikeForce}, source: slices.Clone(data)}, named: map[string]int{}}
	doc, err := yamlfile.Parse(file, data)
	if err != nil {
		return r.Plan, err
	}
	f := doc.Root.Fields("battle", "farseers", "wargear", "battle_forged", "units", "detachments", "steps")
	r.readAllowance(f)
	r.readUnits(f.Get("units"))
	r.readDetachments(f.Get("detachments"), f.Get("battle_forged").Bool(true))
	steps := f.Need("steps").ItemsUpTo(maxSteps)
	if f.Get("steps").IsList() && len(f.Get("steps").Items()) == 0 {
		f.Get("steps").Fail("expected at least one step")
	}
	for _, n := range steps {
		r.steps = append(r.steps, r.readStep(n))
	}
	r.takeSides()
	for i := range r.steps {
		if r.steps[i].bind(r.units, r.steps[:i]); len(r.steps[i].Powers) > maxPowers {
			steps[i].Fail("%d powers bear on this step, past the limit of %d", len(r.steps[i].Powers), maxPowers)
		}
	}
	if err := doc.Err(); err != nil {
		return Plan{Allowance: r.Allowance}, err
	}
	r.warnOfSlips()
	return r.Plan, nil
}

func (r *reader) readAllowance(f yamlfile.Fields) {
	wargear := f.Get("wargear").Fields("roll", "retain", "shift")
	r.Allowance = Allowance{
		Battle:        yamlfile.Read(f.Get("battle"), StrikeForce, ParseBattle),
		Farseers:      f.Get("farseers").Whole(0, 0, MaxFarseers),
		ExtraRolled:   wargear.Get("roll").Whole(0, 0, maxWargear),
		ExtraRetained: wargear.Get("retain").Whole(0, 0, maxWargear),
		Shifts:        wargear.Get("shift").Whole(0, 0, maxWargear),
	}
}

// takeSides settles which units are friends, for the sake of auras.
func (r *reader) takeSides() {
	for i, s := range r.sheets {
		r.units[i].enemy = s.theirs && !s.ours
		if s.ours && s.theirs {
			r.warn("The plan has %s on both sides, with one count of wounds. If there are two such units, give each a name.", input.Quote(r.units[i].Name))
		}
	}
}
