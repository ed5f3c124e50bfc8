package destiny

// A Spender makes a side's choices about its dice.
type Spender interface {
	// Bid returns the points to spend in a turn of bidding. 0 passes.
	Bid(Bidding) int
	// Raise returns how many of the dice are to succeed. Those that fall short
	// by least are raised until that many do.
	Raise(Strike) int
	// Resolve reports whether to spend on Heroic Resolve.
	Resolve(Threat) bool
}

// A Standing is what the two models concerned in a choice have left, by side.
type Standing struct{ Wounds, Points [2]int }

// A Bidding is a fight or a Surge wager, as the two sides spend on it in turns.
type Bidding struct {
	Standing
	// Lead is A's highest die less B's, or the difference in their wagers.
	Lead int
	// Gap is how far each Hero's best die lies below an ally's. That many points
	// buy nothing, since only the Hero's own dice can move.
	Gap [2]int
	// Level is the side that wins if they end level; with Neither, it is 50/50.
	Level  Side
	Turn   Side
	Passes int // in a row
}

// NewBidding starts the bidding for a fight, from the highest die of each Hero
// and of its allies (0 for none).
func NewBidding(standing Standing, hero, allies, fight [2]int, priority Side) Bidding {
	a, b := max(hero[A], allies[A]), max(hero[B], allies[B])
	return Bidding{
		Standing: standing,
		Lead:     a - b,
		Gap:      [2]int{a - hero[A], b - hero[B]},
		Level:    ahead(fight[A]-fight[B], Neither),
		Turn:     priority,
	}
}

// Bid spends points, or with 0 passes, for the side whose turn it is.
func (b *Bidding) Bid(points int) error {
	side := b.Turn
	switch {
	case b.Over():
		return ErrWrongPhase
	case points < 0 || points > b.Points[side]:
		return ErrNoPoints
	case points == 0:
		b.Passes++
	default:
		closed := min(points, b.Gap[side])
		b.Points[side] -= points
		b.Gap[side] -= closed
		b.Lead += side.sign() * (points - closed)
		b.Passes = 0
	}
	b.Turn = side.Other()
	return nil
}

// Over reports whether both sides have passed in a row.
func (b *Bidding) Over() bool { return b.Passes == 2 }

// Leader is the side that wins if the bidding ends now.
func (b *Bidding) Leader() Side { return ahead(b.Lead, b.Level) }

// ToLead is the fewest points that would make the side whose turn it is the leader.
func (b *Bidding) ToLead() int {
	if b.Leader() == b.Turn {
		return 0
	}
	points := b.Gap[b.Turn] - b.Turn.sign()*b.Lead
	if b.Level != b.Turn {
		points++
	}
	return points
}

func (s Side) sign() int { return 1 - 2*int(s) }

// Shortfalls counts the dice of a roll by how far they fall short of succeeding.
// Those at 0 succeed as they are.
type Shortfalls [6]uint8

// Add counts a die that shows face and needs need.
func (s *Shortfalls) Add(face, need int) { s[max(0, need-face)]++ }

// Cheapest returns the n dice that fall short by least, and the points that
// would make them all succeed.
func (s Shortfalls) Cheapest(n int) (dice Shortfalls, cost int) {
	for short, count := range s {
		taken := min(n, int(count))
		dice[short], n, cost = uint8(taken), n-taken, cost+taken*short
	}
	return dice, cost
}

// A Stage is one of the rolls on the way to a wound.
type Stage int

const (
	ToHit      Stage = iota // a missile's roll to hit
	FirstOfTwo              // the first roll of a wound that takes two
	ToWound                 // the roll that wounds
)

// A Strike is a model's dice for one stage, rolled and not yet raised.
type Strike struct {
	Standing
	Side  Side // the striker's
	Stage Stage
	Need  Need // to wound
	Dice  Shortfalls
}

// ResolveNeed is the least roll with which Heroic Resolve ignores a wound.
const ResolveNeed = 4

// A Threat is some wounds that a Hero is about to take.
type Threat struct {
	Standing
	Side   Side // the Hero's
	Coming int
	// Short is 0 if the choice is whether to try Resolve. Otherwise the die has
	// fallen short by this much, and the choice is whether to raise it.
	Short int
}
