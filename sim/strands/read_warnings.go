package strands

import (
	"fmt"
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
)

func (r *reader) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
	}
}

// warnOfSlips looks over a sound plan for what silently does nothing.
func (r *reader) warnOfSlips() {
	if !slices.ContainsFunc(r.steps, func(s Step) bool { return s.Fate }) {
		r.warn("No step of this plan may use fate dice, so they gain nothing.")
	}
	if idle := r.idleTests(); len(idle) > 0 {
		r.warn("Success counts for nothing in %s. Give such a step a worth, or a later step that needs it.", input.And(idle))
	}
	for _, u := range r.units {
		if near := input.Nearest(u.Craftworld, Craftworlds()); near != "" && near != u.Craftworld {
			r.warn("%s is taken for a craftworld of your own, so auras of %s do not reach it.", input.Quote(u.Craftworld), near)
		}
	}
}

// idleTests names the first few tests that earn nothing, do nothing and lead to nothing.
func (r *reader) idleTests() (names []string) {
	const mostNamed = 4
	needed := make([]bool, len(r.steps))
	for _, s := range r.steps {
		for _, need := range s.Needs {
			needed[need] = true
		}
	}
	for i, s := range r.steps {
		if s.IsTest() && s.Worth == 0 && s.mortals == nil && s.recipient == NoUnit && !needed[i] {
			if len(names) == mostNamed {
				return append(names, "others")
			}
			names = append(names, input.Quote(s.Name))
		}
	}
	return names
}
