package rng_test

import (
	"fmt"
	"math/bits"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/oddsmith/oddsmith/sim/rng"
)

// An event's key gives the same roll whatever else has been rolled.
func Example() {
	const turn, archers, knights = 3, 0, 1
	game := rng.Trial(1, 0)
	for _, unit := range []uint64{archers, knights, archers} {
		dice := game.With(turn).With(unit).Stream()
		fmt.Println(dice.D6(), dice.D6(), dice.Die(20))
	}
	// Output:
	// 6 3 17
	// 1 4 10
	// 6 3 17
}

// Checkpoints and published results depend on these numbers.
func TestPinned(t *testing.T) {
	// SplitMix64's published outputs for the seed 1234567.
	for event, want := range []rng.Key{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := rng.Key(1234567).With(uint64(event)); got != want {
			t.Errorf("event %d has the key %d, want %d", event, got, want)
		}
	}
	s, cards := rng.Trial(1, 2).Stream(), []byte("ABCDEFGH")
	rng.Shuffle(&s, cards)
	const want = "e10cf86ae3079278 HFBADGCE 7e2f5b685d74111d 36 2"
	if got := fmt.Sprintf("%x %s %x %d %d", rng.Trial(1, 2), cards, s.Uint64(), s.Below(1000), s.D6()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// uniform fails if Pearson's test finds the counts too uneven, or too even, at one in 100,000.
func uniform(t *testing.T, what string, bins int, draw func(i uint64) int) {
	t.Helper()
	const each = 2000
	counts := make([]float64, bins)
	for i := range uint64(bins * each) {
		counts[draw(i)]++
	}
	var chi2 float64
	for _, count := range counts {
		chi2 += (count - each) * (count - each) / each
	}
	if p := (distuv.ChiSquared{K: float64(bins - 1)}).CDF(chi2); p < 1e-5 || p > 1-1e-5 {
		t.Errorf("%s: χ² is %.1f with %d bins", what, chi2, bins)
	}
}

func TestUniform(t *testing.T) {
	s := rng.Trial(1, 0).Stream()
	uniform(t, "pairs of dice", 36, func(uint64) int { return 6*s.D6() + s.D6() - 7 })
	uniform(t, "a d100", 100, func(uint64) int { return s.Die(100) - 1 })
	// Without rejection, a bound of 3/8 of 2^64 would favour two remainders of the three.
	uniform(t, "a huge bound", 3, func(uint64) int { return s.Below(3<<(bits.UintSize-3)) % 3 })
	orders := map[[4]byte]int{}
	uniform(t, "shuffles", 24, func(uint64) int {
		cards := [4]byte{0, 1, 2, 3}
		rng.Shuffle(&s, cards[:])
		if _, seen := orders[cards]; !seen {
			orders[cards] = len(orders)
		}
		return orders[cards]
	})
}

func TestNeighboursAreIndependent(t *testing.T) {
	pair := func(a, b rng.Key) int {
		first, second := a.Stream(), b.Stream()
		return 8*first.Below(8) + second.Below(8)
	}
	uniform(t, "seeds", 64, func(i uint64) int { return pair(rng.Trial(1, i), rng.Trial(2, i)) })
	uniform(t, "trials", 64, func(i uint64) int { return pair(rng.Trial(1, 2*i), rng.Trial(1, 2*i+1)) })
	uniform(t, "events", 64, func(i uint64) int { return pair(rng.Trial(1, i).With(0), rng.Trial(1, i).With(1)) })
	uniform(t, "swapped events", 64, func(i uint64) int { return pair(rng.Trial(1, i).With(1).With(2), rng.Trial(1, i).With(2).With(1)) })
	uniform(t, "a key's own bits", 256, func(i uint64) int { return int(rng.Trial(1, i) % 256) })
}

func TestNeighbouringSeedsShareNoTrial(t *testing.T) {
	seen := map[rng.Key]bool{}
	for seed := range uint64(100) {
		for trial := range uint64(1000) {
			key := rng.Trial(seed, trial)
			if seen[key] {
				t.Fatalf("seed %d repeats a key at trial %d", seed, trial)
			}
			seen[key] = true
		}
	}
}
