// Move ordering. The move that the table names comes first. Most frames then try the rest as the rules
// list them, and a few are ordered: their moves are ranked in stack.order.
//
// Where each move holds its position, a frame may look at all of them before it searches one, and
// puts first any that is known to reach beta: an enhanced transposition cutoff (Plaat and others, 1996).
// It may also sort them: by the evaluation or, in a proof under normal play, by how few replies they leave.
// Under match rules a move is played only when it is searched, and is ranked by what it did elsewhere.

package alphabeta

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/mem/raw"
)

// The rules' order counts as good while fewer than one cutoff in lateOdds is late.
const lateOdds = 32

// A rankedMove is a move's index with its merit. The least has the most merit and, among equals, comes first in the list.
type rankedMove uint64

func ranked(index int, merit int32) rankedMove {
	return rankedMove(uint32(math.MaxInt32-merit))<<32 | rankedMove(index)
}

func (m rankedMove) index() int32 { return int32(m) }

// orderMoves orders a frame that has just been expanded, if that is likely to pay.
func (w *worker[S, M]) orderMoves(f *frame[S, M]) {
	first := f.known.Move()
	if first >= len(f.moves) {
		first = -1
	}
	if int(f.ply) < w.depth {
		looks := !w.isMatch() && w.worthLooking(f)
		if looks || f.expects(largeNodes) {
			w.claim(f)
		}
		if looks {
			w.orderBySuccessors(f, first)
		}
	}
	if w.isMatch() {
		w.orderByHistory(f, first)
	}
}

// worthLooking reports whether to look at all the successors of a frame. In the largest frames that costs
// next to nothing, and workers can share out the moves of a frame only if it is ordered.
func (w *worker[S, M]) worthLooking(f *frame[S, M]) bool {
	return f.looks > 0 || w.nodes%lookOdds == 0 || w.sortsByEvaluation() || w.sortsByMobility() ||
		f.expects(4*largeNodes) || w.table.Shared && f.expects(largeNodes)
}

// orderByHistory orders a frame by what its moves did elsewhere. Most frames
// need only their first move, so the rest are not sorted until that has failed.
func (w *worker[S, M]) orderByHistory(f *frame[S, M], first int) {
	f.start, f.ordered = int32(len(w.order)), true
	w.order, f.at = w.moveHistory.appendRanked(w.order, f.moves, f.player, f.ply)
	if first >= 0 {
		f.at = int32(first)
	}
	order := w.order[f.start:]
	order[0], order[f.at] = order[f.at], order[0]
	f.next, f.first = f.start+1, int32(len(w.order))
}

// orderRoot is orderMoves for the root, which is always ordered.
func (w *worker[S, M]) orderRoot(f *frame[S, M]) {
	f.large = true
	switch {
	case w.moves != nil:
		f.ordered = true
		for _, index := range w.moves {
			w.order = append(w.order, ranked(int(index), 0))
		}
		w.beginOrder(f, w.first)
	case w.isMatch():
		w.orderByHistory(f, w.first)
	default:
		w.orderBySuccessors(f, w.first)
	}
}

// listingStatistics say whether the order in which the rules list moves is worth improving on.
type listingStatistics struct {
	stuck         bool  // some player has had no move
	cutoffs, late int64 // in frames that were not ordered; a late one did not come from the first move
}

func (w *worker[S, M]) sortsByEvaluation() bool {
	return w.mode == heuristicSearch && w.Evaluate != nil
}

// sortsByMobility reports whether the game is lost by having no move, and the rules' own first choice often fails.
// A move that leaves few replies is then the likeliest to win, and the cheapest to prove.
func (w *worker[S, M]) sortsByMobility() bool {
	return w.listing.stuck && w.stuck < 0 && w.mode != heuristicSearch && w.listing.late*lateOdds > w.listing.cutoffs
}

// merit returns how good the move to a node looks, for a frame that sorts its moves.
func (w *worker[S, M]) merit(n *node[S, M], lo, hi int64, over bool) int64 {
	switch {
	case over && lo == hi:
		return n.worth(lo)
	case w.mode == heuristicSearch:
		return n.worth(w.estimate(n, lo, hi))
	case over:
		return 1 - MaxScore
	}
	w.list(n)
	return -int64(len(n.moves))
}

// orderBySuccessors orders a frame by what is known of the positions after its moves.
func (w *worker[S, M]) orderBySuccessors(f *frame[S, M], first int) {
	f.start, f.ordered, w.hashes = int32(len(w.order)), true, w.hashes[:0]
	child, sorts := f.child, w.sortsByEvaluation() || w.sortsByMobility()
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
				both := w.table.Addresses(hash)
				lines = append(lines, both[0], both[1])
			}
		}
		if sorts {
			merit = w.merit(&child.node, lo, hi, over)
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
	saved := int32(0)
	if cutoff >= 0 {
		if cutoff != max(first, 0) {
			saved = child.meanNodes / meanScale
		}
		first = cutoff
	}
	f.looks.add(saved, int32(min(len(f.moves), maxBalance))*probeCost)
	w.beginOrder(f, first)
}

// knownWorth returns the worth of one of f's moves, if the table settles it.
func (w *worker[S, M]) knownWorth(f *frame[S, M], index int, hash uint64) (worth int64, ok bool) {
	child := f.child
	w.job.Poll()
	w.play(&f.node, int32(index), &child.node)
	child.position, child.beta = w.key(child.position), w.betaAfter(f)
	e := w.table.Find(hash, &child.position)
	if e == 0 {
		return 0, false
	}
	r, settled := w.read(child, e)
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

// advance makes the next move of the top frame, which is ordered, current, if there is one.
func (w *worker[S, M]) advance(f *frame[S, M]) bool {
	if f.next == f.start+1 && w.isMatch() && f.parent != nil {
		slices.Sort(w.order[f.next:])
	}
	if int(f.next) == len(w.order) {
		return false
	}
	f.at = w.order[f.next].index()
	f.next++
	return true
}

// learnFromCutoff takes note that the current move of the top frame has reached beta.
func (w *worker[S, M]) learnFromCutoff(f *frame[S, M]) {
	if w.isMatch() {
		w.moveHistory.reward(f.moves, f.at, w.order[f.start:f.next-1], f.player, f.ply, w.nodes-f.nodes)
	} else if !f.ordered {
		w.listing.cutoffs++
		w.listing.late += int64(min(f.next, 1))
	}
}
