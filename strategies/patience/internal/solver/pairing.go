package solver

type pairing struct{ *budget }

func (g *pairing) winnable(p *position) bool {
	lifted, open := p.lifted, p.open
	for {
		before := lifted
		held := 0
		for d := range 2 {
			for x := lifted[d]&kings&^p.floating[d] | p.bottoms[d]&^lifted[d]; x != 0; x &= x - 1 {
				held++
			}
		}
		for d := range 2 {
			one, both := (open[0]|open[1])>>1, (open[0]&open[1])>>1
			can := one&^(p.lifted[1-d]&^p.floating[1-d]) | both
			if held < p.piles || p.rules.RemoveRuns || lifted[0]&kings != p.lifted[0]&kings || lifted[1]&kings != p.lifted[1]&kings {
				can |= kings
			}
			for x := can & (p.faceUp[d] | open[d]) & p.present[d] &^ lifted[d]; x != 0; x &= x - 1 {
				c := lowest(x) + card(d<<6)
				lifted.add(c)
				open.add(p.home[c])
			}
		}
		if lifted == before {
			return lifted == p.present
		}
	}
}
