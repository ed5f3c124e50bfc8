package dice

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/oddsmith/oddsmith/internal/input"
)

const (
	// DefaultDepth is how many extra rolls an exploding die may make under [Parse].
	DefaultDepth = 9
	// MaxDepth is the most that [ParseDepth] allows.
	MaxDepth = 100
)

// The limits on an expression.
const (
	maxLength  = 1000 // characters
	maxNesting = 50
	maxDice    = 10_000 // in one pool
	maxChosen  = 1000   // in a pool that keeps only some
	maxResults = 1_000_000
	maxValue   = 1_000_000_000
	maxWork    = 2_000_000_000 // a few seconds
)

// Parse reads an expression. Its error names the column of the fault. It refuses
// an expression whose distribution would take more than a few seconds.
func Parse(text string) (Expr, error) { return ParseDepth(text, DefaultDepth) }

// ParseDepth is like [Parse], with at most depth extra rolls for an exploding die.
func ParseDepth(text string, depth int) (Expr, error) {
	if depth < 0 || depth > MaxDepth {
		return Expr{}, input.Errorf("expected an explosion depth from 0 to %d, not %d", MaxDepth, depth)
	}
	if utf8.RuneCountInString(text) > maxLength {
		return Expr{}, input.Place{Column: maxLength + 1}.Errorf("the expression is longer than the limit of %d characters", maxLength)
	}
	text = input.Plain(text)
	p := parser{text: []rune(text), depth: depth}
	root := p.sum(0)
	if p.skipSpace(); p.at < len(p.text) {
		p.expected("+, - or *")
	}
	if p.err != nil {
		return Expr{}, p.err
	}
	return Expr{strings.Join(strings.Fields(text), " "), depth, root}, nil
}

// A parser descends the grammar. After its first fault it accepts nothing more,
// so the descent unwinds by itself.
type parser struct {
	text  []rune
	at    int
	depth int
	err   error
}

func (p *parser) sum(nesting int) *node {
	n := p.product(nesting)
	for {
		switch at := p.skipSpace(); {
		case p.accept("+"):
			n = p.join(at, '+', n, p.product(nesting))
		case p.accept("-"):
			n = p.join(at, '+', n, p.join(at, '*', p.product(nesting), number(-1)))
		default:
			return n
		}
	}
}

func (p *parser) product(nesting int) *node {
	n := p.factor(nesting)
	for at := p.skipSpace(); p.accept("*", "×"); at = p.skipSpace() {
		n = p.join(at, '*', n, p.factor(nesting))
	}
	return n
}

func (p *parser) factor(nesting int) *node {
	at := p.skipSpace()
	switch {
	case p.accept("+"):
		return p.factor(nesting)
	case p.accept("-"):
		return p.join(at, '*', p.factor(nesting), number(-1))
	case p.accept("("):
		if nesting == maxNesting {
			p.fail(at, "brackets are nested past the limit of %d", maxNesting)
		}
		n := p.sum(nesting + 1)
		if !p.accept(")") {
			p.expected(fmt.Sprintf(`")" to close the bracket at column %d`, at+1))
		}
		return n
	}
	count, counted := p.digits()
	if !p.accept("d") {
		if !counted {
			p.expected(`a number, dice such as 2d6, or "("`)
		}
		return number(count)
	}
	if !counted {
		count = 1
	}
	if count > maxDice {
		p.fail(at, "%d dice are past the limit of %d", count, maxDice)
	}
	dice := p.pool(count)
	if p.err != nil {
		return number(0)
	}
	return p.limit(at, &node{pool: dice, span: dice.results(), work: dice.work()})
}

func number(x int) *node { return &node{span: span{x, x}} }

// join applies an operator, whose result must stay within the limits.
func (p *parser) join(at int, op byte, left, right *node) *node {
	a, b, c, d := int64(left.lo), int64(left.hi), int64(right.lo), int64(right.hi)
	lo, hi, work := a+c, b+d, int64(left.size())*right.stepsToAdd()
	if op == '*' {
		lo, hi = min(a*c, a*d, b*c, b*d), max(a*c, a*d, b*c, b*d)
		work = int64(left.size()) * int64(right.size())
	}
	if lo < -maxValue || hi > maxValue {
		p.fail(at, "a result could be past the limit of ±%d", maxValue)
		return number(0)
	}
	work += left.work + right.work + passSteps*(hi-lo)
	return p.limit(at, &node{op: op, left: left, right: right, span: span{int(lo), int(hi)}, work: work})
}

// stepsToAdd is the work, for each entry of another distribution, of adding n to it.
func (n *node) stepsToAdd() int64 {
	if n.pool != nil && n.pool.count == 1 {
		return n.pool.stepsToAdd()
	}
	return int64(n.size())
}

func (p *parser) limit(at int, n *node) *node {
	switch {
	case n.size() > maxResults:
		p.fail(at, "the results would range over more than the limit of %d values", maxResults)
	case n.work > maxWork:
		p.fail(at, "the exact answer would take more than the limit of %d steps; use fewer or smaller dice", maxWork)
	default:
		return n
	}
	return number(0)
}

// digits reads a whole number, if one comes next.
func (p *parser) digits() (n int, found bool) {
	start := p.skipSpace()
	for ; p.err == nil && p.at < len(p.text) && '0' <= p.text[p.at] && p.text[p.at] <= '9'; p.at++ {
		longer := int64(n)*10 + int64(p.text[p.at]-'0')
		if longer > maxValue {
			p.fail(start, "the number is past the limit of %d", maxValue)
			return 0, true
		}
		n, found = int(longer), true
	}
	return n, found
}

// accept consumes the first of the words that comes next, in either letter case.
func (p *parser) accept(words ...string) bool {
	p.skipSpace()
	for _, word := range words {
		end := p.at + utf8.RuneCountInString(word)
		if p.err == nil && end <= len(p.text) && strings.EqualFold(string(p.text[p.at:end]), word) {
			p.at = end
			return true
		}
	}
	return false
}

// skipSpace returns where the next token starts.
func (p *parser) skipSpace() int {
	for p.at < len(p.text) && unicode.IsSpace(p.text[p.at]) {
		p.at++
	}
	return p.at
}

func (p *parser) expected(what string) {
	if at := p.skipSpace(); at < len(p.text) {
		p.fail(at, "expected %s, not %s", what, input.Quote(string(p.text[at])))
	} else {
		p.fail(at, "expected %s, but the expression ends", what)
	}
}

func (p *parser) fail(at int, format string, args ...any) {
	if p.err == nil {
		p.err = input.Place{Column: at + 1}.Errorf(format, args...)
	}
}
