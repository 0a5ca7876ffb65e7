package boards

// The values of Hackenbush drawings, by the colon principle: what hangs from one vertex
// matters only by its value. So a drawing is folded from its tips to the ground, a block at a time, where a
// block is a part that no one vertex disconnects. A block of one edge is an ordinal sum, and a green
// one fuses to a nimber. Only any other is searched, with what hangs from it as a value on each vertex.

import (
	"context"
	"encoding/binary"
	"math/bits"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan"
)

// A drawing is a graph with a game on each vertex, its load, that falls when the vertex does.
type drawing struct {
	edges string // three bytes each: two vertices and a colour
	loads string // four bytes for each vertex, up to the last with a load other than 0
}

func (d drawing) edgeCount() int { return len(d.edges) / 3 }

func (d drawing) edge(i int) (a, b byte, c colour) {
	return d.edges[3*i], d.edges[3*i+1], colour(d.edges[3*i+2])
}

// A load is the number that a drawingEvaluator has given a value. That of 0 is 0.
type load uint32

type loads [maxEdges + 1]load

func (d drawing) unpack() (all loads) {
	for v := range len(d.loads) / 4 {
		all[v] = load(binary.LittleEndian.Uint32([]byte(d.loads[4*v : 4*v+4])))
	}
	return all
}

func pack(all []load) string {
	for len(all) > 0 && all[len(all)-1] == 0 {
		all = all[:len(all)-1]
	}
	packed := make([]byte, 0, 4*len(loads{}))
	for _, l := range all {
		packed = binary.LittleEndian.AppendUint32(packed, uint32(l))
	}
	return string(packed)
}

// A drawingEvaluator is the rules of drawings. Their methods fail by ending the job.
type drawingEvaluator struct {
	u      *partizan.Universe
	ctx    context.Context // of the call in progress
	values []loadValue     // by load
	loadOf map[partizan.Value]load
	// A search finds blocks that hang from others, and has them searched one level further in.
	levels []*partizan.Evaluator[drawing]
}

type loadValue struct {
	partizan.Value
	onEdge [3]load // its ordinal sum with an edge of each colour, once known; none is 0
}

var edgeValues = [3]partizan.Value{partizan.Int(1).Value(), partizan.Int(-1).Value(), partizan.Star(1)}

func newDrawingEvaluator(u *partizan.Universe) *drawingEvaluator {
	return &drawingEvaluator{u: u, values: make([]loadValue, 1), loadOf: map[partizan.Value]load{{}: 0}}
}

func (e *drawingEvaluator) value(ctx context.Context, d drawing) (g partizan.Value, err error) {
	e.ctx = ctx
	defer func() { e.ctx = nil }()
	err = job.Catch(func() {
		f := folder{e: e}
		total := f.fold(d)
		g = e.values[total].Value
	})
	return g, err
}

// number returns the load for the result of a call.
func (e *drawingEvaluator) number(g partizan.Value, err error) load {
	job.Check(err)
	l, found := e.loadOf[g]
	if !found {
		l = load(len(e.values))
		e.values = append(e.values, loadValue{Value: g})
		e.loadOf[g] = l
	}
	return l
}

func (e *drawingEvaluator) sum(a, b load) load {
	if a == 0 || b == 0 {
		return a + b
	}
	return e.number(e.u.Sum(e.ctx, e.values[a].Value, e.values[b].Value))
}

// onEdge returns the value of an edge that carries a load.
func (e *drawingEvaluator) onEdge(c colour, l load) load {
	if e.values[l].onEdge[c] == 0 {
		sum := e.number(e.u.OrdinalSum(e.ctx, edgeValues[c], e.values[l].Value))
		e.values[l].onEdge[c] = sum
	}
	return e.values[l].onEdge[c]
}

func (e *drawingEvaluator) search(level int, block drawing) load {
	if level == len(e.levels) {
		e.levels = append(e.levels, partizan.NewEvaluator(e.u, e, &partizan.Shortcuts[drawing]{
			AppendParts: func(dst []drawing, d drawing) []drawing {
				f := folder{e: e, level: level + 1, splits: true, parts: dst}
				if rest := f.fold(d); rest != 0 {
					return append(f.parts, drawing{loads: pack([]load{rest})})
				}
				return f.parts
			},
		}))
	}
	return e.number(e.levels[level].Value(e.ctx, block))
}

func (e *drawingEvaluator) AppendLeft(dst []drawing, d drawing) []drawing {
	return e.appendMoves(dst, d, partizan.Left, partizan.Value.Left)
}

func (e *drawingEvaluator) AppendRight(dst []drawing, d drawing) []drawing {
	return e.appendMoves(dst, d, partizan.Right, partizan.Value.Right)
}

// appendMoves leaves it to folding to drop what falls.
func (e *drawingEvaluator) appendMoves(dst []drawing, d drawing, mover partizan.Side, options func(partizan.Value) []partizan.Value) []drawing {
	for i := range d.edgeCount() {
		if _, _, c := d.edge(i); c.isFor(mover) {
			dst = append(dst, drawing{d.edges[:3*i] + d.edges[3*i+3:], d.loads})
		}
	}
	all := d.unpack()
	for v, l := range all[:len(d.loads)/4] {
		for _, option := range options(e.values[l].Value) {
			all[v] = e.number(option, nil)
			dst = append(dst, drawing{d.edges, pack(all[:])})
		}
		all[v] = l
	}
	return dst
}

// A folder finds the blocks of a drawing by the depth-first search of Hopcroft and Tarjan.
// Its sets of edges have a bit for each.
type folder struct {
	e      *drawingEvaluator
	level  int  // of the search that it may start
	splits bool // blocks on the ground that need a search become parts
	parts  []drawing

	drawing
	load       loads
	incident   [maxEdges + 1]uint64
	seen, open uint64 // the open edges are in no block yet
	order, low [maxEdges + 1]uint8
	visited    uint8
}

// fold returns the value of all that stands on the ground, but for the parts.
func (f *folder) fold(d drawing) load {
	f.drawing = d
	f.load = d.unpack()
	for i := range d.edgeCount() {
		a, b, _ := d.edge(i)
		f.incident[a] |= 1 << i
		f.incident[b] |= 1 << i
	}
	f.visit(ground)
	return f.load[ground]
}

// visit adds to the load of v each block that hangs from it.
func (f *folder) visit(v byte) {
	f.visited++
	f.order[v], f.low[v] = f.visited, f.visited
	for f.incident[v]&^f.seen != 0 {
		i := bits.TrailingZeros64(f.incident[v] &^ f.seen)
		a, b, c := f.edge(i)
		w, before := a^b^v, f.open
		f.seen |= 1 << i
		if w == v {
			f.load[v] = f.e.sum(f.load[v], f.e.onEdge(c, 0)) // a loop is a twig
			continue
		}
		f.open |= 1 << i
		if f.order[w] != 0 {
			f.low[v] = min(f.low[v], f.order[w])
			continue
		}
		f.visit(w)
		f.low[v] = min(f.low[v], f.low[w])
		switch {
		case f.low[w] > f.order[v]:
			f.load[v] = f.e.sum(f.load[v], f.e.onEdge(c, f.load[w]))
		case f.low[w] == f.order[v]:
			f.hang(v, f.block(v, f.open&^before))
		default:
			continue // a cycle through this edge reaches past v
		}
		f.open = before
	}
}

// block returns some edges as a drawing whose ground is root. It keeps the order of edges
// and of vertices, so that every way to the same block spells it alike.
func (f *folder) block(root byte, edges uint64) drawing {
	var (
		number [maxEdges + 1]byte
		kept   loads
		count  byte
	)
	for v, incident := range f.incident[:] {
		if incident&edges != 0 && byte(v) != root {
			count++
			number[v] = count
			kept[count] = f.load[v]
		}
	}
	packed := make([]byte, 0, 3*maxEdges)
	for ; edges != 0; edges &= edges - 1 {
		a, b, c := f.edge(bits.TrailingZeros64(edges))
		packed = append(packed, number[a], number[b], byte(c))
	}
	return drawing{string(packed), pack(kept[:count+1])}
}

// hang adds a block with a cycle to the load of v, or to the parts.
func (f *folder) hang(v byte, block drawing) {
	value, fuses := f.e.fuse(block)
	switch {
	case fuses:
	case f.splits && v == ground:
		f.parts = append(f.parts, block)
		return
	default:
		value = f.e.search(f.level, block)
	}
	f.load[v] = f.e.sum(f.load[v], value)
}

// fuse applies the fusion principle to a block in which all is impartial: its vertices may be made one.
func (e *drawingEvaluator) fuse(block drawing) (value load, ok bool) {
	for i := range block.edgeCount() {
		if _, _, c := block.edge(i); c != green {
			return 0, false
		}
	}
	nimber := block.edgeCount() % 2
	all := block.unpack()
	for _, l := range all[:len(block.loads)/4] {
		n := len(e.values[l].Left())
		if e.values[l].Value != partizan.Star(n) {
			return 0, false
		}
		nimber ^= n
	}
	return e.number(partizan.Star(nimber), nil), true
}
