package warpspawn

import (
	"math/rand/v2"
	"testing"

	"github.com/oddsmith/oddsmith/internal/simtest"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/tally"
	ws "github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/command"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func samples() (armies []ws.Army) {
	for _, name := range ws.Samples() {
		armies = append(armies, must(ws.Sample(name)).Army)
	}
	return armies
}

func TestTheEngineAgreesWithThePlainModel(t *testing.T) {
	const games = 2000
	armies, r := samples(), rand.New(rand.NewPCG(1, 2))
	for i, a := range armies {
		b := armies[(i+1)%len(armies)]
		model := must(NewModel(a, b))
		var outcomes, turns tally.Sum
		for range games {
			outcome, length := model.Play(r)
			outcomes.Add(int64(outcome))
			turns.Add(int64(length))
		}
		fast := must(command.Match{A: a, B: b}.Run(t.Context(), sim.Options{Seed: 1, Trials: 2 * games}))
		simtest.AgreeWith(t, a.Name+"'s score against "+b.Name, fast.Score, outcomes.Mean().Scale(0.5))
		simtest.AgreeWith(t, "the length of that game", fast.Turns.Mean, turns.Mean())
	}
}
