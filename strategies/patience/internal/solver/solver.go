// Package solver decides boards of Wasp and its kin with every card known. It is
// complete: a loss is a proof. docs/solver.md gives the argument for each reduction.
package solver

import (
	"context"
	"math"

	"github.com/oddsmith/oddsmith/sim/wasp"
)

// An Outcome is what a search found.
type Outcome uint8

// The outcomes. Unknown means that the budget ran out.
const (
	Won Outcome = iota
	Lost
	Unknown
)

// A Solver keeps its storage from board to board, and nothing else. The zero
// Solver is ready to use, and must not be copied afterwards.
type Solver struct {
	budget
	position
	board   wasp.Board
	lifting lifting
	pairing pairing

	visited table
	moves   []move // a stack of each open node's moves
	line    []move // the moves that led here
	skipped bool   // this pass has left out an idle move
}

// idleAllowances are the most idle moves in a line, pass by pass. Few wins need
// any, and they multiply the positions; the last pass makes the search complete.
var idleAllowances = [...]int{0, 1, 3, math.MaxInt}

// eagerAfter is the number of nodes after which a board is taken to be hard.
const eagerAfter = 150

// Solve searches up to limit nodes, or until ctx is done.
func (s *Solver) Solve(ctx context.Context, rules wasp.Rules, b *wasp.Board, limit int) Outcome {
	s.budget = budget{ctx: ctx, limit: limit}
	s.board, s.line, s.lifting.budget, s.pairing.budget = *b, s.line[:0], &s.budget, &s.budget
	s.load(rules, b)
	s.lifting.memo.reset()
	switch won := s.search(); {
	case won:
		return Won
	case s.spent:
		return Unknown
	}
	return Lost
}

// Nodes is how many nodes the last search took.
func (s *Solver) Nodes() int { return s.nodes }

func (s *Solver) search() bool {
	if s.rules.Decks == 1 && !s.lifting.winsRingless(s.lifting.start(&s.position)) {
		return false
	}
	for _, idle := range idleAllowances {
		s.visited.reset()
		s.moves, s.skipped = s.moves[:0], false
		if s.explore(idle) {
			return true
		}
		if s.spent || !s.skipped {
			break
		}
	}
	return false
}

// explore searches depth first from the position, and leaves it where it won.
func (s *Solver) explore(idle int) bool {
	if s.dealt && s.rules.Decks == 1 {
		return s.lifting.winnable(&s.position)
	}
	if s.won() {
		return true
	}
	// An easy board is won sooner than it is shown not to be hopeless, so at first
	// that is asked only once a move has failed.
	eager := s.nodes > eagerAfter
	if !s.visited.add(s.key, 0) || !s.spend() || eager && s.hopeless() {
		return false
	}
	first := len(s.moves)
	s.moves = s.appendMoves(s.moves)
	for i, end := first, len(s.moves); i < end && !s.spent; i++ {
		if i == first+1 && !eager && s.hopeless() {
			break
		}
		m, left := s.moves[i], idle
		if m.idle {
			if left--; left < 0 {
				s.skipped = true
				break
			}
		}
		u := s.play(m)
		s.line = append(s.line, m)
		if s.explore(left) {
			return true
		}
		s.line = s.line[:len(s.line)-1]
		s.unplay(m, &u)
	}
	s.moves = s.moves[:first]
	return false
}

// hopeless reports whether an easier game than the real one is lost from here.
func (s *Solver) hopeless() bool {
	if s.rules.Decks == 1 {
		return !s.lifting.winnable(&s.position)
	}
	return !s.pairing.winnable(&s.position)
}
