package yamlfile

import (
	"slices"

	"github.com/oddsmith/oddsmith/internal/input"
)

// An Entry is one key of a map with its value.
type Entry struct {
	Name       string
	Key, Value Node
}

// Entries reads a map whose keys are the user's own names, in the file's order.
// Two keys that differ only as [input.Fold] allows are a fault. Keys that a
// "<<" merges in come last, unless the map gives them itself.
func (n Node) Entries() []Entry {
	if !n.IsMap() {
		if n.Present() {
			n.Fail("expected keys with values, such as {key: value}")
		}
		return nil
	}
	var entries, merged []Entry
	seen := map[string]int{}
	for i := 0; i+1 < len(n.value.Content); i += 2 {
		key := n.doc.node(n.value.Content[i], "")
		entry := Entry{key.Text(""), key, n.doc.node(n.value.Content[i+1], "")}
		folded := input.Fold(entry.Name)
		if entry.Name == "<<" {
			for _, source := range entry.Value.Items() {
				merged = append(merged, source.Entries()...)
			}
		} else if line, twice := seen[folded]; twice {
			key.Fail("%s is given twice; the first is on line %d", input.Quote(entry.Name), line)
		} else {
			seen[folded], entries = key.place.Line, append(entries, entry)
		}
	}
	for _, entry := range merged {
		folded := input.Fold(entry.Name)
		if _, given := seen[folded]; !given {
			seen[folded], entries = entry.Key.place.Line, append(entries, entry)
		}
	}
	return entries
}

// EntriesUpTo is like Entries, but more than most are a fault, and are left out.
func (n Node) EntriesUpTo(most int) []Entry { return upTo(n, n.Entries(), most) }

// Fields are a map whose keys the format fixes.
type Fields struct {
	owner  Node
	values map[string]Node
	slips  []string // the keys that unknown ones were likely meant for
}

// Fields reads a map that may have the given keys, in any letter case. Any
// other key is a fault, with a suggestion.
func (n Node) Fields(keys ...string) Fields {
	f := Fields{owner: n, values: map[string]Node{}}
	for _, entry := range n.Entries() {
		i, err := input.Choose("key", entry.Name, keys)
		if err != nil {
			entry.Key.Fail("%v", err)
			f.slips = append(f.slips, input.Nearest(entry.Name, keys))
			continue
		}
		entry.Value.key = keys[i]
		f.values[keys[i]] = entry.Value
	}
	return f
}

// Get returns the value of a key, which may be absent.
func (f Fields) Get(key string) Node {
	if value, given := f.values[key]; given {
		return value
	}
	return Node{doc: f.owner.doc, key: key, place: f.owner.place}
}

// Need is like Get, but an absent value is a fault.
func (f Fields) Need(key string) Node {
	value := f.Get(key)
	// A misspelt key, or an owner that is no map, has had its fault already.
	if !value.Present() && !slices.Contains(f.slips, key) && (f.owner.IsMap() || !f.owner.Present()) {
		value.Fail("a value is required")
	}
	return value
}
