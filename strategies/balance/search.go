package balance

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/ruling"
)

// whole is a score of 100%. The search decides by whole numbers alone, so that it
// takes the same path on every processor.
const whole = 100_000

var errInterrupted = errors.New("the search was interrupted")

// A search is the state of one run of [Balance].
type search struct {
	Balance
	ctx  context.Context
	opts sim.Options

	pairs   []pair
	pairsOf [][]int // by army
	cells   []*cell

	// aim is how near its target a score must be measured to count as done. It
	// leaves room for the result's interval, and for the error of both measurements.
	aim int64
	// gaps is each pair's score less its target, on gapTrials of its own.
	gaps      []int64
	gapTrials []uint64

	tried  []plan // raced in vain since the patch last changed
	games  uint64
	budget uint64
}

func newSearch(ctx context.Context, b Balance, opts sim.Options) (*search, error) {
	// The search's trials lie beyond any that a result can rest on.
	opts.First, opts.Precision = opts.First+sim.MaxTrials, 0
	s := &search{Balance: b, ctx: ctx, opts: opts, pairsOf: make([][]int, len(b.Armies)), aim: scaled(b.tolerance()) * 3 / 5}
	s.MaxChanges = cmp.Or(b.MaxChanges, changesPerArmy*len(b.Armies))
	decks, err := newDecks(b.Armies, b.Rulings, b.Tables)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, army := range b.Armies {
		names = append(names, army.Name)
	}
	if s.pairs, err = newPairs(names, b.Targets); err != nil {
		return nil, err
	}
	for i, p := range s.pairs {
		s.pairsOf[p.a], s.pairsOf[p.b] = append(s.pairsOf[p.a], i), append(s.pairsOf[p.b], i)
	}
	s.gaps, s.gapTrials = make([]int64, len(s.pairs)), make([]uint64, len(s.pairs))
	s.budget = b.Trials() * uint64(8+16*len(s.pairs))
	s.cells, err = b.newCells(rangesInPlay(decks))
	return s, err
}

func scaled(score float64) int64 { return int64(math.Round(score * whole)) }

// run improves the patch until it is done or can get no better, then prunes it.
func (s *search) run() error {
	const patience = 3
	for misses := 0; ; {
		if err := s.measure(); err != nil {
			return err
		}
		if s.within(s.gaps) || misses == patience || s.games > s.budget {
			return s.prune()
		}
		improved, err := s.improve()
		if err != nil {
			return err
		}
		if misses++; improved {
			misses = 0
		}
	}
}

// The heats of one step. In each, the moves of the most promising plans are
// measured on a share of the step's trials, and all plans are ranked again.
var heats = [...]struct {
	moves int
	share uint64
}{{32, 16}, {16, 16}, {10, 4}, {6, 4}, {3, 1}}

// improve makes the best plan that it can find, if that helps.
func (s *search) improve() (bool, error) {
	const finalists = 3
	if err := s.screen(); err != nil {
		return false, err
	}
	trials := s.trialsFor(s.gaps) / 5
	for _, heat := range heats {
		if err := s.learn(firstMoves(s.rank(), heat.moves), trials/heat.share); err != nil {
			return false, err
		}
	}
	plans := s.rank()
	plans, err := s.race(plans[:min(len(plans), finalists)], trials)
	if err != nil || len(plans) == 0 {
		return false, err
	}
	best := slices.MinFunc(plans, comparePlans)
	if best.progress <= 0 && !s.lopsided() {
		s.tried = append(s.tried, plans...)
		return false, nil
	}
	s.adopt(best)
	return true, nil
}

// lopsided reports whether some matchup is so one-sided that a good change may show no effect.
func (s *search) lopsided() bool {
	for i, p := range s.pairs {
		if score := s.gaps[i] + scaled(p.target); min(score, whole-score) < whole/200 && abs(s.gaps[i]) > whole/10 {
			return true
		}
	}
	return false
}

// prune takes back each change, or step of one, that the patch can do without.
func (s *search) prune() error {
	for s.tried = nil; s.changes() > 0; {
		plans := s.retreats()
		for _, share := range [...]uint64{64, 8} {
			var err error
			if plans, err = s.race(plans, s.Trials()/share); err != nil {
				return err
			}
			doubt := standardError(s.Trials() / share)
			plans = slices.DeleteFunc(plans, func(p plan) bool { return !s.asGood(s.gaps, p.gaps, 3*doubt/2) })
		}
		if len(plans) == 0 {
			return nil
		}
		best := slices.MinFunc(plans, func(a, b plan) int { return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(b.progress, a.progress)) })
		gaps, gapTrials, tried := slices.Clone(s.gaps), slices.Clone(s.gapTrials), append(s.tried, best)
		undo := s.adopt(best)
		if err := s.measure(); err != nil {
			s.adopt(undo)
			return err
		}
		if !s.asGood(gaps, s.gaps, 0) {
			s.adopt(undo)
			s.gaps, s.gapTrials = gaps, gapTrials
		}
		s.tried = tried
	}
	return nil
}

// asGood reports whether the gaps after a retreat, each allowed some doubt, are
// still within the aim, or if they never were, next to no worse.
func (s *search) asGood(before, after []int64, doubt int64) bool {
	if s.within(before) {
		return worst(after) <= s.aim+doubt
	}
	return s.distance(after) <= s.distance(before)+s.aim/8+doubt
}

func (s *search) within(gaps []int64) bool { return worst(gaps) <= s.aim }

// distance is how far the gaps are from done: their length, less the slack of each.
func (s *search) distance(gaps []int64) int64 {
	var squares int64
	for _, gap := range gaps {
		over := max(abs(gap)-s.slack(), 0)
		squares += over * over
	}
	return int64(math.Sqrt(float64(squares))) // rounded alike on every processor
}

// slack is the part of a gap that is not worth closing. Among many matchups it
// is most of the aim, so that the worst are mended at some cost to the rest.
func (s *search) slack() int64 {
	if len(s.pairs) == 1 {
		return s.aim / 3
	}
	return s.aim * 3 / 4
}

// trialsFor is how many trials it takes to see gaps of this size clearly.
func (s *search) trialsFor(gaps []int64) uint64 {
	size := max(worst(gaps)/2, s.aim)
	return max(s.Trials()*uint64(s.aim)/uint64(size), s.Trials()/8)
}

// study returns a study with no bouts yet. Its first versions are the armies as patched.
func (s *search) study() Bouts {
	study := Bouts{Armies: s.Armies, Tables: s.Tables, Rulings: []ruling.Choices{s.Rulings}}
	for army := range s.Armies {
		study.version(army, s.edits(army, nil)...)
	}
	return study
}

// play runs a study on trials that no other has had.
func (s *search) play(study Bouts, trials uint64) (results, error) {
	s.opts.Trials = max(trials, 1)
	played, sample, err := study.run(s.ctx, s.opts)
	s.opts.First += s.opts.Trials
	s.games += sample.Trials * uint64(len(study.Bouts))
	if err == nil && sample.Partial {
		err = errInterrupted
	}
	return played, err
}

func worst(gaps []int64) (most int64) {
	for _, gap := range gaps {
		most = max(most, abs(gap))
	}
	return most
}

func abs[N int | int64](n N) N { return max(n, -n) }
