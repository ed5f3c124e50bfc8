package solver

import (
	"math"

	"github.com/oddsmith/oddsmith/sim/rng"
)

// shortestAttempt is about twice the moves of a two-deck win.
const shortestAttempt = 200

// trapSuits are the suits, alone and in pairs, in which to look for a trap.
var trapSuits = [...]uint64{
	firstSuit, firstSuit << 16, firstSuit << 32, firstSuit << 48,
	firstSuit | firstSuit<<16, firstSuit | firstSuit<<32, firstSuit | firstSuit<<48,
	firstSuit<<16 | firstSuit<<32, firstSuit<<16 | firstSuit<<48, firstSuit<<32 | firstSuit<<48,
}

// searchTwoDecks starts again and again in a new order, since one unlucky choice
// between twins can cost more nodes than any budget has. The allowances follow
// Luby's sequence, 1 1 2 1 1 2 4…. Each attempt is a complete search, so one that
// ends by itself is a proof.
func (s *Solver) searchTwoDecks() bool {
	limit, longest := s.limit, 4
	allow := func(nodes int) { s.limit, s.spent = min(limit, s.nodes+nodes), false }
	for attempt, run, length := uint64(0), 1, 1; ; attempt++ {
		if length > longest {
			longest = length
			for _, suits := range trapSuits {
				if allow(length * shortestAttempt / 2); s.pairing.trapped(&s.position, suits) {
					return false
				}
			}
		}
		allow(length * shortestAttempt)
		s.shuffle = rng.Key(0).With(attempt)
		if won := s.pass(math.MaxInt); won || !s.spent || s.nodes >= limit || s.ctx.Err() != nil {
			return won
		}
		if run&-run == length {
			run, length = run+1, 1
		} else {
			length *= 2
		}
	}
}
