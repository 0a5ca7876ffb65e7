// Move ordering. The move that the table names comes first. Most frames then try the rest as the rules
// list them, and a few are ordered: their moves are ranked in stack.order.
//
// Where each move holds its position, a large frame looks at all of them before it searches one, and
// puts first any that is known to reach beta: an enhanced transposition cutoff (Plaat and others, 1996).
// Under match rules a move is played only when it is searched, and is ranked by what it did elsewhere.

package alphabeta

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/mem/raw"
)

// A rankedMove is a move's index with its merit. The least has the most merit and, among equals, comes first in the list.
type rankedMove uint64

func ranked(index int, merit int32) rankedMove {
	return rankedMove(uint32(math.MaxInt32-merit))<<32 | rankedMove(index)
}

func (m rankedMove) index() int32 { return int32(m) }

// chooseFirst sets the first move of a frame that has just been expanded.
func (w *worker[S, M]) chooseFirst(f *frame[S, M]) {
	first := f.known.Move()
	if first >= len(f.moves) {
		first = -1
	}
	threshold := int32(largeNodes)
	if w.sorts() {
		threshold = sortedNodes
	}
	if w.plies.expects(f.ply, threshold) && int(f.ply) < w.depth {
		w.claim(f)
		if w.killers == nil {
			w.orderBySuccessors(f, first)
			return
		}
	}
	if first < 0 {
		first = 0
		if w.killers != nil {
			first = w.killers.best(f.moves, f.player, f.ply)
		}
	}
	f.at, f.first, f.next = int32(first), int32(first), 0
}

// chooseFirstOfRoot is chooseFirst for the root.
func (w *worker[S, M]) chooseFirstOfRoot(f *frame[S, M]) {
	f.large = true
	if w.moves == nil {
		w.orderBySuccessors(f, w.first)
		return
	}
	f.start = 0
	for _, index := range w.moves {
		w.order = append(w.order, ranked(int(index), 0))
	}
	w.beginOrder(f, w.first)
}

// sorts reports whether large frames sort their moves by the evaluation.
func (w *worker[S, M]) sorts() bool { return w.mode == heuristicSearch && w.Evaluate != nil }

// orderBySuccessors orders a frame by what is known of the positions after its moves.
func (w *worker[S, M]) orderBySuccessors(f *frame[S, M], first int) {
	f.start, w.hashes = int32(len(w.order)), w.hashes[:0]
	child, sorts := f.child, w.sorts()
	cutoff, cutoffWorth := -1, f.beta-1
	var buffer [32]uintptr
	lines := buffer[:0]
	for i := range f.moves {
		w.job.Poll()
		lo, hi, over := w.play(&f.node, int32(i), &child.node)
		if worth := min(w.worth(&child.node, lo), w.worth(&child.node, hi)); worth > cutoffWorth {
			cutoff, cutoffWorth = i, worth
		}
		var merit, hash = int64(0), uint64(0)
		if !over {
			if w.needsKey {
				child.position = w.keys.Key(child.position)
			}
			if hash = w.table.Hash(&child.position); len(lines) < len(buffer)-1 {
				lines = w.table.Addresses(lines, hash)
			}
		}
		if sorts && over && lo == hi {
			merit = child.worth(lo)
		} else if sorts {
			merit = child.worth(w.estimate(&child.node, lo, hi))
		}
		w.order, w.hashes = append(w.order, ranked(i, int32(min(max(merit, -MaxScore), MaxScore)))), append(w.hashes, hash)
	}
	raw.Prefetch(lines)
	if sorts {
		slices.Sort(w.order[f.start:])
	}
	for i, hash := range w.hashes {
		if hash == 0 || !w.table.MayHold(hash) {
			continue
		}
		if worth, ok := w.knownWorth(f, i, hash); ok && worth > cutoffWorth {
			cutoff, cutoffWorth = i, worth
		}
	}
	if cutoff >= 0 {
		first = cutoff
	}
	w.beginOrder(f, first)
}

// knownWorth returns the worth of one of f's moves, if the table settles it.
func (w *worker[S, M]) knownWorth(f *frame[S, M], index int, hash uint64) (worth int64, ok bool) {
	child := f.child
	w.follow(&f.node, int32(index), &child.node)
	if w.needsKey {
		w.job.Poll()
		child.position = w.keys.Key(child.position)
	}
	e := w.table.Find(hash, &child.position)
	if e == 0 {
		return 0, false
	}
	r, settled := w.read(child, e, w.betaFor(&child.node, f.beta))
	return w.worth(&child.node, r.value), settled && (r.inexact == 0 || w.mode == heuristicSearch)
}

// beginOrder makes a move, or else the best ranked, the current one of a frame that has just been ordered.
func (w *worker[S, M]) beginOrder(f *frame[S, M], first int) {
	order := w.order[f.start:]
	for i := 1; i < len(order) && first >= 0; i++ {
		if m := order[i]; int(m.index()) == first {
			copy(order[1:], order[:i])
			order[0] = m
			break
		}
	}
	f.at, f.next, f.first = order[0].index(), f.start+1, int32(len(w.order))
}

// advanceAsListed makes the next move of a frame that is not ordered current, if there is one.
func (f *frame[S, M]) advanceAsListed() bool {
	at := f.next
	if at == f.first {
		at++
	}
	f.at, f.next = at, at+1
	return int(at) < len(f.moves)
}

// advance makes the next move of the top frame current, if there is one. Under match
// rules most frames need only their first move, so the rest are not ranked until now.
func (w *worker[S, M]) advance(f *frame[S, M]) bool {
	if f.start == unordered {
		f.start = int32(len(w.order))
		w.order = w.killers.appendRanked(w.order, f.moves, f.player, f.ply)
		w.order[f.start+f.at] = rankedMove(f.at) // it has been tried, and this is the least
		slices.Sort(w.order[f.start:])
		f.next, f.first = f.start+1, int32(len(w.order))
	}
	if int(f.next) == len(w.order) {
		return false
	}
	f.at = w.order[f.next].index()
	f.next++
	return true
}

// rewardCutoff takes note that the current move of the top frame has reached beta.
func (w *worker[S, M]) rewardCutoff(f *frame[S, M]) {
	var tried []rankedMove
	if f.start != unordered {
		tried = w.order[f.start : f.next-1]
	}
	w.killers.reward(f.moves, f.at, tried, f.player, f.ply, w.nodes-f.nodes)
}
