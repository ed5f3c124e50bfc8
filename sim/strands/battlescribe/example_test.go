package battlescribe_test

import (
	"fmt"
	"log"
	"os"

	"github.com/oddsmith/oddsmith/sim/strands/battlescribe"
)

func ExampleImport() {
	data, err := os.ReadFile("../../../examples/strands/army.ros")
	if err != nil {
		log.Fatal(err)
	}
	roster, err := battlescribe.Import("army.ros", data)
	if err != nil {
		log.Fatal(err)
	}
	for _, u := range roster.Units {
		fmt.Println(u.Models, u.Craftworld, u.Name)
	}
	// Output:
	// 1 Biel-Tan Farseer
	// 1 Biel-Tan Autarch
	// 5 Biel-Tan Dire Avengers
	// 1 Biel-Tan Wraithlord
}
