package exact

import (
	"context"
	"slices"

	"github.com/oddsmith/oddsmith/sim/strands"
)

// findUsual follows the round with no fate dice, to learn each cut's usual values.
func (l *Layout) findUsual(ctx context.Context) error {
	l.usual = make([][]float64, len(l.stages))
	_, err := (&Solution{Layout: l}).trace(ctx, strands.Dice{}, learnUsual)
	return err
}

func (s *stage) resumesAny() bool {
	return slices.ContainsFunc(s.axes, func(a axis) bool { return a.resumes != nil })
}

// addUsual notes that the step ends in a state, with an outcome, this often.
func (s *stage) addUsual(state, outcome int, p float64) {
	for _, a := range s.axes {
		if a.drops != nil {
			a.drops.usual[a.digit(state)] += p
		}
	}
	if s.outcome.drops != nil {
		s.outcome.drops.usual[outcome] += p
	}
}

// settleUsual makes the usual chances of the cuts that begin here sum to 1 again.
// Each is multiplied into the rest, so rounding error would grow exponentially.
func (s *stage) settleUsual() {
	for _, a := range append(slices.Clip(s.axes), s.outcome) {
		if a.drops != nil {
			total := sum(a.drops.usual)
			for digit := range a.drops.usual {
				a.drops.usual[digit] /= total
			}
		}
	}
}

func (s *stage) clearCredits() {
	for _, a := range s.axes {
		if a.resumes != nil {
			clear(a.resumes.credit)
		}
	}
}

// addCredits counts a state's value toward each track that resumes here, with
// the other tracks at their usual values.
func (s *stage) addCredits(state int, value float64) {
	for i, a := range s.axes {
		if a.resumes == nil {
			continue
		}
		share := value
		for j, other := range s.axes {
			if j != i && other.resumes != nil {
				share *= other.resumes.usual[other.digit(state)]
			}
		}
		a.resumes.credit[a.digit(state)] += float64(share)
	}
}

// centreCredits takes off the usual value, which the tables already count.
func (s *stage) centreCredits() {
	for _, a := range s.axes {
		if a.resumes == nil {
			continue
		}
		mean := 0.0
		for digit, p := range a.resumes.usual {
			mean += float64(p * a.resumes.credit[digit])
		}
		for digit := range a.resumes.credit {
			a.resumes.credit[digit] -= mean
		}
	}
}
