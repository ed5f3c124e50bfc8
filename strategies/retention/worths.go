package retention

import (
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/strands"
)

// worths is a rule of thumb: by face, what the first, second, … die of that face
// is worth. It keeps the dice that add up to the most.
type worths [strands.Save + 1][]float64

// mostAlike is more dice of one face than any roll has.
const mostAlike = 10

func newWorths(worth func(f strands.Face, nth int) float64) *worths {
	var w worths
	for f := strands.Advance; f <= strands.Save; f++ {
		for nth := range mostAlike {
			w[f] = append(w[f], worth(f, nth))
		}
	}
	return &w
}

func highestFaces() *worths {
	return newWorths(func(f strands.Face, _ int) float64 { return float64(f) })
}

// oneOfEach takes no second die of a face while there is a first of another.
func oneOfEach() *worths {
	return newWorths(func(f strands.Face, nth int) float64 { return float64(int(f) - 10*nth) })
}

// fullPriority completes a priority with the faces that it leaves out, highest first.
func fullPriority(priority []strands.Face) ([]strands.Face, error) {
	if len(priority) == 0 {
		priority = []strands.Face{strands.Wound, strands.Hit, strands.Save}
	}
	for i, f := range priority {
		if f < strands.Advance || f > strands.Save || slices.Contains(priority[:i], f) {
			return nil, input.Errorf("a priority lists faces from 1 to 6, each at most once, not %v", priority)
		}
	}
	priority = slices.Clone(priority)
	for f := strands.Save; f >= strands.Advance; f-- {
		if !slices.Contains(priority, f) {
			priority = append(priority, f)
		}
	}
	return priority, nil
}

func inOrder(priority []strands.Face) *worths {
	return newWorths(func(f strands.Face, _ int) float64 { return -float64(slices.Index(priority, f)) })
}

// cribOf values each face as if no other were kept.
func cribOf(gain func(strands.Dice) float64, retained int) *worths {
	return newWorths(func(f strands.Face, nth int) float64 {
		if nth >= retained {
			return 0
		}
		some := strands.Dice{}.With(f, nth)
		return gain(some.With(f, 1)) - gain(some)
	})
}

func (w *worths) score(d strands.Dice) (total float64) {
	for f := strands.Advance; f <= strands.Save; f++ {
		for _, worth := range w[f][:d.Count(f)] {
			total += worth
		}
	}
	return total
}

// worst returns up to n open dice that would not be kept, the least worth first.
func (w *worths) worst(s situation, keep strands.Dice, n int) (picked strands.Dice) {
	for range n {
		left, open := without(s.dice(), picked), without(s.open, picked)
		var worst strands.Face
		worth := func(f strands.Face) float64 { return w[f][left.Count(f)-1] }
		for f := strands.Advance; f <= strands.Save; f++ {
			if open.Count(f) > 0 && left.Count(f) > keep.Count(f) && (worst == 0 || worth(f) < worth(worst)-tie) {
				worst = f
			}
		}
		if worst == 0 {
			break
		}
		picked = picked.With(worst, 1)
	}
	return picked
}
