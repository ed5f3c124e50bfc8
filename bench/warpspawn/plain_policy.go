package warpspawn

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	ws "github.com/oddsmith/oddsmith/sim/warpspawn"
)

var harms [64][256]float64

// harm is the mean of the chance to kill and the expected share of Hits taken.
func harm(hits, dice int) float64 {
	h := harms[hits][dice]
	if h == 0 && dice > 0 {
		ones := distuv.Binomial{N: float64(dice), P: 1.0 / 6}
		for k := range hits {
			h += ones.Survival(float64(k)) / float64(hits) / 2
		}
		h += ones.Survival(float64(hits-1)) / 2
		harms[hits][dice] = h
	}
	return h
}

// A rating is firepower, Close, leadership and bulk, in the policy's points.
type rating [4]int

func when(traits, some ws.Traits, points int) int {
	if traits.Has(some) {
		return points
	}
	return 0
}

func leadership(t ws.Traits) int { return when(t, ws.Command, 30) + when(t, ws.Leader, 80) }

func rateGear(g ws.Gear) rating {
	r := rating{when(g.Traits, ws.Psychic, 20), 8 * max(g.Close, 0), leadership(g.Traits), 7 * g.Shields}
	for _, a := range g.Attacks {
		r[0] += 10 * (a.Dice + 7*a.D6/2 + 3*a.Destroy + a.VsTitans/4)
	}
	return r
}

func systemWorth(g ws.Gear) int {
	r := rateGear(g)
	return r[0] + r[1] + r[2] + 50*g.Shields
}

var ratings = map[*ws.Profile]rating{}

func rate(p *ws.Profile) rating {
	r, known := ratings[p]
	if known {
		return r
	}
	r = rateGear(p.Gear)
	r[3] += 2 * p.Hits
	for i := 0; p.Chart != nil && i < len(r); i++ {
		rolled := 0
		for row := range p.Chart.Open(0).All() {
			rolled += rateGear(p.Chart.Rows[row].Gear)[i]
		}
		for row := range p.Chart.Wings.All() {
			r[i] += rateGear(p.Chart.Rows[row].Gear)[i]
		}
		r[i] += rolled * p.Rolls / p.Chart.Open(0).Len()
	}
	ratings[p] = r
	return r
}

func (r rating) threat() int { return round(10+r[0]+r[2]+r[1]*5/8, 2) }

func power(p *ws.Profile) int {
	r := rate(p)
	return round(1+r[0]+r[1]+r[2]-leadership(p.Traits), 3)
}

func bulk(p *ws.Profile) int { return 1 + rate(p)[3] }

// round keeps so many binary digits of n.
func round(n, digits int) int {
	_, length := math.Frexp(float64(n))
	unit := 1 << max(length-digits, 0)
	return (n + unit/2) / unit * unit
}

// A pace is Move and fliers, in sixteenths.
type pace struct{ move, fliers int }

func (p pace) plus(card *ws.Profile, times int) pace {
	return pace{p.move + 16*times*card.Move, p.fliers + times*when(card.Traits, ws.Flies, 16)}
}

func (p pace) over(enemy pace) int {
	return p.move - enemy.move + 7*min(max(p.fliers-enemy.fliers, -16), 16)
}

func usualPace(deck *ws.Deck) (sum pace) {
	weights := 0
	for i, p := range deck.Profiles {
		sum, weights = sum.plus(&deck.Profiles[i], p.Count*(p.Move+8)), weights+p.Count*(p.Move+8)
	}
	return pace{round(sum.move/weights, 3), round(sum.fliers/weights, 2)}
}

// A mind is what the policy thinks of its cards before a game.
type mind struct {
	play, keep  map[*ws.Profile]int
	power, bulk []int
	enemy       pace
	spread      int
}

func newMind(deck, enemy *ws.Deck) mind {
	own := usualPace(deck)
	m := mind{play: map[*ws.Profile]int{}, keep: map[*ws.Profile]int{}, enemy: usualPace(enemy)}
	m.spread = max(3*(own.move+m.enemy.move)/4, 16)
	lead := pace{3 * own.move, 3 * own.fliers}.over(pace{3 * m.enemy.move, 3 * m.enemy.fliers})
	doubt := max(3*m.spread-max(lead, -lead), m.spread/2)
	mean := func(of func(*ws.Profile) int, digits int) int {
		total, cards := 0, 0
		for i, p := range deck.Profiles {
			total, cards = total+p.Count*of(&deck.Profiles[i]), cards+p.Count
		}
		return round(total/cards, digits)
	}
	for i := range deck.Profiles {
		p := &deck.Profiles[i]
		own := pace{}.plus(p, 1)
		m.power, m.bulk = append(m.power, power(p)), append(m.bulk, bulk(p))
		m.play[p] = 128*(power(p)+leadership(p.Traits))/mean(power, 2) + 128*bulk(p)/mean(bulk, 2) + when(p.Traits, ws.Carry, 100)
		m.keep[p] = m.play[p] + 32*(own.move+2*own.fliers)*doubt/(m.spread*m.spread) + when(p.Traits, ws.Inserts, 160)
		if p.Traits.Has(ws.Inserts) {
			m.play[p] = 1
		}
	}
	average := mean(func(p *ws.Profile) int { return m.keep[p] }, 5)
	for p := range m.keep {
		m.keep[p] -= average
	}
	return m
}

func (m mind) worst(hand []*ws.Profile, most int) []*ws.Profile {
	poor := slices.DeleteFunc(slices.Clone(hand), func(p *ws.Profile) bool { return m.keep[p] >= 0 })
	slices.SortFunc(poor, func(a, b *ws.Profile) int { return cmp.Or(m.keep[a]-m.keep[b], a.Index-b.Index) })
	return poor[:min(most, len(poor))]
}

func (m mind) best(cards []*ws.Profile, most int) []*ws.Profile {
	cards = slices.Clone(cards)
	slices.SortFunc(cards, func(a, b *ws.Profile) int { return cmp.Or(m.play[b]-m.play[a], b.Index-a.Index) })
	return cards[:min(most, len(cards))]
}

// lineUp tries every way to fill the line.
func (m mind) lineUp(s, enemy *side) (best []*ws.Profile) {
	count := min(3-len(s.line), len(s.hand))
	if count <= 0 {
		return nil
	}
	gaps := max(3-len(enemy.line), 0)
	against := pace{gaps * m.enemy.move, gaps * m.enemy.fliers}
	for _, u := range enemy.line {
		against = against.plus(u.Profile, 1)
	}
	against.move = against.move * 3 / (gaps + len(enemy.line))
	most := -1
	for _, places := range combin.Combinations(len(s.hand), count) {
		var cards []*ws.Profile
		strength := m.strength(s, places, against)
		for _, place := range places {
			cards, strength = append(cards, s.hand[place]), strength+s.hand[place].Index
		}
		if strength > most {
			best, most = cards, strength
		}
	}
	return best
}

// strength is power times bulk, more so as the line is likely to win the Maneuver phase.
func (m mind) strength(s *side, places []int, against pace) int {
	var p, b, seats, riders, left, riderPower, riderBulk int
	var traits ws.Traits
	var own pace
	for _, u := range s.line {
		p, b, own = p+m.power[u.Index], b+m.bulk[u.Index]-2*(u.Hits-u.hits), own.plus(u.Profile, 1)
		traits |= u.gear.Traits
	}
	for place, card := range s.hand {
		chosen, inserts := slices.Contains(places, place), card.Traits.Has(ws.Inserts)
		if chosen || inserts {
			p, b, traits = p+m.power[card.Index], b+m.bulk[card.Index], traits|card.Traits
		}
		if chosen {
			own = own.plus(card, 1)
		}
		if chosen && !inserts && card.Traits.Has(ws.Carry) {
			seats++
		}
		if !inserts && card.Traits.Has(ws.Infantry) {
			if riders, riderPower, riderBulk = riders+1, riderPower+m.power[card.Index], riderBulk+m.bulk[card.Index]; !chosen {
				left++
			}
		}
	}
	if carried := min(seats, left); carried > 0 {
		p, b = p+carried*(riderPower/riders), b+carried*(riderBulk/riders)
	}
	return (p + leadership(traits)) * b * (2*m.spread + min(max(own.over(against), -m.spread), m.spread))
}
