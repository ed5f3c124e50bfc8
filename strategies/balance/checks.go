package balance

import (
	"cmp"
	"math"
	"strings"

	"github.com/oddsmith/oddsmith/sim/tally"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
	"github.com/oddsmith/oddsmith/strategies/command"
)

// A Check is how the patched armies fare with one thing different.
type Check struct {
	// Under is a ruling, as in "barrage=all", or "policy=search".
	Under string `json:"under"`
	// Verdict is the worst of any matchup's. Intervals are widened for the number of matchups.
	Verdict Verdict `json:"verdict"`
	// A and B are the matchup that is furthest from its target, and Score is A's.
	A     string         `json:"a"`
	B     string         `json:"b"`
	Score tally.Estimate `json:"score"`
}

// checks are the trials of the patch under other rulings, and under search.
type checks struct {
	rulings  []string
	ruled    results // each pair under the rulings in force, then under each other one
	searched results
}

func (s *search) check() (c checks, err error) {
	inForce, err := warpspawn.Rulings().Resolve(s.Rulings)
	if err != nil {
		return c, err
	}
	study := s.study()
	for _, p := range s.pairs {
		study.base(p.a, p.b)
	}
	searching := study
	searching.Policy = command.Search
	for _, r := range warpspawn.Rulings() {
		for _, value := range r.Values {
			if stem, _, _ := strings.Cut(value, ":"); strings.HasPrefix(inForce[r.Name], stem) {
				continue
			}
			c.rulings = append(c.rulings, r.Name+"="+value)
			first := len(study.Versions)
			for _, v := range study.Versions[:len(s.Armies)] {
				v.Rulings = len(study.Rulings)
				study.Versions = append(study.Versions, v)
			}
			study.Rulings = append(study.Rulings, inForce.With(r.Name, value))
			for i, p := range s.pairs {
				study.against(i, first+p.a, first+p.b)
			}
		}
	}
	// A lone matchup can afford more games than each of many.
	share := uint64(min(len(s.pairs), 3))
	if c.ruled, err = s.play(study, s.Trials()/4/share); err != nil {
		return c, err
	}
	c.searched, err = s.play(searching, cmp.Or(s.SearchTrials, s.Trials()/32/share))
	return c, err
}

// read judges each check. A ruling's score is the patched score plus the ruling's
// effect on shared rolls, so that one which changes little is seen to hold.
func (c checks) read(matchups []Matchup, tolerance float64) []Check {
	var list []Check
	add := func(under string, score func(pair int) tally.Estimate) {
		worst, furthest := Check{Under: under, Verdict: Holds}, -1.0
		for i, m := range matchups {
			e := score(i)
			if verdict := judge(e, m.Target, tolerance); verdict == Fails || worst.Verdict == Holds {
				worst.Verdict = verdict
			}
			if distance := math.Abs(e.Value - m.Target); distance > furthest {
				worst.A, worst.B, worst.Score, furthest = m.A, m.B, e, distance
			}
		}
		list = append(list, worst)
	}
	n := len(matchups)
	for r, under := range c.rulings {
		add(under, func(pair int) tally.Estimate { return plus(matchups[pair].After, c.ruled.effect((r+1)*n+pair, n)) })
	}
	add("policy="+string(command.Search), func(pair int) tally.Estimate { return c.searched.score(pair, n) })
	return list
}

// plus adds an effect to a score that was measured apart from it.
func plus(score, effect tally.Estimate) tally.Estimate {
	a, b := score.HalfWidth(), effect.HalfWidth()
	value, half := min(max(score.Value+effect.Value, 0), 1), math.Sqrt(float64(a*a)+float64(b*b))
	return tally.Estimate{Value: value, Low: max(value-half, 0), High: min(value+half, 1)}
}
