// The one search behind every call: alpha-beta with a null window. It asks whether the score of the
// root is at least beta, and it fails soft: the result is a lower bound if it is at least beta, and an
// upper bound if not. A result is a proof only if the search reached it without an evaluation and
// without meeting a repeated position.
//
// Most nodes are near the leaves, where the table and move ordering may cost more than they save. The
// others are tracked: they are hashed, checked for repetition, and may be looked up and ordered.

package alphabeta

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/transposition"
)

// A mode is how a search treats what it cannot see the end of.
type mode uint8

const (
	// proofSearch looks for a proof, and an inexact result says nothing.
	proofSearch mode = iota
	// heuristicSearch takes the evaluation at its depth and at a horizon, and 0 for a repetition.
	heuristicSearch
	// mateSearch asks whether the game is won, or lost, within some plies. Beta counts
	// them down, so the search ends by itself and always gives a proof, even among cycles.
	mateSearch
)

// maxUnstored is when a proofSearch gives up among cycles. What rests on a repetition is
// not stored, so going on could take time exponential in the number of positions.
const maxUnstored = 1 << 17

// A nullWindow is one search of the root.
type nullWindow struct {
	mode  mode
	beta  int64
	depth int
	first int     // the move to try first, or -1
	moves []int32 // if not nil, the only moves to try, in the order for those after the first
	// keepProofs gives a position a second entry in the table where a new result would displace a proof.
	keepProofs bool
}

// A worker searches on one goroutine.
type worker[S, M comparable] struct {
	rules[S, M]
	nullWindow
	stack[S, M]
	share
	search *Search[S, M]
	job    *job.Job
	table  *transposition.Table[S]

	listing     listingStatistics
	moveHistory *moveHistory[M] // under match rules
	// tracksAll is false while a proof may leave nodes untracked. It may then miss a repetition,
	// but goes round the cycle only until it comes to a ply that probes, as each new one does.
	tracksAll  bool
	prefetches bool     // the table is past the cache, and listing moves allocates nothing
	hashes     []uint64 // for orderBySuccessors

	nodes    int64 // the positions visited in this call
	unstored int   // the results of this search that could not be stored
	cyclic   bool  // it has met a repetition

	done   bool
	result result // once done
	move   int    // the index of the root's move that reached beta
}

// run searches until the root is settled or the worker must pause. Each turn of its loop visits
// the position after the top frame's current move, and either settles it or expands it.
func (w *worker[S, M]) run() {
	for f := w.top; f != nil; {
		if w.nodes >= w.due {
			if f = w.checkIn(f); f == nil {
				return
			}
		}
		w.job.Poll()
		w.nodes++

		child := f.child
		lo, hi, over := w.play(&f.node, f.at, &child.node)
		beta := w.betaAfter(f)
		switch {
		case lo >= beta:
			f = w.backUp(f, result{value: lo})
			continue
		case hi < beta:
			f = w.backUp(f, result{value: hi})
			continue
		case over:
			f = w.backUp(f, w.horizon(child))
			continue
		}

		child.visit = visit{beta: beta, best: lo, nodes: w.nodes}
		if w.probesChild(f) || w.tracksAll || child.expects(orderedNodes) {
			f = w.visitTracked(f, hi)
			continue
		}
		child.own(w.successors.AppendMoves(child.moves[:0], child.position)) // w.list, without the call
		if len(child.moves) == 0 {
			f = w.backUpStuck(f)
			continue
		}
		f = child
		if !f.measured {
			w.extend(f)
		}
	}
}

// betaAfter returns the beta at f's child that tells whether the move to it is worth f's beta.
func (w *worker[S, M]) betaAfter(f *frame[S, M]) int64 {
	beta := f.beta
	if w.mode == mateSearch {
		beta += beta>>63 | 1 // the end must be a ply nearer
	}
	return f.child.betaFor(beta)
}

// visitTracked settles or expands the child of the top frame, f, whose static bounds do not
// settle it. Hi is the upper of those. It returns the new top frame, as backUp does.
func (w *worker[S, M]) visitTracked(f *frame[S, M], hi int64) *frame[S, M] {
	child := f.child
	if w.needsKey {
		child.position = w.keys.Key(child.position)
	}
	child.hash = w.table.Hash(&child.position)
	// A repetition comes before the table, whose estimate knows nothing of this line.
	if w.mayRepeat(child.hash) {
		if r, repeats := w.repetition(child, hi); repeats {
			return w.backUp(f, r)
		}
	}
	pastDepth := int(f.ply) >= w.depth
	if pastDepth && (w.Noisy == nil || w.mode != heuristicSearch) {
		return w.backUp(f, w.leaf(child, hi))
	}
	if f.large && w.table.Shared && w.postpone(f) {
		return f
	}

	listed := w.isMatch()
	if w.probesChild(f) {
		// Most positions have no entry, so the moves are listed while the bucket is on its way. An ordered frame has fetched it already.
		if w.prefetches && !f.ordered {
			w.table.Prefetch(child.hash)
			w.list(&child.node)
			listed = true
		}
		child.probed, child.known = true, w.table.Find(child.hash, &child.position)
		if child.known == 0 {
			f.probes.add(0, probeCost)
		} else if r, settled := w.consult(child); settled {
			return w.backUp(f, r)
		}
	}
	if !listed {
		child.own(w.successors.AppendMoves(child.moves[:0], child.position))
	}
	if len(child.moves) == 0 {
		return w.backUpStuck(f)
	}
	if pastDepth {
		return w.quiesce(child, hi)
	}

	w.push(child)
	if !child.measured {
		w.extend(child)
	}
	if first := child.known.Move(); uint(first) < uint(len(child.moves)) {
		child.at, child.first = int32(first), int32(first)
	}
	if child.expects(orderedNodes) || w.isMatch() {
		w.orderMoves(child)
	}
	return child
}

// backUpStuck is backUp for a child that is not over and has no move.
func (w *worker[S, M]) backUpStuck(f *frame[S, M]) *frame[S, M] {
	w.listing.stuck = true
	return w.backUp(f, result{value: w.stuck})
}

// backUp gives the top frame, f, the result of the position after its current move, and closes
// each frame that this settles. It returns the new top frame, or nil if the search is done.
func (w *worker[S, M]) backUp(f *frame[S, M], r result) *frame[S, M] {
	for ; ; f = f.parent {
		r.value = w.worth(&f.child.node, r.value)
		if !w.hasDistances && (!isSmall(r.value) || !isSmall(int64(f.child.gain))) {
			r.value = f.checkWorth(r.value)
		}
		if r.value < f.beta || r.inexact != 0 && w.mode != heuristicSearch {
			// To fall short of beta every move must, so each one's inexactness counts.
			f.best = max(f.best, r.value)
			f.inexact |= r.inexact
			if !f.ordered {
				if f.advanceAsListed() {
					return f
				}
			} else if w.advance(f) {
				return f
			}
			r, f.at = result{f.best, f.inexact}, -1
		} else if w.isMatch() || w.listing.stuck {
			w.learnFromCutoff(f)
		}

		nodes := w.nodes - f.nodes
		f.countNodes(nodes)
		if f.tracked || nodes >= largeNodes {
			if w.close(f, r); w.done {
				return nil
			}
		}
	}
}

// close pops the top frame, f, which is settled, and keeps its result if that is the root's or worth storing.
func (w *worker[S, M]) close(f *frame[S, M], r result) {
	move := int(f.at)
	if move < 0 {
		move = f.known.Move()
	}
	if !f.tracked {
		f.hash = w.table.Hash(&f.position)
	}
	w.unclaim(f)
	w.pop(f)
	switch nodes := w.nodes - f.nodes; {
	case r.inexact != 0 && w.mode == proofSearch && w.unstored > maxUnstored:
		w.done, w.result = true, result{inexact: pathDependent}
	case f.parent == nil:
		w.done, w.result, w.move = true, r, move
	case f.probed || f.large || nodes >= largeNodes:
		w.store(f, r, move)
	}
}
