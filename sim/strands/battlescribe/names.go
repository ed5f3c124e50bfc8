package battlescribe

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/oddsmith/oddsmith/internal/input"
)

// tidy makes a roster's text one short line that is safe in a comment.
func tidy(text string) string {
	const longest = 80
	words := strings.FieldsFunc(input.Plain(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	runes := []rune(strings.Join(words, " "))
	return strings.TrimSpace(string(runes[:min(len(runes), longest)]))
}

// names counts the uses of each name, folded as a plan compares them.
type names map[string]int

// unique returns the name, with a number after it if it has been used.
func (n names) unique(name string) string {
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		name = strings.TrimSpace("Unit " + name)
	}
	key := input.Fold(name)
	if n[key]++; n[key] == 1 {
		return name
	}
	return n.unique(fmt.Sprint(name, " ", n[key]))
}

var needsNoQuotes = pattern(`^[\pL<][\pL\d <>'()+./-]*$`)

// quote writes a text so that YAML reads it back the same.
func quote(text string) string {
	if needsNoQuotes().MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

func list(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
