package exact

import "github.com/oddsmith/oddsmith/sim/strands"

// A track is something that one step changes and a later one may read: the
// wounds that a unit has lost, or whether a test succeeded (1) or not (0).
// Tracks are numbered units first, then steps.
type track struct {
	// values are those that can come about, in the order in which they first
	// can. A value's place here is its digit in a state's number.
	values []int
	digits []int32 // by value; -1 if it cannot come about
}

func newTrack(start, most int) *track {
	t := &track{digits: make([]int32, most+1)}
	for value := range t.digits {
		t.digits[value] = -1
	}
	t.include(start)
	return t
}

func (t *track) include(value int) {
	if t.digits[value] < 0 {
		t.digits[value], t.values = int32(len(t.values)), append(t.values, value)
	}
}

// A stage is one step with the states that it can be in.
//
// A state's number has a digit for each axis. The first axes are the units that
// the step can harm, and make its row; the rest make its context, which stays
// the same throughout the step.
type stage struct {
	strands.Step
	graphs []*graph // by which of Powers were cast; none if the step is left out
	axes   []axis
	// outcome is the step's own success, which exists only once it is over.
	outcome        axis
	rows, contexts int
	// Between steps only the tracks that are carried over count. These are how
	// many states they make before and after this step.
	before, after int

	// hands leaves out the dice that no roll from here on could use.
	hands   *Hands
	limit   strands.Dice
	slots   []int32 // by the layout's number for a hand, this stage's
	choices int     // the most of any graph
}

// An axis is a track within one stage.
type axis struct {
	track int
	// How many values it can have as the step begins, and by its end.
	entry, size int
	// What its digit counts for in the number of a state: within the step,
	// before it and after it. The last two are 0 if it is not carried over.
	stride, in, out int
	// resumes and drops are the cuts that end and begin at this step, if any.
	resumes, drops *cut
}

func (a axis) digit(state int) int { return int(uint32(state) / uint32(a.stride) % uint32(a.size)) }

// A cut is a stretch over which a track is not carried, to save states. It is
// the only approximation. Where the track resumes, it takes its usual values,
// whatever happened before. So that the earlier step still knows the price of
// overkill, it is credited with what its value would add to the later ones.
// Both are as they would be with no fate dice.
type cut struct {
	usual  []float64 // by digit, its probability
	credit []float64 // by digit, relative to the usual
}

// A spot is where a state stands among the states before and after its step.
type spot struct {
	in, out int
	// possible is whether the step can begin in this state, and weight is then
	// its share of the state before.
	possible       bool
	weight, credit float64
}

func (s *stage) spot(state int) spot {
	at := spot{possible: true, weight: 1}
	for i := range s.axes {
		a := &s.axes[i]
		digit := a.digit(state)
		at.in, at.out = at.in+digit*a.in, at.out+digit*a.out
		if digit >= a.entry {
			at.possible = false
		} else if a.resumes != nil {
			at.weight *= a.resumes.usual[digit]
		}
		if a.drops != nil {
			at.credit += a.drops.credit[digit]
		}
	}
	return at
}

// axisOf returns the stage's axis for a track, or nil.
func (s *stage) axisOf(track int) *axis {
	for i := range s.axes {
		if s.axes[i].track == track {
			return &s.axes[i]
		}
	}
	return nil
}
