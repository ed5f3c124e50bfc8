package input

import (
	"regexp"
	"strconv"
	"strings"
)

// A point before exactly three digits may be a thousands mark, so "1.000" is not 1.
var (
	whole   = regexp.MustCompile(`^([+-]?\d+)(?:[.,](?:0|00|0000+))?$`)
	decimal = regexp.MustCompile(`^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?$`)
)

// Whole reads a whole number from lo to hi. "3.0" is 3; "2.5" is an error.
func Whole(text string, lo, hi int) (int, error) {
	if parts := whole.FindStringSubmatch(strings.TrimSpace(Plain(text))); parts != nil {
		if n, err := strconv.Atoi(parts[1]); err == nil && lo <= n && n <= hi {
			return n, nil
		}
	}
	return 0, Errorf("expected a whole number from %d to %d, not %s", lo, hi, Quote(text))
}

// Number reads a decimal number from lo to hi.
func Number(text string, lo, hi float64) (float64, error) {
	if plain := strings.TrimSpace(Plain(text)); decimal.MatchString(plain) {
		if x, err := strconv.ParseFloat(plain, 64); err == nil && lo <= x && x <= hi {
			return x, nil
		}
	}
	show := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	return 0, Errorf("expected a number from %s to %s, not %s", show(lo), show(hi), Quote(text))
}

// InRange refuses a number that is not from lo to hi. what names it.
func InRange(what string, n, lo, hi int) error {
	if n < lo || n > hi {
		return Errorf("%s: expected a whole number from %d to %d, not %d", what, lo, hi, n)
	}
	return nil
}
