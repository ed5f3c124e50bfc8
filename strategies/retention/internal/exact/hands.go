// Package exact works out a round of Strands of Fate by dynamic programming.
//
// A step is a graph of rolls, choices and harm. A state is the dice in hand,
// with the wounds lost and the tests passed that some later step will read.
// [Layout.Solve] goes backwards through the steps to find what each hand is
// worth and when to spend; [Solution.Trace] goes forwards to find what happens.
//
// Every product is rounded by a float64 conversion before it is added. That
// forbids fused multiply-adds, so every processor makes the same choices.
package exact

import "github.com/oddsmith/oddsmith/sim/strands"

// Hands numbers the sets of fate dice that a player may hold. Hand 0 is empty.
type Hands struct {
	dice  []strands.Dice
	index map[strands.Dice]int
	less  [][strands.Save + 1]int32
	faces []uint8
}

// newHands numbers every way to hold up to most dice out of limit.
func newHands(limit strands.Dice, most int) *Hands {
	h := &Hands{index: map[strands.Dice]int{}}
	for n := range most + 1 {
		for _, d := range limit.Subsets(n) {
			var less [strands.Save + 1]int32
			var faces uint8
			for f := strands.Advance; f <= strands.Save; f++ {
				if less[f] = -1; d.Count(f) > 0 {
					less[f], faces = int32(h.index[d.With(f, -1)]), faces|1<<f
				}
			}
			h.index[d] = len(h.dice)
			h.dice, h.less, h.faces = append(h.dice, d), append(h.less, less), append(h.faces, faces)
		}
	}
	return h
}

// Index returns the number of a hand.
func (h *Hands) Index(d strands.Dice) int { return h.index[d] }

// Less returns the hand after spending one die of a face, or -1 if it has none.
func (h *Hands) Less(hand int, f strands.Face) int { return int(h.less[hand][f]) }

// Faces has bit f set if a hand holds a die of face f.
func (h *Hands) Faces(hand int) int { return int(h.faces[hand]) }

// without is like Less for n dice.
func (h *Hands) without(hand int, f strands.Face, n int) int {
	for ; n > 0 && hand >= 0; n-- {
		hand = h.Less(hand, f)
	}
	return hand
}

func (h *Hands) len() int { return len(h.dice) }

// within returns, for each hand, its number among other once the dice beyond
// other's limit are let go.
func (h *Hands) within(other *Hands, limit strands.Dice) []int32 {
	slots := make([]int32, h.len())
	for i, d := range h.dice {
		for f := strands.Advance; f <= strands.Save; f++ {
			d = d.With(f, min(0, limit.Count(f)-d.Count(f)))
		}
		slots[i] = int32(other.index[d])
	}
	return slots
}
