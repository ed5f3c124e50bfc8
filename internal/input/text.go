package input

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Text decodes a file saved as UTF-8, UTF-16 or Windows-1252, with or without
// a byte-order mark, and ends every line with \n. limit is the most bytes that
// this kind of file may have.
func Text(file string, data []byte, limit int) (string, error) {
	if len(data) > limit {
		return "", Place{File: file}.Errorf("the file is larger than the limit of %s", size(limit))
	}
	// Some tools add the UTF-8 mark whatever the encoding.
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if enc := encodingOf(data); enc != nil {
		var err error
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return "", Place{File: file}.Errorf("cannot decode the file (%v); save it as UTF-8", err)
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", Place{File: file}.Errorf("expected a text file, but this one holds binary data")
	}
	// Old DOS tools end a file with Ctrl-Z.
	text := strings.TrimSuffix(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	return lineEnds.Replace(text), nil
}

func size(bytes int) string {
	switch {
	case bytes%(1<<20) == 0:
		return fmt.Sprintf("%d MB", bytes>>20)
	case bytes%(1<<10) == 0:
		return fmt.Sprintf("%d KB", bytes>>10)
	}
	return fmt.Sprintf("%d bytes", bytes)
}

// encodingOf returns nil for UTF-8. Our formats start with an ASCII character,
// so a zero in the first two bytes gives away UTF-16 that has no mark.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case len(data) >= 2 && (data[0] == 0xff && data[1] == 0xfe || data[0] != 0 && data[1] == 0):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(data) >= 2 && (data[0] == 0xfe && data[1] == 0xff || data[0] == 0 && data[1] != 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return nil
	}
	return charmap.Windows1252
}

// Plain undoes what word processors do to typed text: curly quotes, long
// dashes, odd spaces, full-width and invisible characters.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < 0xa0:
			return r
		case r == '‘', r == '’', r == '′':
			return '\''
		case r == '“', r == '”', r == '„', r == '″':
			return '"'
		case '‐' <= r && r <= '―', r == '−':
			return '-'
		case r == 0xa0, 0x2000 <= r && r <= 0x200a, r == 0x202f, r == 0x3000:
			return ' '
		case r == 0xad, 0x200b <= r && r <= 0x200f, r == 0x2060, r == 0xfe0e, r == 0xfe0f, r == 0xfeff:
			return -1
		case 0xff01 <= r && r <= 0xff5e:
			return r - 0xff01 + '!'
		}
		return r
	}, text)
}
