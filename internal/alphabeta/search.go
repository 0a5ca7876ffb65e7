// The one search behind every call: alpha-beta with a null window. It asks whether the score of the
// root is at least beta, and it fails soft: the result is a lower bound if it is at least beta, and an
// upper bound if not. A result is a proof only if the search reached it without an evaluation and
// without meeting a repeated position.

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
	plies       plyStatistics
	moveHistory *moveHistory[M] // under match rules
	// hashesAll is false while a proof need not hash the positions that it does not probe. It may then miss a repetition,
	// but only goes round the cycle once more.
	hashesAll  bool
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
			if f = w.checkIn(); f == nil {
				return
			}
		}
		w.job.Poll()
		w.nodes++

		child := f.child
		lo, hi, over := w.play(&f.node, f.at, &child.node)
		beta := w.betaFor(&child.node, f.beta)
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

		child.hash, child.known, child.probed = unhashed, 0, f.large || w.plies.worthProbing(f.ply, w.nodes)
		if child.probed || w.hashesAll || f.ply >= countedPlies {
			if w.needsKey {
				child.position = w.keys.Key(child.position)
			}
			child.hash = w.table.Hash(&child.position)
			// A repetition comes before the table, whose estimate knows nothing of this line.
			if w.mayRepeat(child.hash) {
				if r, repeats := w.repetition(child, lo, hi); repeats {
					f = w.backUp(f, r)
					continue
				}
			}
		}
		depth := w.depth - int(f.ply)
		if depth <= 0 && (w.Noisy == nil || w.mode != heuristicSearch) {
			f = w.backUp(f, w.leaf(child, beta, lo, hi))
			continue
		}
		if f.large && w.table.Shared && w.postpone(f) {
			continue
		}

		// Most positions have no entry, so the moves are listed while the bucket is on its way, unless it has been fetched already.
		listEarly := child.probed && w.prefetches && !f.large && (f.next == 0 || !w.prefetchesSiblings(f))
		if listEarly {
			w.table.Prefetch(child.hash)
			w.list(&child.node)
		}
		if child.probed {
			if r, settled := w.probe(child, beta); settled {
				f = w.backUp(f, r)
				continue
			}
		}
		if !listEarly {
			w.list(&child.node)
		}
		switch {
		case len(child.moves) == 0:
			w.listing.stuck = true
			f = w.backUp(f, result{value: w.stuck})
		case depth <= 0:
			f = w.quiesce(child, beta, lo, hi)
		default:
			f = child
			w.expand(f, beta, lo)
			if w.moveHistory != nil || w.plies.expects(f.ply, sortedNodes) {
				w.orderMoves(f)
			}
		}
	}
}

// backUp gives the top frame, f, the result of the position after its current move, and closes
// each frame that this settles. It returns the new top frame, or nil if the root is settled.
func (w *worker[S, M]) backUp(f *frame[S, M], r result) *frame[S, M] {
	for {
		r.value = w.worth(&f.child.node, r.value)
		if !w.hasDistances() && (!isSmall(r.value) || !isSmall(int64(f.child.gain))) {
			r.value = f.checkWorth(r.value)
		}
		move := int(f.at)
		if r.value < f.beta || r.inexact != 0 && w.mode != heuristicSearch {
			// To fall short of beta every move must, so each one's inexactness counts.
			f.best = max(f.best, int32(r.value))
			f.inexact |= r.inexact
			if f.start == unordered {
				if f.next == 0 && w.prefetchesSiblings(f) {
					w.prefetchSiblings(f)
				}
				if f.advanceAsListed() {
					return f
				}
			} else if w.advance(f) {
				return f
			}
			r, move = result{int64(f.best), f.inexact}, f.known.Move()
		} else if w.moveHistory != nil || w.listing.stuck {
			w.learnFromCutoff(f)
		}

		w.pop(f)
		if w.mode == proofSearch && w.unstored > maxUnstored && r.inexact != 0 {
			w.done, w.result = true, result{inexact: pathDependent}
			return nil
		}
		if f.parent == nil {
			w.done, w.result, w.move = true, r, move
			return nil
		}
		w.plies.countNodes(f.ply, w.nodes-f.nodes)
		if f.probed || f.large || w.nodes-f.nodes >= largeNodes {
			w.store(f, r, move)
		}
		f = f.parent
	}
}

// checkWorth returns the worth of f's current move within the range of scores, or ends the job if the game is at fault.
func (f *frame[S, M]) checkWorth(worth int64) int64 {
	switch gain := int64(f.child.gain); {
	case !inRange(gain):
		failRange(f.position, "a move has the gain", gain)
	case !inRange(worth) && worth > 0 == (worth >= f.beta):
		failRange(f.position, "the gains and the score add up to", worth)
	}
	// A bound that is out of range on its open side shows no fault in the game.
	return min(max(worth, -MaxScore), MaxScore)
}
