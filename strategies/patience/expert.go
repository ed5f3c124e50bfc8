package patience

import (
	"context"

	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/wasp"
	"github.com/oddsmith/oddsmith/strategies/patience/internal/solver"
)

// An expert solves guesses at the hidden cards, and plays the move that wins most of them.
type expert struct {
	rules  wasp.Rules
	solver *solver.Solver
}

func (e *expert) forget() {}

func (e *expert) choose(ctx context.Context, view *wasp.Board, moves []wasp.Move, random *rng.Stream) wasp.Move {
	best, most, faceUp := moves[0], -1, faceUpCards(view)
	for _, m := range moves {
		guesses, worth := *random, appeal(view, faceUp, m)
		for i := 0; i < 8 && len(moves) > 1; i++ {
			b := e.rules.Guess(view, &guesses)
			b.Play(m)
			if e.solver.Solve(ctx, e.rules, &b, 500) != solver.Lost {
				worth += 16
			}
		}
		if worth > most {
			best, most = m, worth
		}
	}
	return best
}
