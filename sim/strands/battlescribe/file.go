package battlescribe

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/oddsmith/oddsmith/internal/input"
)

// The limits on a roster, once it is out of its zip.
const (
	maxBytes    = 16 << 20
	maxDepth    = 100 // elements; a level of selections takes two
	maxElements = 200_000
)

// These types follow the XML. Old versions give a profile's type and a
// characteristic's value under other names.
type (
	savedRoster struct {
		XMLName xml.Name
		Name    string  `xml:"name,attr"`
		Game    string  `xml:"gameSystemName,attr"`
		Forces  []force `xml:"forces>force"`
	}
	force struct {
		Name       string      `xml:"name,attr"`
		Catalogue  string      `xml:"catalogueName,attr"`
		Selections []selection `xml:"selections>selection"`
		Forces     []force     `xml:"forces>force"`
	}
	selection struct {
		Name       string      `xml:"name,attr"`
		CustomName string      `xml:"customName,attr"`
		Type       string      `xml:"type,attr"`
		Number     string      `xml:"number,attr"`
		Selections []selection `xml:"selections>selection"`
		Profiles   []profile   `xml:"profiles>profile"`
		Rules      []rule      `xml:"rules>rule"`
		Categories []named     `xml:"categories>category"`
		Costs      []named     `xml:"costs>cost"`
	}
	profile struct {
		Name            string  `xml:"name,attr"`
		Type            string  `xml:"typeName,attr"`
		OldType         string  `xml:"profileTypeName,attr"`
		Characteristics []named `xml:"characteristics>characteristic"`
	}
	rule struct {
		Name string `xml:"name,attr"`
		Text string `xml:"description"`
	}
	named struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
		Text  string `xml:",chardata"`
	}
)

func decode(file string, data []byte) (saved savedRoster, err error) {
	place := input.Place{File: file}
	if bytes.HasPrefix(data, []byte("PK")) {
		if data, err = unzip(data); err != nil {
			return saved, place.Errorf("cannot unpack the roster: %v", err)
		}
	}
	text, err := input.Text(file, data, maxBytes)
	if err != nil {
		return saved, err
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		return saved, place.Errorf("expected a BattleScribe roster: XML (.ros), or that in a zip (.rosz)")
	}
	tokens := &limited{Decoder: xml.NewDecoder(strings.NewReader(text))}
	// The text is UTF-8 by now, whatever its first line says.
	tokens.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	if err := xml.NewTokenDecoder(tokens).Decode(&saved); err != nil {
		place.Line, place.Column = tokens.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return saved, place.Errorf("not valid XML: %s", syntax.Msg)
		}
		return saved, place.Errorf("cannot read the roster: %v", err)
	}
	if saved.XMLName.Local != "roster" {
		return saved, place.Errorf("expected a BattleScribe roster, but this XML holds %s", input.Quote(saved.XMLName.Local))
	}
	return saved, nil
}

func unzip(data []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	// macOS adds a hidden twin of each file. A lone file may have any name.
	files := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return f.FileInfo().IsDir() || strings.HasPrefix(path.Base(f.Name), "._") })
	if len(files) > 1 {
		files = slices.DeleteFunc(files, func(f *zip.File) bool { return !strings.EqualFold(path.Ext(f.Name), ".ros") })
	}
	if len(files) != 1 {
		return nil, input.Errorf("expected one .ros file in the zip, not %d", len(files))
	}
	// The zip reader refuses to give more than the size stated.
	if files[0].UncompressedSize64 > maxBytes {
		return nil, input.Errorf("unpacked, it is larger than the limit of %d MB", maxBytes>>20)
	}
	packed, err := files[0].Open()
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	return io.ReadAll(packed)
}

// limited is a decoder that stops at the limits.
type limited struct {
	*xml.Decoder
	depth, elements int
}

func (l *limited) Token() (xml.Token, error) {
	token, err := l.Decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		l.depth, l.elements = l.depth+1, l.elements+1
	case xml.EndElement:
		l.depth--
	}
	if l.depth > maxDepth || l.elements > maxElements {
		return nil, input.Errorf("it is past the limit of %d levels or %d elements", maxDepth, maxElements)
	}
	return token, err
}

// all yields a selection and everything within it.
func (s selection) all() iter.Seq[selection] {
	return func(yield func(selection) bool) { s.walk(yield) }
}

func (s selection) walk(yield func(selection) bool) bool {
	return yield(s) && !slices.ContainsFunc(s.Selections, func(child selection) bool { return !child.walk(yield) })
}

// profiles returns those of a type, in a selection and everything within it.
func (s selection) profiles(kind string) (found []profile) {
	for each := range s.all() {
		found = append(found, each.own(kind)...)
	}
	return found
}

// own returns the selection's own profiles of a type.
func (s selection) own(kind string) (found []profile) {
	for _, p := range s.Profiles {
		if strings.EqualFold(strings.TrimSpace(cmp.Or(p.Type, p.OldType)), kind) {
			found = append(found, p)
		}
	}
	return found
}

// count is how many there are, or 0 if the number cannot be read.
func (s selection) count() int {
	n, _ := input.Whole(cmp.Or(s.Number, "1"), 0, 10_000)
	return n
}

// points is what a selection costs with everything within it.
func (s selection) points() (total float64) {
	for each := range s.all() {
		for _, cost := range each.Costs {
			if name := input.Fold(cost.Name); name == "pts" || name == "points" {
				points, _ := input.Number(cost.Value, -1e5, 1e5) // one that cannot be read counts as free
				total += points
			}
		}
	}
	return total
}

// get returns the first of the named characteristics that the profile has, or "".
func (p profile) get(names ...string) string {
	for _, c := range p.Characteristics {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(c.Name), name) }) {
			return c.value()
		}
	}
	return ""
}

func (c named) value() string {
	return strings.Join(strings.Fields(input.Plain(cmp.Or(strings.TrimSpace(c.Text), c.Value))), " ")
}

// figure reads a characteristic such as 4 or 3+, and gives 0 if it is not from 1 to most.
func figure(text string, most int) int {
	n, _ := input.Whole(strings.TrimRight(text, "+"), 1, most)
	return n
}
