package wasp

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/oddsmith/oddsmith/internal/input"
)

// A line is one line of board text, read but not yet checked against the rest.
type line struct {
	stock    bool
	number   int // the pile number that leads it, or 0
	cards    []Card
	faceDown int
	blank    bool
}

func isSeparator(c byte) bool {
	return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"' || c == '\f'
}

func skipSeparators(text string) string {
	for text != "" && isSeparator(text[0]) {
		text = text[1:]
	}
	return text
}

// read reads text into l, whose cards it reuses. Its errors have no place.
func (l *line) read(text string) error {
	text, _, _ = strings.Cut(text, "#")
	text = skipSeparators(text)
	*l = line{cards: l.cards[:0], blank: text == ""}
	text = skipSeparators(l.readLabel(text))
	if rest, empty := strings.CutPrefix(text, "-"); empty && skipSeparators(rest) == "" {
		return nil
	}
	bracketed := false
	for ; text != ""; text = skipSeparators(text) {
		if opens := text[0] == '<'; (opens || text[0] == '>') && opens != bracketed {
			bracketed, text = opens, text[1:]
			continue
		}
		c, length := readCard(text)
		if length == 0 {
			word := text[:strings.IndexFunc(text+" ", func(r rune) bool { return r < 128 && isSeparator(byte(r)) })]
			return input.Errorf("%s is not a card; expected a rank (A, 2 to 10 or T, J, Q, K) and a suit (C, D, H, S), such as 7H", input.Quote(word))
		}
		if (bracketed || c == Unknown) && !l.stock {
			if l.faceDown < len(l.cards) {
				return input.Errorf("face-down %v lies above face-up %v; type each pile bottom card first", c, l.cards[len(l.cards)-1])
			}
			l.faceDown++
		}
		if len(l.cards) == maxCards {
			return input.Errorf("the line has more than %d cards", maxCards)
		}
		l.cards, text = append(l.cards, c), text[length:]
	}
	if bracketed {
		return input.Errorf("a < has no > to close it")
	}
	return nil
}

// readLabel takes off a leading "Stock:", "Talon:", ":", "3:", "3.", "3)", "3" or "Pile 3:".
func (l *line) readLabel(text string) (rest string) {
	colon := func(text string) string { return strings.TrimPrefix(skipSeparators(text), ":") }
	if len(text) >= 5 && (strings.EqualFold(text[:5], "stock") || strings.EqualFold(text[:5], "talon")) {
		l.stock = true
		return colon(text[5:])
	}
	rest = text
	if len(rest) >= 4 && strings.EqualFold(rest[:4], "pile") {
		rest = skipSeparators(rest[4:])
	}
	digits := 0
	for digits < min(len(rest), 2) && '0' <= rest[digits] && rest[digits] <= '9' {
		digits++
	}
	after := rest[digits:]
	if digits == 0 || after != "" && !isSeparator(after[0]) && !strings.ContainsRune(":.)", rune(after[0])) {
		return colon(text)
	}
	if l.number, _ = strconv.Atoi(rest[:digits]); l.number == 0 {
		return text
	}
	return colon(strings.TrimLeft(after, ".)"))
}

// readCard reads the card that text starts with. A length of 0 means there is none.
func readCard(text string) (c Card, length int) {
	if strings.HasPrefix(text, "??") {
		return Unknown, 2
	}
	rank, length := strings.IndexRune(rankLetters, unicode.ToUpper(rune(text[0]))), 1
	if strings.HasPrefix(text, "10") {
		rank, length = 10, 2
	}
	letter, size := utf8.DecodeRuneInString(text[length:])
	var suit int
	switch letter {
	case 'C', 'c', '♣', '♧':
		suit = 0
	case 'D', 'd', '♦', '♢':
		suit = 1
	case 'H', 'h', '♥', '♡':
		suit = 2
	case 'S', 's', '♠', '♤':
		suit = 3
	default:
		return Unknown, 0
	}
	if rank < ace {
		return Unknown, 0
	}
	return newCard(suit, rank), length + size
}
