// Package yamlfile reads a YAML or JSON file node by node, and collects every
// fault with its line and column so that the user sees them all at once.
package yamlfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/oddsmith/oddsmith/internal/input"
)

// The limits on a file. Nodes and depth count with aliases expanded.
const (
	maxBytes  = 2 << 20
	maxNodes  = 200_000
	maxDepth  = 50
	maxFaults = 50
)

// A Document is a parsed file and the faults found in it so far.
type Document struct {
	Root   Node
	file   string
	faults []*input.Error
}

// Parse reads one YAML document.
func Parse(file string, data []byte) (*Document, error) {
	text, err := input.Text(file, data, maxBytes)
	if err != nil {
		return nil, err
	}
	// A file pasted from a web page or a chat may still be in its code fence.
	text = joinSurrogates(codeFence.ReplaceAllString(text, "$1$2"))
	root, err := load(file, text)
	// Curly quotes and odd spaces are text to YAML, so a file that was through
	// a word processor parses wrongly or not at all. Within a quoted name,
	// though, a straightened quote could end the name early.
	if plain := input.Plain(text); plain != text {
		if straight, plainErr := load(file, plain); plainErr == nil {
			root, err = straight, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if budget := maxNodes; !within(root, maxDepth, &budget) {
		return nil, input.Place{File: file}.Errorf("with its aliases expanded, the file is past the limit of %d values or %d levels", maxNodes, maxDepth)
	}
	d := &Document{file: file}
	d.Root = d.node(root, "")
	return d, nil
}

var (
	codeFence = regexp.MustCompile("(?s)^(\\s*)```\\w* *(\n.*\n)```\\s*$")
	escapes   = regexp.MustCompile(`\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..`)
)

// joinSurrogates rewrites the one JSON escape that is not YAML too, the pair
// that stands for an emoji or the like.
func joinSurrogates(text string) string {
	if !json.Valid([]byte(text)) {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(escape string) string {
		var letter string
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &letter) != nil {
			return escape
		}
		return letter
	})
}

func load(file, text string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var root *yaml.Node
	for {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
			return nil, input.Place{File: file, Line: fault.Mark.Line, Column: fault.Mark.Column}.Errorf("not valid YAML: %s", explain(text, fault))
		}
		switch {
		case err == io.EOF && root == nil:
			return nil, input.Place{File: file}.Errorf("the file is empty")
		case err == io.EOF:
			return root, nil
		case err != nil:
			return nil, input.Place{File: file}.Errorf("not valid YAML: %v", err)
		case len(doc.Content) == 0 || isNull(doc.Content[0]):
		case root != nil:
			return nil, input.Place{File: file, Line: doc.Content[0].Line}.Errorf("expected one document, but a second starts here")
		default:
			root = doc.Content[0]
		}
	}
}

// explain names a tab as the cause of a fault, since the user cannot see it.
func explain(text string, fault *yaml.LoadError) string {
	if lines := strings.Split(text, "\n"); 0 < fault.Mark.Line && fault.Mark.Line <= len(lines) {
		if strings.HasPrefix(strings.TrimLeft(lines[fault.Mark.Line-1], " "), "\t") && strings.Contains(fault.Message, "character") {
			return "this line is indented with a tab; use spaces"
		}
	}
	return fault.Message
}

func within(n *yaml.Node, depth int, budget *int) bool {
	if *budget--; *budget < 0 || depth < 0 {
		return false
	}
	if n.Kind == yaml.AliasNode {
		return within(n.Alias, depth-1, budget)
	}
	for _, child := range n.Content {
		if !within(child, depth-1, budget) {
			return false
		}
	}
	return true
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// Err returns the faults found, in the order of the file, or nil.
func (d *Document) Err() error {
	slices.SortStableFunc(d.faults, func(a, b *input.Error) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	var errs []error
	for i, fault := range d.faults {
		if len(errs) == maxFaults {
			errs = append(errs, input.Place{File: d.file}.Errorf("and %d more faults", len(d.faults)-i))
			break
		}
		if i == 0 || *fault != *d.faults[i-1] { // an alias repeats its anchor's faults
			errs = append(errs, fault)
		}
	}
	return errors.Join(errs...)
}
