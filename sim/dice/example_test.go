package dice_test

import (
	"fmt"
	"log"

	"github.com/oddsmith/oddsmith/sim/dice"
)

func Example() {
	e, err := dice.Parse("4d6kh3")
	if err != nil {
		log.Fatal(err)
	}
	d := e.Distribution()
	fmt.Printf("mean %.4f, median %d, an 18 has %.4f\n", d.Mean(), d.Quantile(0.5), d.At(18))
	// Output: mean 12.2446, median 12, an 18 has 0.0162
}
