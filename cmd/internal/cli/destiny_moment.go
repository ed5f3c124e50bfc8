package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/destiny"
	"github.com/oddsmith/oddsmith/strategies/spending"
)

// A destinyMoment is the flags that say where in its round a duel stands.
type destinyMoment struct {
	priority, turn  *destiny.Side
	readRoll        func(*call) (*spending.Roll, error)
	strike, carried *[]int
	coming, die     *int
}

func newDestinyMoment(flags *pflag.FlagSet) destinyMoment {
	m := destinyMoment{priority: destinyPriorityFlag(flags)}
	m.turn, m.readRoll = destinyRollFlags(flags)
	m.strike = parsedFlag(flags, "strike", "", "the `DICE` just rolled to wound", destiny.ParseDice)
	m.carried = parsedFlag(flags, "carried", "", "--strike is a second roll, and these `POINTS` went on each die's first, such as 0,1", destiny.ParseDice)
	m.coming = wholeFlag(flags, "coming", "", "`N` wounds are coming", 1, destiny.MaxAttacks)
	m.die = wholeFlag(flags, "resolve-die", "", "with --coming and resolve-boost=yes: Resolve is paid for, and its die shows `N`", 1, destiny.ResolveNeed-1)
	return m
}

// given returns a flag that asks for advice, or "".
func (destinyMoment) given(c *call) string {
	return c.given("roll-a", "roll-b", "passed", "strike", "carried", "coming", "resolve-die", "turn")
}

func (m destinyMoment) advise(c *call, duel *spending.Duel) (answer, error) {
	r, should, err := m.ask(c, duel)
	if err != nil {
		return answer{}, err
	}
	tables, chart := destinyAdvice(r.Advice, false)
	return answer{result: r, doc: reports.Document{
		Answer: fmt.Sprintf("%v should %s. With best play from there, A wins %v of duels and B %v.", r.Advice.Side, should, reports.Percent(r.AWins), reports.Percent(r.BWins)),
		Tables: tables,
		Charts: []reports.Chart{chart},
		Notes:  []string{"These figures are exact. Between equal choices a side spends less."},
	}}, nil
}

// ask returns the advice, and what it says to do in words.
func (m destinyMoment) ask(c *call, duel *spending.Duel) (r spending.DuelAdvice, should string, err error) {
	if err := m.check(c); err != nil {
		return r, "", err
	}
	words := [2]string{"pass", "spend %s on its highest die"}
	switch {
	case *m.strike != nil:
		r, err = duel.AdviseStrike(c.ctx, *m.turn, *m.strike, *m.carried)
		words = [2]string{"spend nothing", "spend %s, on the dice that fall short by least"}
	case *m.coming > 0:
		r, err = duel.AdviseResolve(c.ctx, *m.turn, *m.coming, *m.die)
		if words = [2]string{"not try Heroic Resolve", "spend %s to try Heroic Resolve"}; *m.die > 0 {
			words = [2]string{"leave the Resolve die", "spend %s to raise the Resolve die"}
		}
	default:
		var roll *spending.Roll
		if roll, err = m.readRoll(c); err == nil {
			r, err = duel.AdviseBid(c.ctx, *roll, *m.priority)
		}
	}
	if err != nil || r.Advice.Spend == 0 {
		return r, words[0], err
	}
	return r, fmt.Sprintf(words[1], counted(r.Advice.Spend, "point")) + destinyGoOn(r.Advice), nil
}

func (m destinyMoment) check(c *call) error {
	bid, strike, resolve := c.given("roll-a", "roll-b", "passed"), c.given("strike", "carried"), c.given("coming", "resolve-die")
	switch sampled := c.given("trials", "precision"); {
	case bid != "" && strike+resolve != "", strike != "" && resolve != "":
		return input.Errorf("ask about one moment at a time: a fight's dice, a strike, or wounds coming")
	case sampled != "":
		return input.Errorf("advice is exact and plays no duels, so %s does not go with %s", sampled, m.given(c))
	case strike != "" && *m.strike == nil:
		return input.Errorf("--carried needs the second dice, as --strike")
	case resolve != "" && *m.coming == 0:
		return input.Errorf("--resolve-die needs the wounds that are coming, as --coming")
	case strike+resolve != "" && !c.flags.Changed("turn"):
		return input.Errorf("%s needs --turn a or --turn b, to say whose choice it is", strike+resolve)
	}
	return nil
}
