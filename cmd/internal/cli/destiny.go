package cli

import (
	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/destiny"
	"github.com/oddsmith/oddsmith/strategies/spending"
)

func destinyCommand() *command {
	return &command{
		name:    "destiny",
		summary: "how to spend a Hero's Destiny points in Dwethia Skirmish",
		examples: []string{
			"oddsmith destiny fight " + destinyExampleFight,
			"oddsmith destiny wound --need 6/4 --destiny 2",
			"oddsmith destiny skirmish ship",
		},
		verbs: []*command{destinyFight(), destinyWound(), destinyResolve(), destinySurge(), destinyDuel(), destinySkirmish()},
	}
}

const (
	destinyExampleFight = "--a attacks=2,fight=5,destiny=3 --b attacks=3,fight=4,destiny=2"
	destinyRulingsNote  = "The rules for spending Destiny are the game's own. Those for fights and wounds are not public, so they are our rulings, taken from the genre."
)

func destinyHeroFlags(flags *pflag.FlagSet) (a, b *destiny.Hero) {
	return parsedFlag(flags, "a", "", "the first `SIDE`", destiny.ParseHero), parsedFlag(flags, "b", "", "the second `SIDE`", destiny.ParseHero)
}

func destinySideFlag(flags *pflag.FlagSet, name, fallback, usage string) *destiny.Side {
	side := parsedFlag(flags, name, fallback, usage+": a or b", func(text string) (side destiny.Side, err error) {
		err = side.UnmarshalText([]byte(text))
		return side, err
	})
	annotate(flags.Lookup(name), choicesKey, "a", "b")
	return side
}

func destinyPriorityFlag(flags *pflag.FlagSet) *destiny.Side {
	return destinySideFlag(flags, "priority", "a", "`WHO` has priority, and so bids first")
}

func destinyPointValueFlag(flags *pflag.FlagSet, fallback, unit string) *float64 {
	return parsedFlag(flags, "point-value", fallback, "a point is worth `V` to keep, where "+unit+" is worth 1", func(text string) (float64, error) {
		return input.Number(text, 0, spending.MaxPointValue)
	})
}

func destinyPointsFlag(flags *pflag.FlagSet, name, fallback, usage string) *int {
	return wholeFlag(flags, name, fallback, usage, 0, destiny.MaxPoints)
}

// destinyChartFlag declares --chart, and returns what reads the file.
func destinyChartFlag(flags *pflag.FlagSet) func(*call) (destiny.Chart, error) {
	path := flags.String("chart", "", "take the wound chart from the YAML file `F`")
	return func(c *call) (destiny.Chart, error) {
		if !c.flags.Changed("chart") {
			return nil, nil
		}
		f, err := c.read(*path)
		if err != nil {
			return nil, err
		}
		return destiny.ParseChart(f.name, f.data)
	}
}

// destinyRollFlags declares the flags that give a fight's dice, and returns what
// reads them: nil if there are none.
func destinyRollFlags(flags *pflag.FlagSet) (turn *destiny.Side, read func(*call) (*spending.Roll, error)) {
	a := parsedFlag(flags, "roll-a", "", "A's fight `DICE`, such as 3,5: the Hero's, then its allies'", destiny.ParseDice)
	b := parsedFlag(flags, "roll-b", "", "B's fight `DICE`", destiny.ParseDice)
	turn = destinySideFlag(flags, "turn", "", "`WHO` is to choose now, with dice and points as they stand")
	passed := flags.Bool("passed", false, "with --turn: the other side has just passed")
	return turn, func(c *call) (*spending.Roll, error) {
		given := c.given("roll-a", "roll-b", "turn", "passed")
		switch {
		case given == "":
			return nil, nil
		case *a == nil || *b == nil:
			return nil, input.Errorf("%s needs both sides' dice, as --roll-a and --roll-b", given)
		}
		return &spending.Roll{A: *a, B: *b, Begun: c.flags.Changed("turn"), Turn: *turn, Passed: *passed}, nil
	}
}
