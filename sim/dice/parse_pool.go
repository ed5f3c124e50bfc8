package dice

// pool reads what follows the "d" of count dice.
func (p *parser) pool(count int) *pool {
	start := p.skipSpace()
	dice := &pool{count: count, keep: count, sides: 100, reroll: span{1, 0}}
	if !p.accept("%") {
		dice.sides = p.wholeNumber("the number of sides")
	}
	if dice.sides < 1 || dice.sides > maxResults {
		p.fail(start, "a die has from 1 to the limit of %d sides, not %d", maxResults, dice.sides)
	}
	end := p.skipSpace()
	p.modifiers(dice)
	dice.target, dice.counts = p.comparison()
	dice.plain = p.at == end
	if int64(dice.keep)*int64(dice.top()) > maxValue || dice.top() > maxResults {
		p.fail(start, "the results would range over more than the limit of %d values", maxResults)
	}
	return dice
}

func (p *parser) modifiers(dice *pool) {
	given := map[string]bool{}
	for {
		var kind string
		at := p.skipSpace()
		switch {
		case p.accept("ro"):
			kind, dice.reroll = "re-roll", p.rerolled(dice.sides)
		case p.accept("!"):
			kind, dice.explodes, dice.depth = "explode", true, p.depth
			if dice.sides == 1 {
				p.fail(at, "a die with one side would explode for ever")
			}
		case p.accept("kl"):
			kind, dice.keep, dice.lowest = "keep", p.chosen(dice.count), true
		case p.accept("kh", "k"):
			kind, dice.keep = "keep", p.chosen(dice.count)
		case p.accept("dh"):
			kind, dice.keep, dice.lowest = "keep", dice.count-p.chosen(dice.count), true
		case p.accept("dl"):
			kind, dice.keep = "keep", dice.count-p.chosen(dice.count)
		default:
			return
		}
		if given[kind] {
			p.fail(at, "these dice are told twice to %s", kind)
		}
		given[kind] = true
	}
}

// chosen reads how many of count dice to keep or drop, by default one.
func (p *parser) chosen(count int) int {
	at := p.skipSpace()
	n, found := p.digits()
	if !found {
		n = 1
	}
	if n > count {
		p.fail(at, "cannot keep or drop %d of %d dice", n, count)
	}
	if count > maxChosen {
		p.fail(at, "choosing among %d dice is past the limit of %d", count, maxChosen)
	}
	return n
}

// rerolled reads the faces to roll again: a comparison, or one face.
func (p *parser) rerolled(sides int) span {
	faces, found := p.comparison()
	if !found {
		face := p.wholeNumber("the faces to re-roll, such as 1 or <=2")
		faces = span{face, face}
	}
	return span{max(faces.lo, 1), min(faces.hi, sides)}
}

// comparison reads the values that match one such as ">=5", if it comes next.
func (p *parser) comparison() (matches span, found bool) {
	const what = "a number to compare each die with"
	switch {
	case p.accept(">=", "≥"):
		return span{p.wholeNumber(what), maxValue}, true
	case p.accept("<=", "≤"):
		return span{0, p.wholeNumber(what)}, true
	case p.accept(">"):
		return span{p.wholeNumber(what) + 1, maxValue}, true
	case p.accept("<"):
		return span{0, p.wholeNumber(what) - 1}, true
	case p.accept("==", "="):
		n := p.wholeNumber(what)
		return span{n, n}, true
	}
	return span{}, false
}

func (p *parser) wholeNumber(what string) int {
	n, found := p.digits()
	if !found {
		p.expected(what)
	}
	return n
}
