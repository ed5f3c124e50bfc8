package tally

import (
	"math"
	"math/big"
	"math/bits"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Sum holds enough about a series of whole numbers to estimate their mean.
// To compare two options, play both on each trial and add the difference.
// It is exact for 2^50 values of magnitude up to 2^38.
type Sum struct {
	N       uint64    `json:"n"`
	Total   [2]uint64 `json:"total"`   // 128 bits in two's complement, high word first
	Squares [2]uint64 `json:"squares"` // likewise
}

// Add counts one value.
func (s *Sum) Add(x int64) {
	sign := x >> 63
	size := uint64(x ^ sign - sign)
	hi, lo := bits.Mul64(size, size)
	s.N++
	add128(&s.Total, uint64(sign), uint64(x))
	add128(&s.Squares, hi, lo)
}

// Merge adds other's values to s.
func (s *Sum) Merge(other Sum) {
	s.N += other.N
	add128(&s.Total, other.Total[0], other.Total[1])
	add128(&s.Squares, other.Squares[0], other.Squares[1])
}

// Mean estimates the mean with Student's t interval. For values with known
// bounds prefer [Sum.MeanWithin], which stays honest when few of them differ.
func (s Sum) Mean() Estimate {
	mean, scatter := s.moments()
	if s.N < 2 {
		return unbounded(mean)
	}
	n := float64(s.N)
	t := critical(1)
	if s.N < 1e6 { // beyond that t is normal to five figures
		t = portable(distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975))
	}
	half := float64(t * math.Sqrt(scatter/(n-1)/n))
	return Estimate{mean, mean - half, mean + half}
}

// MeanWithin estimates the mean of values that lie between lo and hi. As in
// Agresti and Coull's interval, z²/2 imagined values at each end keep a sample
// that happens to be all alike from claiming certainty. Given the number of
// comparisons made together (1 for a lone figure), all their intervals hold at
// once 95% of the time or more.
func (s Sum) MeanWithin(lo, hi int64, comparisons int) Estimate {
	a, b := float64(lo), float64(hi)
	middle := (a + b) / 2
	if s.N == 0 {
		return Estimate{middle, a, b}
	}
	mean, scatter := s.moments()
	z := critical(comparisons)
	n, imagined := float64(s.N), float64(z*z)
	all, gap := n+imagined, middle-mean
	centre := mean + gap*imagined/all
	scatter += float64(imagined*(b-a)*(b-a)/4) + gap*gap*n*imagined/all
	half := z * math.Sqrt(scatter) / all
	return Estimate{mean, max(a, min(mean, centre-half)), min(b, max(mean, centre+half))}
}

// Score estimates a side's share of the games, with a draw as half a win, from
// values of 0 for a loss, 1 for a draw and 2 for a win. comparisons is as for
// [Sum.MeanWithin].
func (s Sum) Score(comparisons int) Estimate { return s.MeanWithin(0, 2, comparisons).Scale(0.5) }

// ScoreChange estimates the difference of two scores, from the differences of
// their values on the same trials.
func (s Sum) ScoreChange(comparisons int) Estimate {
	return s.MeanWithin(-2, 2, comparisons).Scale(0.5)
}

// Variance is the unbiased sample variance, or 0 for fewer than two values.
func (s Sum) Variance() float64 {
	if s.N < 2 {
		return 0
	}
	_, scatter := s.moments()
	return scatter / float64(s.N-1)
}

// moments returns the mean and Σ(x − mean)². The second is (nΣx² − (Σx)²)/n,
// subtracted in whole numbers so that nothing cancels.
func (s Sum) moments() (mean, scatter float64) {
	if s.N == 0 {
		return 0, 0
	}
	n, total, squares := new(big.Int).SetUint64(s.N), toBig(s.Total), toBig(s.Squares)
	sum, _ := total.Float64()
	spread, _ := squares.Mul(squares, n).Sub(squares, total.Mul(total, total)).Float64()
	return sum / float64(s.N), spread / float64(s.N)
}

func add128(to *[2]uint64, hi, lo uint64) {
	var carry uint64
	to[1], carry = bits.Add64(to[1], lo, 0)
	to[0] += hi + carry
}

func toBig(x [2]uint64) *big.Int {
	b := big.NewInt(int64(x[0]))
	return b.Lsh(b, 64).Add(b, new(big.Int).SetUint64(x[1]))
}
