package exact

import (
	"slices"

	"github.com/oddsmith/oddsmith/sim/strands"
)

// A graph is every way that one step can go. It is built from the end, so a
// node leads only to lower numbers, and the step starts at the last.
type graph struct {
	nodes []node
	harms []harm
	// choices is how many nodes have options, and slots how many nodes' values
	// are ever needed at once.
	choices, slots int

	// For a volley: the node of each moment's choice, or 0 if it has none.
	moments                        []int32
	hits, spares, choicesPerAttack int
	// For a test: how it can come out, for each number of fate dice.
	results [][]chance
}

// Every graph ends at one of its first two nodes.
const (
	failure = iota
	success
)

// A node is a roll, a choice of how many fate dice to put on one, or some harm.
type node struct {
	options []mix // by how many dice are spent
	face    strands.Face
	choice  int
	harm    int // 1 more than an index in harms, or 0; it comes before options[0]
	slot    int // -1 for an end that is never reached
}

// A mix is a probability for each of some nodes, or of some rows.
type mix []branch

type branch struct {
	to int
	p  float64
}

func only(to int) mix { return mix{{to, 1}} }

// plus returns m with a share p of other mixed in.
func (m mix) plus(p float64, other mix) mix {
	for _, b := range other {
		if at := slices.IndexFunc(m, func(own branch) bool { return own.to == b.to }); at >= 0 {
			m[at].p += float64(p * b.p)
		} else if p > 0 {
			m = append(m, branch{b.to, p * b.p})
		}
	}
	return m
}

func newGraph() *graph { return &graph{nodes: make([]node, 2)} }

func (g *graph) add(n node) mix {
	g.nodes = append(g.nodes, n)
	return only(len(g.nodes) - 1)
}

// join makes one node of a mix, so that its value is worked out only once.
func (g *graph) join(m mix) mix {
	if len(m) == 1 {
		return only(m[0].to)
	}
	return g.add(node{options: []mix{m}})
}

func (g *graph) choose(face strands.Face, options ...mix) mix {
	if len(options) == 1 {
		return options[0]
	}
	g.choices++
	return g.add(node{options: options, face: face, choice: g.choices - 1})
}

// finish makes start the last node and gives each node a slot for its values.
// A slot is free again once the last node to read it is done.
func (g *graph) finish(start mix) *graph {
	if len(start) > 1 || start[0].to != len(g.nodes)-1 {
		g.add(node{options: []mix{start}})
	}
	lastReader := make([]int, len(g.nodes))
	for i, n := range g.nodes {
		for _, b := range slices.Concat(n.options...) {
			lastReader[b.to] = i
		}
	}
	var free []int
	for i := range g.nodes {
		n := &g.nodes[i]
		switch {
		case i <= success && lastReader[i] == 0 && i < len(g.nodes)-1:
			n.slot = -1
		case len(free) > 0:
			n.slot, free = free[len(free)-1], free[:len(free)-1]
		default:
			n.slot = g.slots
			g.slots++
		}
		for _, b := range slices.Concat(n.options...) {
			if lastReader[b.to] == i {
				free, lastReader[b.to] = append(free, g.nodes[b.to].slot), -1
			}
		}
	}
	return g
}

// most returns the greatest total of count over the nodes of any one way through.
func (g *graph) most(count func(node) int) int {
	totals := make([]int, len(g.nodes))
	for i, n := range g.nodes {
		for _, option := range n.options {
			for _, b := range option {
				totals[i] = max(totals[i], totals[b.to]+count(n))
			}
		}
	}
	return totals[len(totals)-1]
}

// terms is about how many multiplications the graph takes for one state and hand.
func (g *graph) terms() int {
	const toCompare, toEnter = 3, 4
	terms := toEnter
	for _, n := range g.nodes {
		if n.harm > 0 {
			terms += g.harms[n.harm-1].terms()
			continue
		}
		for spent, option := range n.options {
			terms += len(option) + min(spent, 1)*toCompare
		}
	}
	return terms
}
