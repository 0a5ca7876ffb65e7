package montecarlo

// Selection is UCT (Kocsis and Szepesvári) with RAVE (Gelly and Silver). An edge's value blends its own
// visits with those of AMAF, of which m count as m/(1+bias·m). The bias is learnt: see backup.go.

import (
	"math"

	"github.com/cgt/cgt/internal/engine/referee"
)

// maxDepth bounds the tree, where a cycle that the match does not call a draw would go on for ever.
const maxDepth = 512

// descend selects moves from the root, until a position that is proved or has no node. It returns
// what is known of that. A position gets its node at its second visit, since most have only one.
func (w *worker[S, M]) descend() (leaf proof) {
	t := &w.tree
	w.chooseSpread()
	for n := w.followStem(); ; {
		t.lock(n)
		if !n.scanned && w.scanIsDue(n) {
			t.unlock(n)
			w.scan(n)
			t.lock(n)
		}
		e, value, canDraw := w.selectEdge(n)
		if e == nil {
			leaf = n.proof
			t.unlock(n)
			return leaf
		}
		visits := 1.0
		stemGrows := w.stem.simulations == 0 && len(w.path) == w.stem.length
		if stemGrows && e.visits >= stemVisits && e.child != 0 && n.turn != referee.Chance && !canDraw {
			visits = float64(burst)
			w.stem.length++
			w.stem.child = e.child
		}
		n.visits += visits
		e.visits += visits
		child, isNew := e.child, e.visits == 1
		leaf = e.proof
		t.unlock(n)
		w.path = append(w.path, step[M]{node: n, edge: e, value: value, canDraw: canDraw})

		w.poll(len(w.path) - 1)
		w.play(n, e)
		switch {
		case leaf.endings.settled():
			return leaf
		case child != 0:
			n = t.node(child)
		case isNew || len(w.path) >= maxDepth || t.full.Load():
			return leaf
		default:
			if n, leaf = w.expand(); n == nil {
				return leaf
			}
		}
	}
}

// followStem plays the moves of the stem, if the path has one left, and returns the node that they lead to.
func (w *worker[S, M]) followStem() *node[M] {
	if w.stem.length == 0 {
		return w.tree.node(w.tree.root)
	}
	for i := range w.path {
		w.poll(i)
		w.play(w.path[i].node, w.path[i].edge)
	}
	return w.tree.node(w.stem.child)
}

func (w *worker[S, M]) play(n *node[M], e *edge[M]) {
	if n.turn != referee.Chance {
		w.record(e.slot, n.turn)
	}
	w.rules.Game.Play(&w.position, e.move)
}

// selectEdge returns the move to try at n, or nil if n is proved, with its value and whether the mover has
// a proved draw instead. It never selects a proved move, so each simulation brings the next proof nearer.
func (w *worker[S, M]) selectEdge(n *node[M]) (_ *edge[M], value float32, canDraw bool) {
	atRoot := len(w.path) == 0
	switch {
	case atRoot && w.answered(n), !atRoot && n.endings.settled():
		return nil, 0, false
	case n.turn == referee.Chance:
		w.sawChance = true
		return n.drawLot(), w.path[len(w.path)-1].value, false
	}
	spread := w.spread * roughLog(float32(n.visits)+2)
	if !atRoot {
		// Rewards vary less where a game is nearly decided, so less exploring will do.
		v := w.path[len(w.path)-1].value
		spread *= max(4*v*(1-v), 0.1)
	} else if w.Exploration == 0 && !w.policy.pays() {
		spread *= blindRootSpread
	}
	// The bound and the place share a word, so that finding the best takes no branch.
	best, bias := int64(-1), w.bias
	for i := range n.edges {
		e := &n.edges[i]
		if e.endings != unknown && !e.endings.openTo(n.turn) {
			canDraw = canDraw || e.endings.within(anyDraw)
			continue
		}
		value, weight := e.blend(bias)
		certainty := (float32(e.visits)+1)*weight + amafCertainty*e.amaf.visits
		bound := value + float32(math.Sqrt(float64(spread*weight/certainty)))
		best = max(best, int64(math.Float32bits(bound))<<32|int64(i))
	}
	switch {
	case best >= 0:
		e := &n.edges[uint32(best)]
		value, _ = e.blend(bias)
		return e, value, canDraw
	case atRoot:
		return nil, 0, false
	}
	// The mover loses whatever it does, but has a say in who wins.
	return &n.edges[w.below(len(n.edges))], 0, false
}

// chooseSpread sets the square of the exploration constant, by what is known of the game.
func (w *worker[S, M]) chooseSpread() {
	if w.Exploration > 0 {
		w.spread = float32(w.Exploration * w.Exploration)
		return
	}
	w.spread = defaultExploration * defaultExploration
	if !w.policy.pays() {
		w.spread *= blindSpread
	}
	if w.sawChance {
		w.spread *= luckySpread
	}
}

// blend returns the value of a move, and the weight in it of a real visit against one of AMAF.
func (e *edge[M]) blend(bias float32) (value, weight float32) {
	weight = 1 + bias*e.amaf.visits
	return (float32(e.wins)*weight + e.amaf.wins) / (float32(e.visits)*weight + e.amaf.visits), weight
}

// roughLog returns the natural logarithm to within 0.06, from the bits of x.
func roughLog(x float32) float32 {
	return float32(int32(math.Float32bits(x))-127<<23) * (math.Ln2 / (1 << 23))
}

// drawLot returns a move of chance. The draws at a node follow the multiples of the golden ratio
// from a random start: each is fair, and together they match the odds far sooner than independent ones.
func (n *node[M]) drawLot() *edge[M] {
	lot := float32((uint64(n.seed)<<48+uint64(n.visits)*golden)>>40) / (1 << 24)
	last := len(n.edges) - 1
	for i := range n.edges[:last] {
		if lot -= n.edges[i].amaf.visits; lot < 0 {
			return &n.edges[i]
		}
	}
	return &n.edges[last]
}
