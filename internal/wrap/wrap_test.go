package wrap

import (
	"strings"
	"testing"
)

func TestWrapping(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{strings.Join(Words(" one two  three seventeen ", 7), "|"), "one two|three|seventeen"},
		{strings.Join(Within("one seventeen", 7), "|"), "one|sevente|en"},
		{strings.Join(Within("戦士戦士 e\u0301e\u0301e\u0301", 3), "|"), "戦|士|戦|士|e\u0301e\u0301e\u0301"},
		{strings.Join(Within("戦", 1), "|"), "戦"},
		{Overflow("a   b\n  one two three", 10), "a   b\n  one two\n  three"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
