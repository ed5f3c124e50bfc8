package wasp

import (
	"math/big"
	"math/bits"
	"strings"

	"gonum.org/v1/gonum/mathext/prng"

	"github.com/oddsmith/oddsmith/internal/input"
)

// A DealNumber is a game number of PySolFC 3.6: 1 to 10^20, or ms1 to ms8589934591.
type DealNumber struct {
	hi, lo uint64
	ms     bool
}

// firstTwisterDeal is where PySolFC changes from Microsoft's generator to MT19937.
const firstTwisterDeal = 32000

// ParseDeals reads a game number, or a range such as "1..100" or "ms1..ms100",
// of at most limit numbers.
func ParseDeals(text string, limit int) ([]DealNumber, error) {
	from, to, ranged := strings.Cut(input.Plain(text), "..")
	if !ranged {
		to = from
	}
	first, ms, err := parseDealNumber(from, false)
	if err != nil {
		return nil, err
	}
	last, lastMS, err := parseDealNumber(to, ms)
	if err != nil {
		return nil, err
	}
	span := last.Sub(last, first)
	switch {
	case ms != lastMS:
		return nil, input.Errorf("the range %s mixes plain and ms numbers", input.Quote(text))
	case span.Sign() < 0:
		return nil, input.Errorf("the range %s runs backwards", input.Quote(text))
	case span.Cmp(big.NewInt(int64(limit))) >= 0:
		return nil, input.Errorf("the range %s is past the limit of %d deals", input.Quote(text), limit)
	}
	hi, lo := new(big.Int).QuoRem(first, new(big.Int).Lsh(big.NewInt(1), 64), new(big.Int))
	numbers := make([]DealNumber, span.Int64()+1)
	for i := range numbers {
		sum, carry := bits.Add64(lo.Uint64(), uint64(i), 0)
		numbers[i] = DealNumber{hi.Uint64() + carry, sum, ms}
	}
	return numbers, nil
}

func parseDealNumber(text string, inMSRange bool) (n *big.Int, ms bool, err error) {
	digits, ms := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "ms")
	ms = ms || inMSRange
	most := new(big.Int).Exp(big.NewInt(10), big.NewInt(20), nil)
	if ms {
		most.SetUint64(1<<33 - 1)
	}
	if len(digits) <= 40 && strings.Trim(digits, "0123456789") == "" {
		if n, ok := new(big.Int).SetString(digits, 10); ok && n.Sign() > 0 && n.Cmp(most) <= 0 {
			return n, ms, nil
		}
	}
	return nil, false, input.Errorf("expected a PySolFC game number from 1 to 10^20, or ms1 to ms8589934591, not %s", input.Quote(text))
}

func (n DealNumber) String() string {
	number := new(big.Int).SetUint64(n.hi)
	number.Lsh(number, 64).Add(number, new(big.Int).SetUint64(n.lo))
	if n.ms {
		return "ms" + number.String()
	}
	return number.String()
}

// MarshalText writes the number as text, since it may be too large for a JSON reader.
func (n DealNumber) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// Numbered returns the layout that PySolFC deals for a game number.
func (r Rules) Numbered(n DealNumber) Board {
	var cards [maxCards]Card
	deck := r.newDeck(cards[:0])
	if !n.ms && (n.hi > 0 || n.lo >= firstTwisterDeal) {
		shuffleByTwister(deck, n)
		return r.layOut(deck)
	}
	if r.Decks == 1 {
		for i := range deck {
			deck[i] = newCard(i%suits, i/suits+ace)
		}
	}
	shuffleByMicrosoft(deck, n.lo)
	return r.layOut(deck)
}

func shuffleByMicrosoft(deck []Card, n uint64) {
	x := n % (1 << 32)
	for i := len(deck) - 1; i > 0; i-- {
		x = (214013*x + 2531011) % (1 << 33)
		draw := x >> 16 & 0x7fff
		if n >= 1<<32 {
			draw = x>>16&0xffff + 1
		} else if n >= 1<<31 {
			draw += 0x8000
		}
		j := draw % uint64(i+1)
		deck[i], deck[j] = deck[j], deck[i]
	}
}

// shuffleByTwister draws as Python's random.random does.
func shuffleByTwister(deck []Card, n DealNumber) {
	words := []uint32{uint32(n.lo), uint32(n.lo >> 32), uint32(n.hi)}
	for words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	twister := prng.NewMT19937()
	twister.SeedFromKeys(words)
	for i := len(deck) - 1; i > 0; i-- {
		a, b := uint64(twister.Uint32()), uint64(twister.Uint32())
		j := int(float64(a>>5<<26|b>>6) / (1 << 53) * float64(i+1))
		deck[i], deck[j] = deck[j], deck[i]
	}
}
