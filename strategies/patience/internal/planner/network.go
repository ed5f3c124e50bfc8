package planner

import (
	_ "embed"
	"encoding/binary"
	"sync"

	"github.com/oddsmith/oddsmith/sim/wasp"
)

const (
	firstLayer  = 32
	secondLayer = 16
)

// A network estimates a view's chance to win from its features. It has two layers
// of rectified units, and both feed the output.
//
// Every product is converted before it is added, so that no processor fuses the two
// and all machines choose the same moves.
type network struct {
	first     [][firstLayer]float32 // by feature
	second    [firstLayer][secondLayer]float32
	bias      [secondLayer]float32
	firstOut  [firstLayer]float32
	secondOut [secondLayer]float32
}

// An activity is what the layers made of one view, before rectifying.
type activity struct {
	first  [firstLayer]float32
	second [secondLayer]float32
}

func (n *network) chance(fs features, a *activity) float32 {
	// Eight sums at a time stay in registers.
	for at := 0; at < firstLayer; at += 8 {
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for _, f := range fs {
			w := (*[8]float32)(n.first[f][at:])
			s0, s1, s2, s3, s4, s5, s6, s7 = s0+w[0], s1+w[1], s2+w[2], s3+w[3], s4+w[4], s5+w[5], s6+w[6], s7+w[7]
		}
		*(*[8]float32)(a.first[at:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
	}
	a.second = n.bias
	var logit float32
	for i, x := range a.first {
		if x > 0 {
			logit += float32(x * n.firstOut[i])
			addScaled(a.second[:], n.second[i][:], x)
		}
	}
	for j, x := range a.second {
		if x > 0 {
			logit += float32(x * n.secondOut[j])
		}
	}
	return squash(logit)
}

// addScaled adds by times xs to sums, whose length is a multiple of 4.
func addScaled(sums, xs []float32, by float32) {
	for ; len(sums) >= 4 && len(xs) >= 4; sums, xs = sums[4:], xs[4:] {
		sums[0] += float32(by * xs[0])
		sums[1] += float32(by * xs[1])
		sums[2] += float32(by * xs[2])
		sums[3] += float32(by * xs[3])
	}
}

// squash is close to the logistic function. It does without math.Exp, whose last
// bit differs between processors. It stays below 1, which is kept for a sure win.
func squash(logit float32) float32 {
	e := 1 - float32(min(max(logit, -12), 12)/256)
	for range 8 {
		e = float32(e * e)
	}
	return 1 / (1 + e)
}

// each calls visit for every weight, in the order in which they are stored.
func (n *network) each(visit func(weight *float32)) {
	row := func(weights []float32) {
		for i := range weights {
			visit(&weights[i])
		}
	}
	for f := range n.first {
		row(n.first[f][:])
	}
	for i := range n.second {
		row(n.second[i][:])
	}
	row(n.bias[:])
	row(n.firstOut[:])
	row(n.secondOut[:])
}

func newNetwork() *network { return &network{first: make([][firstLayer]float32, featureCount)} }

// Weights are stored as little-endian int16s, in units of this.
const weightUnit = 1.0 / 2048

func decode(data []byte) *network {
	n := newNetwork()
	n.each(func(weight *float32) {
		*weight, data = float32(int16(binary.LittleEndian.Uint16(data)))*weightUnit, data[2:]
	})
	return n
}

//go:generate go test -run TestRetrain -timeout 0 -retrain

var (
	//go:embed wasp.weights
	waspWeights []byte
	//go:embed scorpion.weights
	scorpionWeights []byte

	waspNetwork     = sync.OnceValue(func() *network { return decode(waspWeights) })
	scorpionNetwork = sync.OnceValue(func() *network { return decode(scorpionWeights) })
)

func trained(rules wasp.Rules) *network {
	if rules.KingsOnly {
		return scorpionNetwork()
	}
	return waspNetwork()
}
