package dice

import (
	"math"
	"testing"
	"time"

	"github.com/oddsmith/oddsmith/sim/dice"
	"github.com/oddsmith/oddsmith/sim/rng"
)

func parse(b *testing.B, text string) dice.Expr {
	e, err := dice.Parse(text)
	if err != nil {
		b.Fatal(err)
	}
	return e
}

// BenchmarkDiceMean goes from the text to the mean, through the whole
// distribution. Icepool 2.2.2's times are recorded, not measured in this run.
func BenchmarkDiceMean(b *testing.B) {
	for _, c := range []struct {
		text    string
		mean    float64
		icepool time.Duration
	}{
		{"6d6kh4", 17.344478738, 3 * time.Millisecond},
		{"20d6kh10", 49.007952501, 13 * time.Millisecond},
		{"100d6", 350, 259 * time.Millisecond},
		{"10d10!", 61.111111105, 283 * time.Millisecond},
	} {
		b.Run(c.text, func(b *testing.B) {
			for b.Loop() {
				if mean := parse(b, c.text).Distribution().Mean(); math.Abs(mean-c.mean) > 1e-9 {
					b.Fatalf("the mean is %v, want %v", mean, c.mean)
				}
			}
			b.ReportMetric(c.icepool.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "x-recorded-icepool")
		})
	}
}

// BenchmarkDiceLarge has expressions near the limit on work, one for each method.
func BenchmarkDiceLarge(b *testing.B) {
	for _, text := range []string{"1000d100", "1000d6!", "1000d6kh500", "d1000*d1000"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				parse(b, text).Distribution()
			}
		})
	}
}

func BenchmarkDiceRoll(b *testing.B) {
	for _, text := range []string{"D6", "D3+3", "4d6kh3"} {
		b.Run(text, func(b *testing.B) {
			e, s := parse(b, text), rng.Key(1).Stream()
			for b.Loop() {
				e.Roll(&s)
			}
		})
	}
}
