package balance

import (
	"math"
	"slices"

	"github.com/oddsmith/oddsmith/sim/tally"
)

// mean is a sum of outcomes as a score. It reads the low word, which holds any sum that a search makes.
func mean(sum tally.Sum) int64 { return int64(sum.Total[1]) * (whole / 2) / int64(sum.N) }

// standardError is about that of a score on some trials, and more than that of an effect.
func standardError(trials uint64) int64 { return whole / 2 / int64(math.Sqrt(float64(max(trials, 1)))) }

// blend is the mean of two measurements.
func blend(a int64, trialsA uint64, b int64, trialsB uint64) int64 {
	return (a*int64(trialsA) + b*int64(trialsB)) / int64(trialsA+trialsB)
}

// measure plays each pair until its gap is known as well as the size of the gaps demands.
func (s *search) measure() error {
	for need := s.Trials() / 8; ; need = s.trialsFor(s.gaps) {
		study, trials := s.study(), uint64(0)
		var short []int
		for i, p := range s.pairs {
			if s.gapTrials[i] < need*3/4 || s.gapTrials[i] < need && s.within(s.gaps) {
				study.base(p.a, p.b)
				short, trials = append(short, i), max(trials, need-s.gapTrials[i])
			}
		}
		if len(short) == 0 && need >= s.trialsFor(s.gaps) {
			return nil
		} else if len(short) == 0 {
			continue
		}
		played, err := s.play(study, trials)
		if err != nil {
			return err
		}
		for bout, i := range short {
			s.gaps[i] = blend(s.gaps[i], s.gapTrials[i], mean(played[2*bout])-scaled(s.pairs[i].target), trials)
			s.gapTrials[i] += trials
		}
	}
}

// screenTrials is how many trials each step has at first: fewer if there are very many.
func (s *search) screenTrials() uint64 {
	bouts := uint64(1 + 2*len(s.cells)*(len(s.Armies)-1))
	return max(min(s.Trials()/100, s.budget/8/bouts), 10)
}

// screen measures one step up and down in each cell, where that is not yet known.
func (s *search) screen() error {
	var moves []move
	for _, c := range s.cells {
		for _, to := range [...]int{c.at - 1, c.at + 1} {
			if 0 <= to && to < len(c.rungs) && c.rungs[to].trials == 0 {
				moves = append(moves, move{c, to})
			}
		}
	}
	return s.learn(moves, s.screenTrials())
}

// learn measures each move alone, unless it has had that many trials already.
func (s *search) learn(moves []move, trials uint64) error {
	var plans []plan
	for _, m := range moves {
		if p := (plan{moves: []move{m}}); m.rung().trials < trials && s.fitsDeck(p.moves) {
			plans = append(plans, p)
		}
	}
	_, err := s.race(plans, trials)
	return err
}

// race plays each plan against the patch as it is, and returns them judged by
// what happened. What it sees of a lone move is remembered.
func (s *search) race(plans []plan, trials uint64) ([]plan, error) {
	if len(plans) == 0 {
		return nil, nil
	}
	study, bases, firsts := s.study(), map[int]int{}, make([]int, len(plans))
	for _, p := range plans {
		for _, i := range s.pairsOf[p.army()] {
			if _, has := bases[i]; !has {
				bases[i] = study.base(s.pairs[i].a, s.pairs[i].b)
			}
		}
	}
	for n, p := range plans {
		army, version := p.army(), study.version(p.army(), s.edits(p.army(), p.moves)...)
		firsts[n] = len(study.Bouts)
		for _, i := range s.pairsOf[army] {
			if pair := s.pairs[i]; pair.a == army {
				study.against(bases[i], version, pair.b)
			} else {
				study.against(bases[i], pair.a, version)
			}
		}
	}
	played, err := s.play(study, trials)
	if err != nil {
		return nil, err
	}
	judged := make([]plan, len(plans))
	for n, p := range plans {
		effects := make([]int64, len(s.Armies)-1)
		for j := range effects {
			effects[j] = mean(played[2*(firsts[n]+j)+1]) * s.side(p.army(), j)
		}
		if len(p.moves) == 1 {
			p.moves[0].rung().remember(effects, s.opts.Trials)
		}
		judged[n] = s.judge(p.moves, slices.Clone(s.gaps), 0, effects)
	}
	return judged, nil
}

// side is 1 if an army is A in its j-th pair, and −1 if it is B.
func (s *search) side(army, j int) int64 {
	if s.pairs[s.pairsOf[army][j]].a == army {
		return 1
	}
	return -1
}

func (r *rung) remember(effects []int64, trials uint64) {
	if r.trials == 0 {
		r.effects = make([]int64, len(effects))
	}
	for j, effect := range effects {
		r.effects[j] = blend(r.effects[j], r.trials, effect, trials)
	}
	r.trials += trials
}
