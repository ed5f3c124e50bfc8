package solver

import (
	"context"
	"math/bits"
	"slices"

	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/wasp"
)

const (
	guessesPerRound = 32
	mostRounds      = 24
	mostCandidates  = 24 // after the first round; fewer after each later one
	endgameNodes    = 20_000
)

// An Expert chooses moves from what is face up. It guesses the hidden cards, plays
// each candidate move out by habit on every guess, and drops the candidates that
// fall behind, round by round. Once every card is known it solves the board.
//
// Solving each guess instead plays worse: the solver counts on knowing cards that
// the player will not know in time.
type Expert struct {
	solver     Solver
	start      position
	trails     trails
	candidates []candidate
	plan       []wasp.Move // a win, once every card is known
	next       int
}

type candidate struct {
	wasp.Move
	wins  [mostRounds]uint32 // a bit for each guess
	score int
}

// Forget readies the expert for a new game.
func (e *Expert) Forget() { e.plan, e.next = e.plan[:0], 0 }

// Choose returns the next move of a game that is not yet won, or false if only idle
// moves are left. The hidden cards of view are never read.
func (e *Expert) Choose(ctx context.Context, rules wasp.Rules, view *wasp.Board, random *rng.Stream) (wasp.Move, bool) {
	s, guess := &e.solver, rules.Guess(view, random)
	s.load(rules, &guess)
	if e.next == 0 && s.allKnown() && s.Solve(ctx, rules, &guess, endgameNodes) == Won {
		e.plan = s.Solution(e.plan[:0], false)
	}
	if e.next < len(e.plan) {
		e.next++
		return e.plan[e.next-1], true
	}
	s.load(rules, &guess)
	if e.listCandidates(); len(e.candidates) == 0 {
		return wasp.Move{}, false
	}
	// A game of two decks has twice the moves, and each playout costs four times as much.
	for round := 0; len(e.candidates) > 1 && round < mostRounds>>(3*(rules.Decks-1)) && ctx.Err() == nil; round++ {
		for i := range guessesPerRound {
			e.playOuts(rules, view, random, round, i)
		}
		e.dropLaggards(round)
	}
	return e.candidates[0].Move, true
}

// allKnown reports whether a player can tell every card: the last hidden one is
// known by elimination. The cards of a run taken off stay open.
func (p *position) allKnown() bool {
	hidden := 0
	for deck := range 2 {
		hidden += bits.OnesCount64(p.present[deck]&^(p.faceUp[deck]|p.open[deck]) | p.floating[deck])
	}
	return hidden <= 1
}

// listCandidates puts the move of habit first, so that it wins ties.
func (e *Expert) listCandidates() {
	s := &e.solver
	e.candidates = e.candidates[:0]
	usual, ok := s.habit()
	if !ok {
		return
	}
	e.candidates = append(e.candidates, candidate{Move: s.describe(usual)})
	s.moves = s.appendShelters(s.appendMoves(s.appendMoves(s.moves[:0], building), dealing))
	if empty := s.firstEmpty(); empty >= 0 && (usual.kind != wasp.Build || !s.dealt) {
		holds := set{kings & s.faceUp[0] &^ s.lifted[0], kings & s.faceUp[1] &^ s.lifted[1]}
		if s.rules.Decks == 1 {
			holds[0] = s.lifting.promisingHolds(&s.position)
		}
		for deck, cards := range holds {
			for ; cards != 0; cards &= cards - 1 {
				s.moves = append(s.moves, move{wasp.ToEmpty, lowest(cards) + card(deck<<6), uint8(empty)})
			}
		}
	}
	for _, m := range s.moves {
		if m != usual {
			e.candidates = append(e.candidates, candidate{Move: s.describe(m)})
		}
	}
}

// playOuts plays every candidate out on one new guess.
func (e *Expert) playOuts(rules wasp.Rules, view *wasp.Board, random *rng.Stream, round, guess int) {
	s := &e.solver
	board := rules.Guess(view, random)
	e.start.load(rules, &board)
	e.trails.reset()
	for i := range e.candidates {
		c := &e.candidates[i]
		s.position = e.start
		s.play(s.identify(c.Move))
		won := s.playOut(&e.trails)
		if e.trails.end(won); won {
			c.wins[round] |= 1 << guess
			c.score++
		}
	}
}

// dropLaggards keeps the leader, and those that differ from it on some guesses but
// trail by less than √3 standard errors.
func (e *Expert) dropLaggards(round int) {
	slices.SortStableFunc(e.candidates, func(a, b candidate) int { return b.score - a.score })
	leader, kept := e.candidates[0], e.candidates[:1]
	for _, c := range e.candidates[1:] {
		differ, gap := 0, leader.score-c.score
		for r := range round + 1 {
			differ += bits.OnesCount32(leader.wins[r] ^ c.wins[r])
		}
		if gap*gap < 3*differ && len(kept) < max(3, mostCandidates/(round+1)) {
			kept = append(kept, c)
		}
	}
	e.candidates = kept
}
