package input

import (
	"bytes"
	"strings"
)

// SavedLike undoes [Text]: it encodes text as original was saved, with the same
// encoding, byte-order mark and line ends.
func SavedLike(original []byte, text string) ([]byte, error) {
	enc := encodingOf(original)
	if enc != nil {
		var err error
		if original, err = enc.NewDecoder().Bytes(original); err != nil {
			return nil, err
		}
	}
	switch {
	case bytes.Contains(original, []byte("\r\n")):
		text = strings.ReplaceAll(text, "\n", "\r\n")
	case bytes.Contains(original, []byte("\r")):
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	if bytes.HasPrefix(original, []byte("\ufeff")) {
		text = "\ufeff" + text
	}
	if enc == nil {
		return []byte(text), nil
	}
	return enc.NewEncoder().Bytes([]byte(text))
}
