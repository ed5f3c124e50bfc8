package wasp

import (
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
)

const maxBoardBytes = 64 << 20

// ParseBoards reads one or more boards whose cards are all known. file names the
// data in errors.
//
// A board is a "Stock:" line, then a line for each pile, bottom card first. <5C>
// is face down, - is an empty pile or a dealt stock, and # starts a comment.
func (r Rules) ParseBoards(file string, data []byte) ([]Board, error) {
	p := parser{rules: r, file: file}
	return p.parse(data)
}

// ParseView reads one board as a player sees it. Its face-down and stock cards
// may be given as ??, and come back [Unknown] either way.
func (r Rules) ParseView(file string, data []byte) (Board, error) {
	p := parser{rules: r, file: file, view: true}
	boards, err := p.parse(data)
	if err != nil {
		return Board{}, err
	}
	return boards[0].hidden(), nil
}

type parser struct {
	rules Rules
	file  string
	view  bool

	boards    []Board
	board     Board
	start     int // the line of the board's stock; 0 before the first board
	piles     int
	copies    [64]uint8
	firstSeen [64]int
}

func (p *parser) errorf(line int, format string, args ...any) error {
	return input.Place{File: p.file, Line: line}.Errorf(format, args...)
}

func (p *parser) parse(data []byte) ([]Board, error) {
	text, err := input.Text(p.file, data, maxBoardBytes)
	if err != nil {
		return nil, err
	}
	var l line
	at := 0
	for text := range strings.SplitSeq(input.Plain(text), "\n") {
		at++
		if err := l.read(text); err != nil {
			return nil, p.errorf(at, "%v", err)
		}
		switch {
		case l.blank:
		case l.stock:
			err = p.addStock(at, &l)
		default:
			err = p.addPile(at, &l)
		}
		if err != nil {
			return nil, err
		}
	}
	if p.start == 0 {
		return nil, p.errorf(1, "the file is empty; expected a Stock: line, then a line for each pile")
	}
	if err := p.finishBoard(); err != nil {
		return nil, err
	}
	return p.boards, nil
}

func (p *parser) addStock(at int, l *line) error {
	if p.start > 0 {
		if err := p.finishBoard(); err != nil {
			return err
		}
		if p.view {
			return p.errorf(at, "expected one board, but a second starts here")
		}
	}
	if want := p.rules.layout().stock; len(l.cards) != want && len(l.cards) != 0 {
		return p.errorf(at, "the stock has %d cards; expected %d, or - once it is dealt%s", len(l.cards), want, p.otherVariant(layout{stock: len(l.cards)}))
	}
	p.board, p.start, p.piles, p.copies = NewBoard(l.cards), at, 0, [64]uint8{}
	return p.count(at, l.cards)
}

func (p *parser) addPile(at int, l *line) error {
	if p.start == 0 {
		return p.errorf(at, "expected a Stock: line before the piles (Stock: - if it is dealt)")
	}
	p.piles++
	switch {
	case p.piles > p.rules.layout().piles:
		return p.errorf(at, "this is pile %d, but a board has %d piles; another board starts with its own Stock: line%s",
			p.piles, p.rules.layout().piles, p.otherVariant(layout{piles: maxPiles}))
	case l.number != 0 && l.number != p.piles:
		return p.errorf(at, "expected pile %d here, but the line is numbered %d", p.piles, l.number)
	}
	if err := p.count(at, l.cards); err != nil {
		return err
	}
	if l.faceDown > 0 && l.faceDown == len(l.cards) {
		return p.errorf(at, "the pile's top card is face down; an uncovered card is always face up")
	}
	if int(p.board.starts[p.board.piles])+len(l.cards)+len(p.board.Stock()) > p.rules.Decks*suits*king {
		return p.errorf(at, "the board has more than %d cards", p.rules.Decks*suits*king)
	}
	p.board.AddPile(l.cards, l.faceDown)
	return nil
}

func (p *parser) count(at int, cards []Card) error {
	for _, c := range cards {
		switch {
		case c == Unknown && !p.view:
			return p.errorf(at, "?? is a card not known, and solving needs every card; a hint can do without")
		case c != Unknown && int(p.copies[c]) == p.rules.Decks:
			return p.errorf(at, "%v appears %s; it is also on line %d", c, []string{1: "twice", 2: "three times"}[p.rules.Decks], p.firstSeen[c])
		case p.copies[c] == 0:
			p.firstSeen[c] = at
		}
		p.copies[c]++
	}
	return nil
}

func (p *parser) finishBoard() error {
	if want := p.rules.layout().piles; p.piles != want {
		return p.errorf(p.start, "the board has %d piles; expected %d, with - for an empty one%s", p.piles, want, p.otherVariant(layout{piles: p.piles}))
	}
	if err := p.accountForMissing(); err != nil {
		return err
	}
	p.boards = append(p.boards, p.board)
	return nil
}

// accountForMissing checks that each card not given is a ?? or in a run taken off.
func (p *parser) accountForMissing() error {
	unknown, missing := int(p.copies[Unknown]), 0
	var absent [suits]uint8 // whole runs of which no card is given
	for suit := range suits {
		absent[suit] = uint8(p.rules.Decks)
		for c := newCard(suit, ace); c.Rank() <= king; c++ {
			missing += p.rules.Decks - int(p.copies[c])
			absent[suit] = min(absent[suit], uint8(p.rules.Decks)-p.copies[c])
		}
	}
	absentCards := king * int(absent[0]+absent[1]+absent[2]+absent[3])
	switch gone := missing - unknown; {
	case gone == 0:
		return nil
	case gone == absentCards && p.rules.RemoveRuns:
		p.board.removed = absent
		return nil
	case gone == absentCards:
		return p.errorf(p.start, "a whole suit is missing from the board; finished runs leave it only under the ruling runs=remove")
	case gone%king == 0 && gone < absentCards && p.rules.RemoveRuns:
		return p.errorf(p.start, "cannot tell which suit was taken off and which is hidden; name one hidden card of each suit still in play")
	}
	if !p.rules.RemoveRuns {
		absent = [suits]uint8{}
	}
	var names []string
	for suit := range suits {
		for c := newCard(suit, ace); c.Rank() <= king; c++ {
			for range p.rules.Decks - int(p.copies[c]+absent[suit]) {
				names = append(names, c.String())
			}
		}
	}
	if unknown > 0 {
		return p.errorf(p.start, "the board has %d ?? but %d cards are missing: %s", unknown, len(names), strings.Join(names, " "))
	}
	return p.errorf(p.start, "the board is missing %s", strings.Join(names, " "))
}

// otherVariant returns a hint if what was found fits the other number of decks.
func (p *parser) otherVariant(found layout) string {
	if other := (Rules{Decks: 3 - p.rules.Decks}).layout(); found.piles == other.piles || found.stock == other.stock {
		return []string{1: " (is the variant double-scorpion?)", 2: " (is the variant wasp or scorpion?)"}[p.rules.Decks]
	}
	return ""
}
