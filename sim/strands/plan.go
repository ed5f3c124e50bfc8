package strands

import (
	_ "embed"
	"encoding/json"
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
)

// A Plan is one battle round as its player expects it to go. Its value is in
// points: enemy wounds removed, less our own lost, plus the worth of each test
// that succeeds. Get one from [ParsePlan] or [SamplePlan].
type Plan struct {
	Allowance Allowance

	source   []byte
	units    []Unit
	steps    []Step
	warnings []string
}

//go:embed sample.yaml
var sample []byte

// SamplePlan returns a round for a mixed army, which is our own invention.
func SamplePlan() Plan {
	plan, err := ParsePlan("the sample plan", sample)
	if err != nil {
		panic(err)
	}
	return plan
}

// Units returns the plan's units.
func (p Plan) Units() []Unit { return slices.Clone(p.units) }

// Steps returns the plan's steps, in order.
func (p Plan) Steps() []Step { return slices.Clone(p.steps) }

// Warnings say what in the plan is allowed but is likely a slip.
func (p Plan) Warnings() []string { return slices.Clone(p.warnings) }

// Check refuses a plan that was never read, or whose allowance is out of range.
func (p Plan) Check() error {
	if len(p.steps) == 0 {
		return input.Errorf("the plan has no steps")
	}
	return p.Allowance.check()
}

// A savedPlan is a plan in JSON: the file that it was read from.
type savedPlan struct {
	Allowance Allowance `json:"allowance"`
	Source    []byte    `json:"source"`
}

// MarshalJSON writes the plan so that a study can carry it.
func (p Plan) MarshalJSON() ([]byte, error) { return json.Marshal(savedPlan{p.Allowance, p.source}) }

// UnmarshalJSON reads what MarshalJSON wrote.
func (p *Plan) UnmarshalJSON(data []byte) (err error) {
	var saved savedPlan
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	*p, err = ParsePlan("the saved plan", saved.Source)
	p.Allowance = saved.Allowance
	return err
}
