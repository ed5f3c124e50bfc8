package strands_test

import (
	"fmt"
	"log"

	"github.com/oddsmith/oddsmith/sim/strands"
)

func ExampleParsePlan() {
	plan, err := strands.ParsePlan("plan.yaml", []byte(`
battle: incursion
steps:
  - {name: Doom, power: Doom, target: Knight}
  - {name: Fusion guns, attack: Fire Dragon, target: Knight}
`))
	if err != nil {
		log.Fatal(err)
	}
	fusion := plan.Steps()[1].Volley(0)
	fmt.Printf("Retain %d. %v shots wound on %d+.\n", plan.Allowance.Retained(), fusion.Attacks, fusion.Wound.Need)
	// Output: Retain 3. 5 shots wound on 3+.
}
