// Package warpspawn holds a plain model of Warpspawn under the default rulings
// and the greedy policy: shuffled decks, a list for everything, and each die
// rolled on its own. It checks the fast engine, and is the baseline for its speed.
// The two share only the reading of rosters and tables.
package warpspawn

import (
	"cmp"
	"math/rand/v2"
	"slices"

	ws "github.com/oddsmith/oddsmith/sim/warpspawn"
)

// A unit is a card on the table.
type unit struct {
	*ws.Profile
	hits, shield int
	threat       int
	gear         ws.Gear // with its systems and this turn's power
	lasting      ws.Gear // without the power
	rolled       bool    // on its tables
}

func (u *unit) fit(systems []ws.System) {
	for _, s := range systems {
		u.gear.Attacks = slices.Concat(u.gear.Attacks, s.Attacks)
		u.gear.Shields += s.Shields
		u.gear.Traits |= s.Traits
		if s.Close != ws.None {
			u.gear.Close = max(u.gear.Close, 0) + s.Close
		}
	}
}

func (u *unit) has(traits ws.Traits) bool { return u.gear.Traits.Has(traits) }

func (u *unit) sheltered() bool {
	attacks := u.gear.Attacks
	return len(attacks) > 0 && !slices.ContainsFunc(attacks, func(a *ws.Attack) bool { return !a.Barrage })
}

type side struct {
	army                ws.Army
	mind                mind
	deck, hand, discard []*ws.Profile
	line                []*unit
	wipeouts            int
}

type game struct {
	*rand.Rand
	sides  [2]*side
	charts map[string]*ws.Chart
}

// A Model plays games between two armies.
type Model struct {
	armies [2]ws.Army
	decks  [2]*ws.Deck
	minds  [2]mind
	charts map[string]*ws.Chart
}

// NewModel reads the armies, and works out once what the policy thinks of their units.
func NewModel(a, b ws.Army) (*Model, error) {
	m := &Model{armies: [2]ws.Army{a, b}, charts: map[string]*ws.Chart{}}
	rules, err := ws.NewRules(nil)
	if err != nil {
		return nil, err
	}
	for i, army := range m.armies {
		if m.decks[i], err = rules.Deck(army); err != nil {
			return nil, err
		}
		for _, chart := range m.decks[i].Charts() {
			m.charts[chart.Code] = chart
		}
	}
	m.minds = [2]mind{newMind(m.decks[0], m.decks[1]), newMind(m.decks[1], m.decks[0])}
	return m, nil
}

// Play returns a game's outcome and its length.
func (m *Model) Play(r *rand.Rand) (ws.Outcome, int) {
	g := game{Rand: r, charts: m.charts}
	for i, deck := range m.decks {
		g.sides[i] = &side{army: m.armies[i], mind: m.minds[i]}
		for j := range deck.Profiles {
			g.sides[i].discard = append(g.sides[i].discard, slices.Repeat([]*ws.Profile{&deck.Profiles[j]}, deck.Profiles[j].Count)...)
		}
	}
	for turn := 1; turn <= ws.MaxTurns; turn++ {
		if g.turn(); g.sides[0].wipeouts == 5 {
			return ws.AWins, turn
		} else if g.sides[1].wipeouts == 5 {
			return ws.BWins, turn
		}
	}
	return ws.Draw, ws.MaxTurns
}

func (g game) d6(count int) (sum int) {
	for range count {
		sum += 1 + g.IntN(6)
	}
	return sum
}

func (g game) draw(s *side, count int) {
	for range count {
		if len(s.deck) == 0 {
			s.deck, s.discard = s.discard, nil
			g.Shuffle(len(s.deck), func(i, j int) { s.deck[i], s.deck[j] = s.deck[j], s.deck[i] })
		}
		if len(s.deck) > 0 {
			s.hand, s.deck = append(s.hand, s.deck[0]), s.deck[1:]
		}
	}
}

func (s *side) remove(card *ws.Profile) {
	at := slices.Index(s.hand, card)
	s.hand = slices.Delete(s.hand, at, at+1)
}

func (s *side) deploy(cards []*ws.Profile) {
	for _, card := range cards {
		s.remove(card)
		s.line = append(s.line, &unit{Profile: card, hits: card.Hits, threat: rate(card).threat(), gear: card.Gear})
	}
}

func (s *side) count(traits ws.Traits) (n int) {
	for _, u := range s.line {
		if u.has(traits) {
			n++
		}
	}
	return n
}

func (g game) turn() {
	a, b := g.sides[0], g.sides[1]
	for _, s := range g.sides {
		g.draw(s, 6-len(s.hand))
		old := s.mind.worst(s.hand, 2+min(s.count(ws.Command), 1))
		for _, card := range old {
			s.remove(card)
		}
		s.discard = append(s.discard, old...)
		g.draw(s, len(old))
	}
	forA, forB := a.mind.lineUp(a, b), b.mind.lineUp(b, a)
	a.deploy(forA)
	b.deploy(forB)
	if lead := g.move(a, b) - g.move(b, a); lead > 0 {
		a.deploy(a.mind.best(a.hand, 1))
	} else if lead < 0 {
		b.deploy(b.mind.best(b.hand, 1))
	}
	for _, s := range g.sides {
		g.insert(s)
		g.prepare(s)
	}
	g.ranged()
	for len(a.line) > 0 && len(b.line) > 0 && g.volley(g.closeShots(a), g.closeShots(b)) {
	}
	for i, s := range g.sides {
		for _, u := range s.line {
			if u.has(ws.Regenerates) {
				u.hits = min(u.hits+1, u.Hits)
			}
			u.shield, u.gear = 0, u.lasting
		}
		if len(s.line) > 0 && len(g.sides[1-i].line) == 0 {
			s.wipeouts++
		}
	}
}

func (g game) move(s, enemy *side) (total int) {
	var moves []int
	for _, u := range s.line {
		moves = append(moves, u.Move)
	}
	slices.Sort(moves)
	for _, move := range moves[max(len(moves)-3, 0):] {
		total += move
	}
	if s.count(ws.Flies) > enemy.count(ws.Flies) {
		total += g.d6(2)
	}
	return total
}

// insert deploys all that may come, as each arrival rolls on its tables and offers its seat.
func (g game) insert(s *side) {
	for seats := 0; ; {
		for _, u := range s.line {
			if u.rolled {
				continue
			}
			if u.rolled = true; u.Chart != nil {
				u.fit(g.roll(u.Chart, u.Rolls))
			}
			if u.has(ws.Chaos) && u.has(ws.Infantry) {
				u.fit(g.roll(g.charts["GIFT"], 1))
			}
			if u.has(ws.Carry) {
				seats++
			}
		}
		var free, infantry []*ws.Profile
		for _, card := range s.hand {
			if card.Traits.Has(ws.Inserts) {
				free = append(free, card)
			} else if card.Traits.Has(ws.Infantry) {
				infantry = append(infantry, card)
			}
		}
		riders := s.mind.best(infantry, seats)
		if seats -= len(riders); len(free)+len(riders) == 0 {
			return
		}
		s.deploy(append(free, riders...))
	}
}

// roll takes every row that is not a wing as equally likely, as in the built-in tables.
func (g game) roll(chart *ws.Chart, rolls int) (systems []ws.System) {
	var has ws.Systems
	for has.Len() < rolls {
		row := g.IntN(len(chart.Rows) - chart.Wings.Len())
		if chart.Rows[row].Name == "Pick one" {
			row = slices.MaxFunc(slices.Collect(chart.Open(has).All()), func(a, b int) int {
				return cmp.Compare(systemWorth(chart.Rows[a].Gear), systemWorth(chart.Rows[b].Gear))
			})
		}
		has |= chart.Open(has) & (1 << row)
	}
	for row := range (has | chart.Wings).All() {
		systems = append(systems, chart.Rows[row])
	}
	return systems
}

// prepare rolls powers and shields. The policy aims in the order of the line.
func (g game) prepare(s *side) {
	slices.SortStableFunc(s.line, func(a, b *unit) int { return cmp.Or(b.Hits-a.Hits, a.Index-b.Index) })
	for _, u := range s.line {
		if u.lasting = u.gear; u.has(ws.Psychic) {
			u.fit(g.roll(g.charts["PSY"], 1))
		}
		u.shield = g.d6(u.gear.Shields)
	}
}
