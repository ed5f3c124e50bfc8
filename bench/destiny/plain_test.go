package destiny

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oddsmith/oddsmith/sim/destiny"
	"github.com/oddsmith/oddsmith/sim/ruling"
	"github.com/oddsmith/oddsmith/strategies/spending"
)

func plain(h, enemy destiny.Hero, chart destiny.Chart) Hero {
	need := chart.Need(h.Strength, enemy.Defence)
	p := Hero{Attacks: h.Attacks, Allies: h.Allies, Fight: h.Fight, Wounds: h.Wounds, Destiny: h.Destiny}
	for _, roll := range []int{need.First(), need.Second()} {
		if roll > 0 {
			p.Need = append(p.Need, roll)
		}
	}
	return p
}

func hero(t testing.TB, text string) destiny.Hero {
	h, err := destiny.ParseHero(text)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestFightsMatchThePlainModel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func() destiny.Hero {
		return destiny.Hero{Profile: destiny.Profile{Attacks: 1 + r.IntN(3), Fight: r.IntN(2), Destiny: r.IntN(7)}, Allies: r.IntN(2) * r.IntN(4)}
	}
	for range 80 {
		q := spending.Fight{A: random(), B: random(), Priority: destiny.Side(r.IntN(2)), PointValue: []float64{0, 0.1, 0.25, 0.37, 0.5, 1.2}[r.IntN(6)]}
		got, err := q.Solve(t.Context())
		want := Fight([2]Hero{plain(q.A, q.B, nil), plain(q.B, q.A, nil)}, int(q.Priority), q.PointValue)
		if err != nil || math.Abs(got.Value-want) > 1e-12 {
			t.Errorf("%+v has the value %v (%v), want %v", q, got.Value, err, want)
		}
	}
}

func TestDuelsMatchThePlainModel(t *testing.T) {
	// Easy rolls keep the plain model's rounds few.
	easy, err := destiny.ParseChart("easy", []byte("chart: [{difference: 0, need: 3/4+}, {difference: 1, need: 4/2+}]"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		a, b, boost string
		chart       destiny.Chart
	}{
		{"attacks=2,fight=5,destiny=3,strength=4,defence=6,wounds=2", "attacks=3,fight=4,destiny=2,strength=4,defence=5,wounds=2", "no", nil},
		{"attacks=2,fight=4,destiny=4,strength=4,defence=4,wounds=1", "attacks=1,fight=4,destiny=3,strength=6,defence=5,wounds=2", "yes", nil},
		{"attacks=2,fight=4,destiny=3,strength=3,defence=4,wounds=1", "attacks=1,fight=3,destiny=1,strength=6,defence=8,wounds=2", "no", nil},
		{"attacks=2,fight=4,destiny=2,strength=4,defence=5,wounds=2", "attacks=2,fight=4,destiny=2,strength=4,defence=4,wounds=1", "yes", easy},
		{"attacks=1,fight=4,destiny=2,strength=6,defence=4,wounds=2,allies=2", "attacks=2,fight=4,destiny=2,strength=6,defence=4,wounds=1,allies=1", "no", nil},
	} {
		a, b := hero(t, c.a), hero(t, c.b)
		got, err := (&spending.Duel{A: a, B: b, Chart: c.chart, Rulings: ruling.Choices{"resolve-boost": c.boost}}).Solve(t.Context())
		want := Duel([2]Hero{plain(a, b, c.chart), plain(b, a, c.chart)}, c.boost == "yes")
		if err != nil || math.Abs(got.AWins-want) > 1e-11 {
			t.Errorf("%s against %s: A wins %v (%v), want %v", c.a, c.b, got.AWins, err, want)
		}
	}
}
