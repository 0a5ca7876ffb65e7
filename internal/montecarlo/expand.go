package montecarlo

import (
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/engine/referee"
)

// plantRoot starts a new tree. It calls none of the rules.
func (w *worker[S, M]) plantRoot() {
	w.tree.clear()
	w.moves = append(w.moves[:0], w.match.Listed()...)
	w.addNode(state{turn: w.match.Turn()})
}

// expand returns a node for the position at the end of the path. There is none if the match
// would be over there, and then it returns the proof, or if the tree is full.
func (w *worker[S, M]) expand() (*node[M], proof) {
	w.moves = w.rules.List(w.moves, &w.position)
	if len(w.moves) == 0 {
		return nil, proof{endings: endingOf(w.rules.Winner(&w.position))}
	}
	if w.tree.layout.MayBeNaN {
		w.rules.MustEqualThemselves(&w.position, w.moves)
	}
	s := state{turn: w.rules.Turn(&w.position)}
	if !w.rules.NeedsCopy {
		s.hash = w.rules.Content.Hash(&w.position)
		times := w.timesSeen(s.hash)
		if times+1 >= referee.DrawAt {
			return nil, proof{endings: calledDrawn}
		}
		s.repeated = times > 0
	}
	child := w.addNode(s)
	if child == 0 {
		return nil, proof{endings: unknown}
	}
	last := w.path[len(w.path)-1]
	w.tree.lock(last.node)
	if last.edge.child == 0 { // unless another worker was quicker
		last.edge.child = child
	}
	child = last.edge.child
	w.tree.unlock(last.node)
	return w.tree.node(child), proof{}
}

// timesSeen returns how often the position has come before, in the match and on the path, since
// chance last moved. On the path it trusts the hash, since a draw by repetition is no proof.
func (w *worker[S, M]) timesSeen(hash uint64) (times int) {
	for i := len(w.path) - 1; i > 0; i-- {
		n := w.path[i].node
		if n.turn == referee.Chance {
			return times
		}
		if n.hash == hash {
			times++
		}
	}
	return times + w.match.Times(&w.position)
}

// addNode adds a node with the moves in w.moves, and returns its number, or 0 if there is no room.
func (w *worker[S, M]) addNode(s state) uint32 {
	w.meet(s.turn)
	s.endings, s.seed = unknown, uint16(w.Uint64())
	listed := len(w.moves)
	w.listEdges(w.moves)
	if s.turn == referee.Chance {
		for i := range w.edges {
			w.edges[i].amaf.visits /= float32(listed)
		}
	} else {
		w.sawRepeats = w.sawRepeats || len(w.edges) < listed
		w.setPriors(s.turn)
	}
	return w.tree.add(s, w.edges)
}

// listEdges makes w.edges the distinct moves, and counts in their AMAF visits how often each is listed.
func (w *worker[S, M]) listEdges(moves []M) {
	size := 2 << bits.Len(uint(len(moves)))
	shift := 64 - bits.Len(uint(size-1))
	w.index = slices.Grow(w.index[:0], size)[:size] // a hash table of places in w.edges, plus 1
	clear(w.index)
	w.edges = w.edges[:0]
	for i := range moves {
		move := &moves[i]
		hash := w.slots.hash(move)
		at := int(hash >> shift)
		for w.index[at] != 0 && w.edges[w.index[at]-1].move != *move {
			at = (at + 1) & (size - 1)
		}
		if w.index[at] == 0 {
			w.edges = append(w.edges, edge[M]{move: *move, slot: w.slots.ofHash(hash), proof: proof{endings: unknown}})
			w.index[at] = int32(len(w.edges))
		}
		w.edges[w.index[at]-1].amaf.visits++
	}
}

// setPriors gives the new edges a first estimate: the value of the player's last move, bettered or worsened by MAST.
func (w *worker[S, M]) setPriors(turn int) {
	base := float32(w.drawShare())
	if last := w.lastStepOf(turn, len(w.path)); last != nil {
		base = last.value
	}
	p, lot := &w.policy, w.Uint64()
	var visits, scale float32 = blindPriorVisits, 0
	if p.pays() {
		visits, scale = priorVisits, priorScale
	}
	for i := range w.edges {
		e := &w.edges[i]
		lot *= golden
		tieBreak := float32(int32(lot >> 51))
		value := base + (scale*float32(p.lessons[w.key(e.slot, turn)].value)+tieBreak)/one
		e.amaf = amafTally{visits, visits * min(max(value, 0), 1)}
	}
}
