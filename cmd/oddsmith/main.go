// Oddsmith works out the odds in tabletop games. Run it with --help.
package main

import (
	"os"

	"github.com/oddsmith/oddsmith/cmd/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
