package tally

import (
	"encoding/json"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a sampled figure with its 95% interval. With too few trials to
// bound the figure, Low and High are infinite, and null in JSON.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// HalfWidth is half the interval's length.
func (e Estimate) HalfWidth() float64 { return (e.High - e.Low) / 2 }

// Contains reports whether x lies in the interval.
func (e Estimate) Contains(x float64) bool { return e.Low <= x && x <= e.High }

// Scale multiplies the figure by a positive factor, such as a fixed point's unit.
func (e Estimate) Scale(factor float64) Estimate {
	return Estimate{e.Value * factor, e.Low * factor, e.High * factor}
}

// MarshalJSON writes an unbounded end as null, since JSON has no infinity.
func (e Estimate) MarshalJSON() ([]byte, error) {
	finite := func(x float64) *float64 {
		if math.IsInf(x, 0) {
			return nil
		}
		return &x
	}
	return json.Marshal(struct {
		Value float64  `json:"value"`
		Low   *float64 `json:"low"`
		High  *float64 `json:"high"`
	}{e.Value, finite(e.Low), finite(e.High)})
}

// Widest returns the least certain of n estimates, which is the headline of a
// study whose figures all matter.
func Widest(n int, estimate func(i int) Estimate) (widest Estimate) {
	for i := range n {
		if e := estimate(i); e.HalfWidth() > widest.HalfWidth() {
			widest = e
		}
	}
	return widest
}

// Wilson estimates a rate from its successes, with Wilson's score interval:
// (k + z²/2 ± z·√(k(n−k)/n + z²/4)) / (n + z²). With no trials it is 0 to 1.
func Wilson(successes, trials uint64) Estimate {
	if trials == 0 {
		return Estimate{0.5, 0, 1}
	}
	k, n, z := float64(successes), float64(trials), critical(1)
	// The conversions forbid fused multiply-adds, so every processor agrees.
	zz := float64(z * z)
	centre, spread := k+float64(zz/2), float64(z*math.Sqrt(k*(n-k)/n+float64(zz/4)))
	e := Estimate{k / n, (centre - spread) / (n + zz), (centre + spread) / (n + zz)}
	if successes == 0 {
		e.Low = 0
	}
	if successes == trials {
		e.High = 1
	}
	return e
}

// Unsettled estimates a rate when some trials ended neither way. They count as
// failures at the low end, as successes at the high end and as half in the value.
func Unsettled(successes, unknown, trials uint64) Estimate {
	least, most := Wilson(successes, trials), Wilson(successes+unknown, trials)
	return Estimate{(least.Value + most.Value) / 2, least.Low, most.High}
}

// critical is the normal quantile at which that many intervals all hold at once
// 95% of the time or more (Bonferroni).
func critical(comparisons int) float64 {
	return portable(distuv.UnitNormal.Quantile(1 - 0.025/float64(max(comparisons, 1))))
}

// portable rounds away the last bits of a library function, in which processors differ.
func portable(x float64) float64 { return math.Round(x*1e9) / 1e9 }

func unbounded(value float64) Estimate { return Estimate{value, math.Inf(-1), math.Inf(1)} }
