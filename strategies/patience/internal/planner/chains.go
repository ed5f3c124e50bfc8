package planner

import "math/bits"

// A chain is the builds that follow from one uncovered card, if a card could move
// within its own pile: the card below it in rank moves onto it, which uncovers
// another, and so on.
type chain struct {
	cards uint64 // that move
	last  card   // the last of those, or the hidden card that the chain waits for
	end   end
}

// An end is what stops a chain.
type end int

const (
	atAce end = iota
	atGround
	atFaceDown
	atHiddenBuild // the next card to move is hidden
	ends
)

// chainOn follows the chain that starts when c is uncovered.
func (v *view) chainOn(c card) chain { return v.follow(chain{}, c) }

// chainFrom follows the chain that starts when c moves.
func (v *view) chainFrom(c card) chain { return v.follow(chain{cards: c.bit(), last: c}, v.under[c]) }

func (v *view) follow(ch chain, uncovered card) chain {
	for ; uncovered != noCard; uncovered = v.under[ch.last&63] {
		if uncovered.isAce() {
			return chain{cards: ch.cards, end: atAce}
		}
		if ch.last = uncovered - 1; v.hidden&ch.last.bit() != 0 {
			ch.end = atHiddenBuild
			return ch
		}
		ch.cards |= ch.last.bit()
	}
	if ch.end = atGround; v.faceDown[v.pile[ch.last&63]] > 0 {
		ch.end = atFaceDown
	}
	return ch
}

// length grades a chain, since each build in it may be blocked.
func (ch chain) length() int {
	n := bits.OnesCount64(ch.cards)
	return min(n, 2) + oneIf(n > 3)
}

const lengths = 4

// A prospect is what a pile's top offers.
type prospect int

const (
	deadEnd prospect = iota // an Ace
	waiting                 // for a hidden card
	blocked                 // the card that belongs on it is lower in the same pile
	ready                   // for a build
	vacant
	unseen
	prospects
)

func (v *view) prospect(pile uint8) prospect {
	switch top := v.top[pile]; {
	case v.pending(pile):
		return unseen
	case top == noCard:
		return vacant
	case top.isAce():
		return deadEnd
	case v.hidden&(top-1).bit() != 0:
		return waiting
	case v.pile[(top-1)&63] == pile:
		return blocked
	}
	return ready
}

// blockers returns the loose cards above the one that a blocked pile's top wants.
// Moving any of them frees the build.
func (v *view) blockers(pile uint8) (cards uint64) {
	for c := v.top[pile]; c != v.top[pile]-1; c = v.under[c&63] {
		cards |= c.bit()
	}
	return cards & v.loose
}

// A standing counts the piles that have nothing face up.
type standing struct {
	spaces, turning int
	space           uint8 // the first empty pile
}

func (v *view) standing() (s standing) {
	for pile := uint8(piles); pile > 0; {
		if pile--; v.empty(pile) {
			s.spaces, s.space = s.spaces+1, pile
		} else if v.top[pile] == noCard {
			s.turning++
		}
	}
	return s
}

// buildAll makes builds until there are none. What they uncover stays pending.
func (v *view) buildAll() standing {
	for built := true; built; {
		built = false
		for pile := range uint8(piles) {
			if c, ok := v.build(pile); ok {
				v.shift(c, pile)
				built = true
			}
		}
	}
	return v.standing()
}

// plenty is so many empty piles that more make no difference.
const plenty = 4

// holdFree moves cards to an empty pile for as long as the builds that follow give a pile back.
func (v *view) holdFree(now standing, holdable uint64) standing {
	for again := true; again && now.spaces > 0; {
		again = false
		for rest := v.mayPayBack() & holdable; rest != 0 && now.spaces < plenty; rest &= rest - 1 {
			if c := lowest(rest); v.loose&c.bit() != 0 && !v.grounded(c) {
				tried := *v
				tried.shift(c, now.space)
				if after := tried.buildAll(); after.spaces >= now.spaces {
					*v, now, again = tried, after, true
				}
			}
		}
	}
	return now
}

// mayPayBack leaves out the cards whose chains are seen to empty no pile, unless
// moving them frees a blocked build.
func (v *view) mayPayBack() uint64 {
	cards := v.loose
	leaveOut := func(ch chain) {
		if ch.end != atGround {
			cards &^= ch.cards
		}
	}
	for rest := v.hidden; rest != 0; rest &= rest - 1 {
		leaveOut(v.chainOn(lowest(rest)))
	}
	for rest := v.loose & kings; rest != 0; rest &= rest - 1 {
		leaveOut(v.chainFrom(lowest(rest)))
	}
	for pile := range uint8(piles) {
		if v.prospect(pile) == blocked {
			cards |= v.blockers(pile) | (v.top[pile] - 1).bit()
		}
	}
	return cards
}
