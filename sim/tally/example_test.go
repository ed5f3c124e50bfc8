package tally_test

import (
	"fmt"

	"github.com/oddsmith/oddsmith/sim/tally"
)

func ExampleWilson() {
	fmt.Printf("%.4f\n", tally.Wilson(81, 263))
	// Output: {0.3080 0.2553 0.3662}
}

// Tallies of integers merge exactly, so it does not matter who counted what.
func Example() {
	var odd, even tally.Sum
	for _, wounds := range []int64{3, 5, 1} {
		odd.Add(wounds)
		even.Add(wounds + 1)
	}
	odd.Merge(even)
	fmt.Printf("%.2f\n", odd.Mean())
	// Output: {3.50 1.54 5.46}
}
