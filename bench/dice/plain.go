// Package dice holds a plain model of dice, which lists every way that they can
// fall, and the benchmarks of the real calculator.
package dice

import (
	"fmt"
	"slices"
)

// Chances maps each result to its probability.
type Chances map[int]float64

// A Pool is some like dice with their modifiers. Zero fields are not used.
type Pool struct {
	Count, Sides int
	RerollUpTo   int
	Explodes     bool
	Keep         int
	Lowest       bool
	Compare      string // ">=", "<" or "="
	Target       int
}

// String writes the pool in the calculator's notation.
func (p Pool) String() string {
	text := fmt.Sprintf("%dd%d", p.Count, p.Sides)
	if p.RerollUpTo > 0 {
		text += fmt.Sprintf("ro<=%d", p.RerollUpTo)
	}
	if p.Explodes {
		text += "!"
	}
	if p.Keep > 0 {
		text += fmt.Sprintf("%s%d", map[bool]string{false: "kh", true: "kl"}[p.Lowest], p.Keep)
	}
	if p.Compare != "" {
		text += fmt.Sprintf("%s%d", p.Compare, p.Target)
	}
	return text
}

// die lists what one die can show, with so many extra rolls left to it.
func (p Pool) die(depth int) Chances {
	shows := Chances{}
	for first := 1; first <= p.Sides; first++ {
		for second := 1; second <= p.Sides; second++ {
			face, more := first, Chances{0: 1}
			if first <= p.RerollUpTo {
				face = second
			}
			if p.Explodes && face == p.Sides && depth > 0 {
				more = p.die(depth - 1)
			}
			for extra, chance := range more {
				shows[face+extra] += chance / float64(p.Sides*p.Sides)
			}
		}
	}
	return shows
}

// Enumerate scores every sequence of dice.
func (p Pool) Enumerate(depth int) Chances {
	results, die := Chances{}, p.die(depth)
	var roll func(dice []int, chance float64)
	roll = func(dice []int, chance float64) {
		if len(dice) == p.Count {
			results[p.score(slices.Sorted(slices.Values(dice)))] += chance
			return
		}
		for face, q := range die {
			roll(append(dice, face), chance*q)
		}
	}
	roll(nil, 1)
	return results
}

func (p Pool) score(ascending []int) (total int) {
	if !p.Lowest {
		slices.Reverse(ascending)
	}
	for i, die := range ascending {
		switch {
		case p.Keep > 0 && i >= p.Keep:
		case p.Compare == "":
			total += die
		case p.Compare == ">=" && die >= p.Target, p.Compare == "<" && die < p.Target, p.Compare == "=" && die == p.Target:
			total++
		}
	}
	return total
}

// Combine applies "+", "-" or "*" to every pair of results.
func Combine(a Chances, op string, b Chances) Chances {
	results := Chances{}
	for x, p := range a {
		for y, q := range b {
			results[map[string]int{"+": x + y, "-": x - y, "*": x * y}[op]] += p * q
		}
	}
	return results
}
