package cli

import (
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
)

// given returns the first of the flags that was given, as it is typed, or "".
func (c *call) given(names ...string) string {
	if i := slices.IndexFunc(names, c.flags.Changed); i >= 0 {
		return "--" + names[i]
	}
	return ""
}

// require refuses a call that lacks any of the flags.
func (c *call) require(names ...string) error {
	for _, name := range names {
		if !c.flags.Changed(name) {
			return input.Errorf("--%s is required, as in: %s", name, c.cmd.examples[0])
		}
	}
	return nil
}
