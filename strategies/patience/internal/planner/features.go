package planner

import (
	"math/bits"
	"slices"

	"github.com/oddsmith/oddsmith/sim/wasp"
)

// A feature is one fact about a view, such as "a King whose chain of two builds ends
// on the ground". A view may have the same one several times.
type feature uint16

// A family is the features that come from one combination of small numbers.
type family struct {
	first int
	sizes []int
}

var featureCount int

func newFamily(sizes ...int) *family {
	f, count := &family{featureCount, sizes}, 1
	for _, size := range sizes {
		count *= size
	}
	featureCount += count
	return f
}

type features []feature

// add notes a member of a family. A number past its size counts as the largest.
func (fs *features) add(f *family, numbers ...int) {
	index := 0
	for i, size := range f.sizes {
		index = index*size + min(numbers[i], size-1)
	}
	*fs = append(*fs, feature(f.first+index))
}

// An origin is what must happen for a chain to start.
type origin int

const (
	aHold      origin = iota // nothing else leads to it
	nothing                  // a top card waits
	unblocking               // of a top card's build
	aCardSeen
	aKingMoved
	aStockCardMoved
	itselfSeen // it is the hidden card that the chain waits for
	origins
)

const (
	stages  = 3 // the stock is dealt; it may be; it must wait until play is stuck
	shelter = 3 // a pile after the deal; one that the stock will miss; one that it will fall on
	depths  = 4 // face-down cards in a pile
	eighths = 9
)

// Any change here needs the weights trained again.
var (
	// As the view stands.
	ofStanding = newFamily(stages, 4, 4)
	ofIdleTop  = newFamily(shelter, int(prospects), depths)
	ofReadyTop = newFamily(shelter, 2, int(prospects), int(ends), lengths)
	ofCovered  = newFamily(int(prospects), int(prospects), int(prospects))

	// Once all that is free has been played.
	ofFreeHolds   = newFamily(stages, 4, 4)
	ofLastStand   = newFamily(stages, plenty+1, 5, 4)
	ofTop         = newFamily(shelter, int(prospects), depths)
	ofBlockedTop  = newFamily(shelter, int(ends), 5, 2)
	ofBlocker     = newFamily(stages, int(origins), int(ends))
	ofStockCard   = newFamily(int(ends), lengths)
	ofKing        = newFamily(stages, int(ends), lengths)
	ofKings       = newFamily(5, 5)
	ofFaceDown    = newFamily(shelter, depths, int(origins), lengths)
	ofBottomCard  = newFamily(stages, int(origins), lengths)
	ofHiddenCard  = newFamily(stages, int(origins), int(ends), lengths)
	ofHiddenCount = newFamily(stages, 16)
	ofWaiting     = newFamily(piles+1, 13)
	ofOuts        = newFamily(4, 3, eighths)
	ofLife        = newFamily(5, eighths)
	ofLooseCount  = newFamily(stages, 14)
)

// A survey gathers the features of one view.
type survey struct {
	view
	features
	stage int
	// Chains, by their last cards, and all their cards by origin.
	origin   [64]origin
	length   [64]int
	byOrigin [origins]uint64
}

// survey appends the features of a view.
func (v *view) survey(rules wasp.Rules, list features) features {
	s := survey{view: *v, features: list}
	if !v.dealt {
		s.stage = 1 + oneIf(rules.WhenStuck)
	}
	s.noteTops()
	built := s.buildAll()
	last := s.holdFree(built, holdable(rules))
	if last.spaces > 0 {
		s.add(ofFreeHolds, s.stage, last.spaces-built.spaces, last.turning-built.turning)
	}
	s.noteKings()
	s.noteStoppedTops(last)
	s.noteHidden(last)
	s.noteBottoms()
	s.noteBlockers()
	s.add(ofLooseCount, s.stage, bits.OnesCount64(s.loose)/4)
	return s.features
}

func (s *survey) shelter(pile uint8) int { return oneIf(!s.dealt) + oneIf(s.exposed(pile)) }

func (s *survey) noteChain(from origin, ch chain) {
	s.origin[ch.last], s.length[ch.last] = from, ch.length()
	s.byOrigin[from] |= ch.cards
}

func (s *survey) noteTops() {
	var tops [piles]prospect
	for pile := range uint8(piles) {
		tops[pile] = s.prospect(pile)
	}
	for pile := range uint8(piles) {
		if tops[pile] == ready {
			ch, from := s.chainOn(s.top[pile]), s.pile[s.top[pile]-1]
			s.add(ofReadyTop, s.shelter(pile), oneIf(s.exposed(from)), int(tops[from]), int(ch.end), ch.length())
		} else if !s.dealt {
			s.add(ofIdleTop, s.shelter(pile), int(tops[pile]), int(s.faceDown[pile]))
		}
	}
	if !s.dealt {
		slices.Sort(tops[:stocked])
		s.add(ofCovered, int(tops[0]), int(tops[1]), int(tops[2]))
	}
	now := s.standing()
	s.add(ofStanding, s.stage, now.spaces, now.turning)
}

func (s *survey) noteKings() {
	homeless := 0
	for rest := s.loose & kings; rest != 0; rest &= rest - 1 {
		if king := lowest(rest); !s.grounded(king) {
			ch := s.chainFrom(king)
			s.noteChain(aKingMoved, ch)
			s.add(ofKing, s.stage, int(ch.end), ch.length())
			homeless++
		}
	}
	s.add(ofKings, homeless, bits.OnesCount64(s.hidden&kings))
}

func (s *survey) noteStoppedTops(last standing) {
	var count [prospects]int
	for pile := range uint8(piles) {
		top, p := s.top[pile], s.prospect(pile)
		s.add(ofTop, s.shelter(pile), int(p), int(s.faceDown[pile]))
		count[p]++
		switch p {
		case waiting:
			s.noteChain(nothing, s.chainOn(top))
		case blocked:
			s.noteChain(unblocking, s.chainOn(top))
		}
	}
	for pile := range uint8(stocked) {
		if c := blank(pile); s.top[s.pile[c]] == c {
			ch := s.chainFrom(c)
			s.noteChain(aStockCardMoved, ch)
			s.add(ofStockCard, int(ch.end), ch.length())
		}
	}
	s.add(ofLastStand, s.stage, last.spaces, last.turning, count[blocked])
	s.add(ofWaiting, count[waiting], bits.OnesCount64(s.hidden))
}

// noteHidden tells what each hidden card would bring, and the odds of a useful one.
func (s *survey) noteHidden(last standing) {
	hidden := bits.OnesCount64(s.hidden)
	if s.add(ofHiddenCount, s.stage, hidden); hidden == 0 {
		return
	}
	var chains [16]chain
	for i, rest := 0, s.hidden; rest != 0; i, rest = i+1, rest&(rest-1) {
		if chains[i] = s.chainOn(lowest(rest)); chains[i].last == lowest(rest) {
			s.noteChain(itselfSeen, chains[i])
		} else {
			s.noteChain(aCardSeen, chains[i])
		}
	}
	var byEnd [ends]uint64
	var awaited uint64
	for i, rest := 0, s.hidden; rest != 0; i, rest = i+1, rest&(rest-1) {
		c := lowest(rest)
		s.add(ofHiddenCard, s.stage, int(s.origin[c]), int(chains[i].end), chains[i].length())
		if byEnd[chains[i].end] |= c.bit(); s.origin[c] == nothing {
			awaited |= c.bit()
		}
	}
	share := func(cards uint64) int { return (8*bits.OnesCount64(cards) + hidden/2) / hidden }
	looks := max(last.turning, min(last.spaces, 1))
	for i, outs := range [...]uint64{byEnd[atGround], byEnd[atFaceDown], awaited, byEnd[atGround] | byEnd[atFaceDown] | awaited} {
		s.add(ofOuts, i, looks, share(outs))
	}
	s.add(ofLife, last.spaces+last.turning, share(byEnd[atGround]|awaited))
}

// noteBottoms tells what would move the lowest face-up card of each pile.
func (s *survey) noteBottoms() {
	for rest := s.loose; rest != 0; rest &= rest - 1 {
		switch c := lowest(rest); {
		case s.under[c] != noCard:
		case !s.grounded(c):
			s.add(ofFaceDown, s.shelter(s.pile[c]), int(s.faceDown[s.pile[c]]), int(s.origin[c]), s.length[c])
		case c.bit()&kings == 0:
			s.add(ofBottomCard, s.stage, int(s.origin[c]), s.length[c])
		}
	}
}

// noteBlockers tells what would free each blocked build, and what that would bring.
func (s *survey) noteBlockers() {
	for pile := range uint8(piles) {
		if s.prospect(pile) != blocked {
			continue
		}
		top, blockers := s.top[pile], s.blockers(pile)
		end := int(s.chainOn(top).end)
		s.add(ofBlockedTop, s.shelter(pile), end, bits.OnesCount64(blockers), oneIf(s.under[top-1] == noCard))
		for from, cards := range s.byOrigin {
			if cards&blockers != 0 {
				s.add(ofBlocker, s.stage, from, end)
			}
		}
	}
}
