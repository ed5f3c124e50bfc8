package tally

import "math"

// A Histogram counts values in equal bins that are set in advance. A value
// beyond either end goes into that end's bin; Sum still has it exactly.
type Histogram struct {
	Min    int64    `json:"min"`
	Width  int64    `json:"width"`
	Counts []uint64 `json:"counts"`
	Sum    Sum      `json:"sum"`
}

// NewHistogram returns bins of the given width that cover lo to hi inclusive.
func NewHistogram(lo, hi, width int64) Histogram {
	return Histogram{Min: lo, Width: width, Counts: make([]uint64, (hi-lo)/width+1)}
}

// Add counts one value.
func (h *Histogram) Add(x int64) {
	h.Sum.Add(x)
	bin := x - h.Min
	if h.Width != 1 {
		bin /= h.Width
	}
	h.Counts[max(0, min(bin, int64(len(h.Counts)-1)))]++
}

// Quantile estimates the least value with a share q of all values at or below
// it. The interval runs between the order statistics at ranks nq ± z·√(nq(1−q)),
// out to the edges of their bins.
func (h *Histogram) Quantile(q float64) Estimate {
	if h.Sum.N == 0 {
		return unbounded(float64(h.Min))
	}
	n := float64(h.Sum.N)
	rank, spread := float64(n*q), float64(critical(1)*math.Sqrt(n*q*(1-q)))
	width := float64(h.Width - 1)
	e := unbounded(h.binAt(max(1, math.Ceil(rank))) + width/2)
	if low := math.Floor(rank - spread); low >= 1 {
		e.Low = h.binAt(low)
	}
	if high := math.Ceil(rank+spread) + 1; high <= n {
		e.High = h.binAt(high) + width
	}
	return e
}

// binAt returns the least value of the bin that holds the rank-th smallest value.
func (h *Histogram) binAt(rank float64) float64 {
	bin := 0
	for seen := h.Counts[0]; float64(seen) < rank && bin < len(h.Counts)-1; seen += h.Counts[bin] {
		bin++
	}
	return float64(h.Min + int64(bin)*h.Width)
}

// A Distribution is a histogram as a result shows it.
type Distribution struct {
	Mean   Estimate `json:"mean"`
	P10    Estimate `json:"p10"`
	Median Estimate `json:"median"`
	P90    Estimate `json:"p90"`
	Bins   []Bin    `json:"bins"` // from the first that was hit to the last
}

// A Bin is the share of values from From to To inclusive.
type Bin struct {
	From  float64  `json:"from"`
	To    float64  `json:"to"`
	Count uint64   `json:"count"`
	P     Estimate `json:"p"`
}

// Distribution summarises h. unit is what a counted 1 stands for: 1 for whole
// numbers, 0.001 for thousandths.
func (h *Histogram) Distribution(unit float64) Distribution {
	d := Distribution{
		Mean:   h.Sum.Mean().Scale(unit),
		P10:    h.Quantile(0.1).Scale(unit),
		Median: h.Quantile(0.5).Scale(unit),
		P90:    h.Quantile(0.9).Scale(unit),
		Bins:   []Bin{},
	}
	var seen uint64
	for i, count := range h.Counts {
		if seen == h.Sum.N {
			break
		}
		if seen += count; seen > 0 {
			from := h.Min + int64(i)*h.Width
			d.Bins = append(d.Bins, Bin{float64(from) * unit, float64(from+h.Width-1) * unit, count, Wilson(count, h.Sum.N)})
		}
	}
	return d
}
