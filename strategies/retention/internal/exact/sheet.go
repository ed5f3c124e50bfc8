package exact

import "github.com/oddsmith/oddsmith/sim/strands"

// A sheet is the room in which one stage is worked out, a context at a time.
// Each live node has a layer: a value for each row, and within it each hand.
type sheet struct {
	*Layout
	*stage
	width  int // hands in a row
	layers [][]float64
	spots  []spot
	// points is what the wounds of each row are worth to us.
	points []float64
	// finished says of each row whether a volley has nothing left to shoot at.
	finished []bool
	moves    map[*harm][]mix
}

func (l *Layout) newSheet(s *stage, width int) *sheet {
	w := &sheet{Layout: l, stage: s, width: width, moves: map[*harm][]mix{}}
	w.spots, w.points, w.finished = make([]spot, s.rows), make([]float64, s.rows), make([]bool, s.rows)
	for row := range s.rows {
		if s.Target != strands.NoUnit {
			target, lost := l.units[s.Target], w.lost(s.Target, row)
			w.points[row], w.finished[row] = target.Worth(lost), !s.IsTest() && lost == target.AllWounds()
		}
		if s.Kind == strands.DefendStep {
			w.points[row] = -w.points[row]
		}
		if s.Caster != strands.NoUnit {
			w.points[row] -= l.units[s.Caster].Worth(w.lost(s.Caster, row))
		}
	}
	return w
}

// lost is how many wounds one of the step's units has lost in a row.
func (w *sheet) lost(unit, row int) int { return w.tracks[unit].values[w.axisOf(unit).digit(row)] }

// open turns to a context and returns its graph.
func (w *sheet) open(context int) *graph {
	g := w.graphAt(w.stage, context)
	for len(w.layers) <= g.slots { // and one to spare
		w.layers = append(w.layers, make([]float64, w.rows*w.width))
	}
	for row := range w.spots {
		w.spots[row] = w.spot(context*w.rows + row)
	}
	return g
}

func (w *sheet) layer(g *graph, node int) []float64 { return w.layers[g.nodes[node].slot] }

// row returns one row of a layer, or one state of a table.
func (w *sheet) row(values []float64, row int) []float64 { return values[row*w.width:][:w.width] }

// movesOf returns, for each row, the rows that a harm takes it to.
func (w *sheet) movesOf(h *harm) []mix {
	if w.moves[h] != nil {
		return w.moves[h]
	}
	a, moves := w.axisOf(h.track), make([]mix, w.rows)
	for row := range moves {
		moves[row] = h.from(w.lost(h.track, row))
		for i, b := range moves[row] {
			digit := int(w.tracks[h.track].digits[b.to])
			if digit < 0 || digit >= a.size {
				// This row is reached only by the step's last blow, so nothing reads its value here.
				digit = a.digit(row)
			}
			moves[row][i].to = row + (digit-a.digit(row))*a.stride
		}
	}
	w.moves[h] = moves
	return moves
}

// pick is where, in a stage's picks, those for the choices of one state and hand begin.
// They lie together because a played round reads them one after another.
func (s *stage) pick(context, hand, row int) int {
	return ((context*s.hands.len()+hand)*s.rows + row) * s.choices
}
