package destiny

import "math/bits"

// A crowd is a set of one side's models, with a bit for each. Crowds let a model
// find its enemy without looking over every one.
type crowd struct{ low, high uint64 }

const _ = uint(128 - maxModels) // a whole side must fit

// crowdOf holds only the model that comes nth in its side.
func crowdOf(nth int) crowd {
	if nth < 64 {
		return crowd{low: 1 << nth}
	}
	return crowd{high: 1 << (nth - 64)}
}

func (c crowd) and(other crowd) crowd     { return crowd{c.low & other.low, c.high & other.high} }
func (c crowd) or(other crowd) crowd      { return crowd{c.low | other.low, c.high | other.high} }
func (c crowd) without(other crowd) crowd { return crowd{c.low &^ other.low, c.high &^ other.high} }
func (c crowd) empty() bool               { return c.low|c.high == 0 }

// A party is a side's models, and how they stand.
type party struct {
	models            []*Model // the fallen too
	heroes            []*Model
	standing, engaged crowd
	at                []crowd // by place
	in                []crowd // by fight; fight 0 is not used
}

// first is the earliest model of a crowd, or nil.
func (p *party) first(c crowd) *Model {
	switch {
	case c.low != 0:
		return p.models[bits.TrailingZeros64(c.low)]
	case c.high != 0:
		return p.models[64+bits.TrailingZeros64(c.high)]
	}
	return nil
}

// list appends a crowd's models, in order.
func (p *party) list(models []*Model, c crowd) []*Model {
	for m := p.first(c); m != nil; m = p.first(c) {
		models, c = append(models, m), c.without(m.self)
	}
	return models
}

// nearest is the first of a crowd's models that are closest to a place, or nil
// if none is within reach of it.
func (p *party) nearest(c crowd, place, reach int) *Model {
	if c.empty() {
		return nil
	}
	last := len(p.at) - 1
	for steps := range 1 + min(reach, max(place, last-place)) {
		ring := p.at[max(place-steps, 0)].or(p.at[min(place+steps, last)])
		if m := p.first(c.and(ring)); m != nil {
			return m
		}
	}
	return nil
}
