package examples_test

import (
	"fmt"
	"io/fs"

	"github.com/oddsmith/oddsmith/examples"
)

func Example() {
	fmt.Println(fs.Glob(examples.Samples, "destiny/*"))
	// Output: [destiny/ford.yaml destiny/ship.yaml] <nil>
}
