package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience"
)

func waspCommand() *command {
	return &command{
		name:    "wasp",
		summary: "win rates, solutions and hints for Wasp, Scorpion and Double Scorpion",
		examples: []string{
			"oddsmith wasp winrate",
			"oddsmith wasp solve --deal 1",
			"oddsmith wasp hint board.txt",
		},
		verbs: []*command{waspWinRate(), waspCompare(), waspSolve(), waspHint(), waspDeal(), waspDifficulty()},
	}
}

var (
	waspVariants = []wasp.Variant{wasp.Wasp, wasp.Scorpion, wasp.DoubleScorpion}
	waspPlayers  = []patience.Player{patience.Solver, patience.Expert, patience.Greedy, patience.Random}
	waspEfforts  = []patience.Effort{patience.Normal, patience.Thorough}
	waspTitles   = map[wasp.Variant]string{wasp.Wasp: "Wasp", wasp.Scorpion: "Scorpion", wasp.DoubleScorpion: "Double Scorpion"}
)

const waspBoardHelp = `A board is a Stock: line, then a line for each pile, bottom card first. <5C> is
face down, - is an empty pile or a dealt stock, and # starts a comment.
"oddsmith wasp deal 1" prints an example. A FILE of - is standard input.`

func waspVariantFlag(flags *pflag.FlagSet) *wasp.Variant {
	return choiceFlag(flags, "variant", "the `GAME`", waspVariants...)
}

func waspPlayerFlag(flags *pflag.FlagSet) *patience.Player {
	return choiceFlag(flags, "player", "`WHO` plays", waspPlayers...)
}

// waspSetupFlags declares the flags of every verb that solves.
func waspSetupFlags(flags *pflag.FlagSet) func(*call) patience.Setup {
	variant := waspVariantFlag(flags)
	effort := choiceFlag(flags, "effort", "the `LEVEL` of search before a board is called unknown", waspEfforts...)
	return func(c *call) patience.Setup {
		return patience.Setup{Variant: *variant, Rulings: c.rulings, Effort: *effort}
	}
}

// waspUsualTrials is a few seconds' worth of deals.
func waspUsualTrials(setup patience.Setup, player patience.Player) uint64 {
	double := setup.Variant == wasp.DoubleScorpion
	switch {
	case player == patience.Expert && double:
		return 10
	case player == patience.Expert:
		return 300
	case player == patience.Solver && double:
		return 4000
	case player == patience.Solver, double:
		return 200_000
	}
	return 1_000_000
}

func waspFacts(setup patience.Setup, solves bool) []reports.Fact {
	facts := []reports.Fact{{Name: "Variant", Value: string(setup.Variant)}}
	if solves {
		facts = append(facts, reports.Fact{Name: "Effort", Value: string(setup.Effort)})
	}
	return facts
}

// waspUnknownWarning says what unknown boards do to a result, if there are any.
func waspUnknownWarning(unknown uint64, effect string, effort patience.Effort) []string {
	if unknown == 0 {
		return nil
	}
	warning := fmt.Sprintf("The solver's budget ran out on %s, %s.", counted(unknown, "board"), effect)
	if effort != patience.Thorough {
		warning += " --effort thorough settles more."
	}
	return []string{warning}
}

const waspWidens = "which the interval counts as lost at its low end and won at its high end; more trials do not narrow that part"
