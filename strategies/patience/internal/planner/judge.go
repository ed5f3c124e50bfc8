package planner

import "github.com/oddsmith/oddsmith/sim/wasp"

// A judge rates views, and moves by the views that they leave.
type judge struct {
	rules    wasp.Rules
	network  *network
	features features
	moves    []move
}

func (j *judge) chance(v *view) float32 {
	if v.won() {
		return 1
	}
	j.features = v.survey(j.rules, j.features[:0])
	return j.network.chance(j.features, new(activity))
}

// bestMove returns the move that leaves the best view, and that view's chance. It
// leaves all the moves in j.moves; if there are none, the chance is 0.
func (j *judge) bestMove(v *view) (best move, most float32) {
	j.moves = v.appendMoves(j.rules, j.moves[:0])
	for _, m := range j.moves {
		after := *v
		after.play(m)
		if chance := j.chance(&after); chance > most {
			best, most = m, chance
		}
	}
	return best, most
}

// playOn makes the best moves until a card is about to be seen, and returns the chance then.
func (j *judge) playOn(v view) float32 {
	for !v.won() {
		m, chance := j.bestMove(&v)
		if len(j.moves) == 0 {
			return 0
		}
		v.play(m)
		if _, ok := v.firstPending(); ok {
			return chance
		}
	}
	return 1
}
