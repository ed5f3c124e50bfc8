// Package dice reads dice expressions such as 4d6kh3 or D3+3, rolls them, and
// works out their exact distributions.
//
// The notation, in either letter case:
//
//	3d6, D6, d%   the sum of some dice
//	+ - * ( )     arithmetic
//	2d4ro<=3      re-roll once each roll that matches
//	10d10!        explode: a die that shows its top face rolls again and adds
//	4d6kh3, kl    keep the highest or lowest dice; dh and dl drop them
//	12d6>=5       count the dice that match; also >, <=, < and =
//
// Modifiers act in that order. A die that explodes remains one die.
package dice

import (
	"math"
	"strconv"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/rng"
)

// An Expr is a dice expression within the limits. The zero Expr is the number 0.
// It never changes, so goroutines may share it.
type Expr struct {
	text  string
	depth int
	root  *node
}

// A node is a number, a pool of dice, or an operator with its operands.
type node struct {
	op          byte // '+' or '*'; 0 for a number or a pool
	left, right *node
	pool        *pool
	span              // every result lies in it
	work        int64 // about how many steps its distribution takes
}

// A span is the whole numbers from lo to hi inclusive.
type span struct{ lo, hi int }

func (s span) has(x int) bool { return s.lo <= x && x <= s.hi }
func (s span) size() int      { return max(0, s.hi-s.lo+1) }

// String returns the expression as it was written.
func (e Expr) String() string {
	if e.root == nil {
		return "0"
	}
	return e.text
}

const depthMark = " depth "

// MarshalText writes the expression, with its explosion depth if that is not the default.
func (e Expr) MarshalText() ([]byte, error) {
	if e.Explodes() && e.depth != DefaultDepth {
		return []byte(e.text + depthMark + strconv.Itoa(e.depth)), nil
	}
	return []byte(e.String()), nil
}

// UnmarshalText reads what [Expr.MarshalText] writes.
func (e *Expr) UnmarshalText(data []byte) (err error) {
	text, number, marked := strings.Cut(string(data), depthMark)
	depth := DefaultDepth
	if marked {
		if depth, err = input.Whole(number, 0, MaxDepth); err != nil {
			return err
		}
	}
	*e, err = ParseDepth(text, depth)
	return err
}

// Min is the least possible result.
func (e Expr) Min() int { return e.tree().lo }

// Max is the greatest possible result.
func (e Expr) Max() int { return e.tree().hi }

// Explodes reports whether any of the dice explode.
func (e Expr) Explodes() bool { return strings.Contains(e.text, "!") }

// CutShort is the probability that the explosion depth leaves out: the chance
// that some die would roll again if it were allowed to. Such a die keeps the
// total it has, so the distribution still sums to 1.
func (e Expr) CutShort() float64 { return math.Abs(math.Expm1(e.tree().logUncut())) }

func (n *node) logUncut() float64 {
	switch {
	case n.op != 0:
		return n.left.logUncut() + n.right.logUncut()
	case n.pool != nil && n.pool.explodes:
		p := n.pool
		return float64(p.count) * math.Log1p(-math.Pow(p.faceChance(p.sides), float64(p.depth+1)))
	}
	return 0
}

// Roll rolls the expression once. It allocates nothing, and one that has only
// one possible result draws nothing from s.
func (e Expr) Roll(s *rng.Stream) int { return e.tree().roll(s) }

func (n *node) roll(s *rng.Stream) int {
	switch {
	case n.lo == n.hi:
		return n.lo
	case n.pool != nil:
		return n.pool.roll(s)
	case n.op == '+':
		return n.left.roll(s) + n.right.roll(s)
	}
	return n.left.roll(s) * n.right.roll(s)
}

// Distribution works out the probability of every result.
func (e Expr) Distribution() Distribution { return e.tree().distribution() }

func (n *node) distribution() Distribution {
	switch {
	case n.lo == n.hi:
		return certain(n.lo)
	case n.pool != nil:
		return n.pool.distribution()
	case n.op == '+':
		return n.left.distribution().plus(n.right.distribution())
	}
	return n.left.distribution().times(n.right.distribution())
}

var zero node

func (e Expr) tree() *node {
	if e.root == nil {
		return &zero
	}
	return e.root
}
