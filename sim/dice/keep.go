package dice

import "slices"

// kept is the distribution of a pool that keeps only its best dice.
//
// It goes through the faces from best to worst. Given that r dice show this face
// or a worse one, the number that show this one is binomial. So all that need be
// remembered is how many dice are kept so far, and their total.
func (p *pool) kept() Distribution {
	die, scores := p.die(), p.scores()
	faces := make([]int, 0, len(die.P))
	for face := range die.All() {
		faces = append(faces, face)
	}
	if !p.lowest {
		slices.Reverse(faces)
	}
	// Summed from the worst face, so that no subtraction costs a tail its digits.
	thisOrWorse := make([]float64, len(faces)+1)
	for i, face := range slices.Backward(faces) {
		thisOrWorse[i] = thisOrWorse[i+1] + die.At(face)
	}
	// totals[j][t] is the chance that j dice are kept so far, scoring t above their least.
	totals := make([][]float64, p.keep+1)
	for j := range totals {
		totals[j] = make([]float64, j*(scores.size()-1)+1)
	}
	totals[0][0] = headroom
	showing := make(binomial, p.keep+1)
	for i, face := range faces {
		hit, miss := die.At(face)/thisOrWorse[i], thisOrWorse[i+1]/thisOrWorse[i]
		score := p.score(face) - scores.lo
		showing.reset()
		for range p.count - p.keep {
			showing.addDie(hit, miss)
		}
		for j := p.keep - 1; j >= 0; j-- {
			showing.addDie(hit, miss) // it now has the count-j dice not yet kept
			room := p.keep - j
			addScaled(totals[p.keep][room*score:], totals[j], sum(showing[room:]))
			for m := 1; m < room; m++ {
				addScaled(totals[j+m][m*score:], totals[j], showing[m])
			}
			for t := range totals[j] {
				totals[j][t] *= showing[0]
			}
		}
	}
	return settle(p.keep*scores.lo, totals[p.keep])
}

// A binomial holds the chance of each number of hits. Its last entry is for
// that many or more.
type binomial []float64

func (b binomial) reset() {
	clear(b)
	b[0] = 1
}

func (b binomial) addDie(hit, miss float64) {
	last := len(b) - 1
	b[last] += float64(b[last-1] * hit)
	for m := last - 1; m > 0; m-- {
		b[m] = flush(float64(b[m]*miss) + float64(b[m-1]*hit))
	}
	b[0] = flush(b[0] * miss)
}
