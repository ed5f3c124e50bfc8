package cli

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
)

const choicesKey = "choices"

// A parsed is a flag whose text is checked as it is read.
type parsed[T any] struct {
	value *T
	text  string
	parse func(string) (T, error)
}

func (p *parsed[T]) String() string { return p.text }
func (p *parsed[T]) Type() string   { return "VALUE" }

func (p *parsed[T]) Set(text string) (err error) {
	p.text = text
	*p.value, err = p.parse(text)
	return err
}

// parsedFlag declares a flag that parse reads. With a fallback of "" it starts
// as the zero T. A word in backquotes in usage names the value in the help.
func parsedFlag[T any](flags *pflag.FlagSet, name, fallback, usage string, parse func(string) (T, error)) *T {
	p := &parsed[T]{value: new(T), parse: parse}
	if fallback != "" {
		if err := p.Set(fallback); err != nil {
			panic("the default of --" + name + ": " + err.Error())
		}
	}
	flags.Var(p, name, usage)
	return p.value
}

// choiceFlag declares a flag that takes one of the options, by default the first.
func choiceFlag[T ~string](flags *pflag.FlagSet, name, usage string, options ...T) *T {
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = string(option)
	}
	value := parsedFlag(flags, name, names[0], usage+": "+input.Or(names), func(text string) (T, error) {
		i, err := input.Choose("value", text, names)
		return options[max(i, 0)], err
	})
	annotate(flags.Lookup(name), choicesKey, names...)
	return value
}

// wholeFlag declares a flag that takes a whole number from lo to hi.
func wholeFlag(flags *pflag.FlagSet, name, fallback, usage string, lo, hi int) *int {
	return parsedFlag(flags, name, fallback, usage, func(text string) (int, error) { return input.Whole(text, lo, hi) })
}

var countForm = regexp.MustCompile(`^(\d+(_\d+)*|\d{1,3}(,\d{3})+|\d+(\.\d+)?[eE]\+?\d\d?)$`)

// countFlag declares a flag that takes a large number: 1000000, 1e6, 1_000_000 or 1,000,000.
func countFlag(flags *pflag.FlagSet, name, fallback, usage string, lo, hi uint64) *uint64 {
	return parsedFlag(flags, name, fallback, usage, func(text string) (uint64, error) {
		if countForm.MatchString(text) {
			n, ok := new(big.Rat).SetString(strings.NewReplacer("_", "", ",", "").Replace(text))
			if ok && n.IsInt() && n.Num().IsUint64() && lo <= n.Num().Uint64() && n.Num().Uint64() <= hi {
				return n.Num().Uint64(), nil
			}
		}
		return 0, input.Errorf("expected a whole number from %d to %d, such as 1000000 or 1e6, not %s", lo, hi, input.Quote(text))
	})
}

// parseFraction reads a positive number such as 0.001 or 0.1%.
func parseFraction(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	x, err := input.Number(number, 1e-9, 1e9)
	if err != nil {
		return 0, input.Errorf("expected a number above 0, such as 0.001 or 0.1%%, not %s", input.Quote(text))
	}
	if percent {
		// Moving the point, unlike dividing, makes 0.7% the very same number as 0.007.
		return strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e-2", 64)
	}
	return x, nil
}
