package battlescribe

import (
	"regexp"
	"sync"
)

// pattern compiles an expression on first use, so that only an import pays for it.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
