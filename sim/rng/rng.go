// Package rng gives every trial, and every event within one, its own random
// numbers.
//
// A [Key] names a source of randomness by what it is for. Two games that ask
// for the same event's key get the same roll whatever else happened in them,
// which is what makes a paired comparison sharp.
//
// The numbers are a tested contract: stored checkpoints depend on them.
package rng

import (
	"math/bits"
	"math/rand/v2"
)

// A Key names one source of randomness. It is itself 64 well-mixed bits, so an
// event that needs only one draw can use uint64(key).
type Key uint64

// Trial returns the key of one trial of a run. The seed is hashed first, so
// neighbouring seeds share no trials.
func Trial(seed, trial uint64) Key { return Key(0).With(seed).With(trial) }

// With returns the key of an event within k. Distinct events get distinct keys,
// since every step here is a bijection. The mixer is SplitMix64's.
func (k Key) With(event uint64) Key {
	x := uint64(k) + (event+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Key(x ^ x>>31)
}

// Stream returns the stream that k names, at its start.
func (k Key) Stream() Stream {
	var s Stream
	s.pcg.Seed(uint64(k), bits.RotateLeft64(uint64(k), 32)*0xda942042e4dd58b5)
	return s
}

// A Stream is a sequence of random numbers. It is a small value that needs no
// allocation; a copy repeats the original.
type Stream struct{ pcg rand.PCG }

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 { return s.pcg.Uint64() }

// Below returns a uniform number in [0, n), by Lemire's method. n must be positive.
func (s *Stream) Below(n int) int {
	bound := uint64(n)
	hi, lo := bits.Mul64(s.pcg.Uint64(), bound)
	if lo < bound {
		// Rejecting 2^64 mod n of the draws leaves each result equally likely.
		for surplus := -bound % bound; lo < surplus; {
			hi, lo = bits.Mul64(s.pcg.Uint64(), bound)
		}
	}
	return int(hi)
}

// Die rolls one die, from 1 to sides.
func (s *Stream) Die(sides int) int { return s.Below(sides) + 1 }

// D6 rolls one six-sided die.
func (s *Stream) D6() int { return s.Below(6) + 1 }

// Shuffle puts cards in a uniformly random order.
func Shuffle[Card any](s *Stream, cards []Card) {
	for i := len(cards) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		cards[i], cards[j] = cards[j], cards[i]
	}
}
