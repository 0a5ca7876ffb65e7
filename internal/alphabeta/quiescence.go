// Where the search stops: at a horizon, or where its depth runs out. If the user has said which
// moves are noisy, a quiescence search goes on with those, and the mover may stand pat instead.

package alphabeta

import "slices"

// horizon returns the result of a horizon.
func (w *worker[S, M]) horizon(f *frame[S, M]) result {
	if w.mode == heuristicSearch {
		return result{w.estimate(&f.node, -maxEstimate, maxEstimate), heuristic}
	}
	return result{inexact: heuristic}
}

// leaf returns the result of a node that is not over, where the depth runs out and no move is noisy.
func (w *worker[S, M]) leaf(f *frame[S, M], hi int64) result {
	beta, lo := f.beta, f.best
	r := result{inexact: pathDependent} // as for a repetition, a proof that came by a shorter line might do better
	stuck := min(max(w.stuck, lo), hi)
	if w.mode == heuristicSearch {
		r = result{w.estimate(&f.node, lo, hi), heuristic}
		// The player may have no move. Listing the moves is worth while only if that would turn the search.
		switch {
		case w.isMatch():
			return r
		case r.value < beta && stuck < beta:
			return result{max(r.value, stuck), heuristic}
		case r.value >= beta && stuck >= beta:
			return result{min(r.value, stuck), heuristic}
		}
	}
	if w.list(&f.node); len(f.moves) == 0 {
		return result{value: stuck}
	}
	w.unstored++
	return r
}

// quiesce searches the noisy moves of a node past the depth. It returns the new top frame, as backUp does.
func (w *worker[S, M]) quiesce(f *frame[S, M], hi int64) *frame[S, M] {
	standPat := result{w.estimate(&f.node, f.best, hi), heuristic}
	if standPat.value >= f.beta {
		return w.backUp(f.parent, standPat)
	}
	start := len(w.order)
	w.order, _ = w.moveHistory.appendRanked(w.order, f.moves, f.player, f.ply)
	noisy := slices.DeleteFunc(w.order[start:], func(m rankedMove) bool {
		w.job.Poll()
		return !w.Noisy(&f.position, f.moves[m.index()])
	})
	w.order = w.order[:start+len(noisy)]
	if len(w.order) == start {
		return w.backUp(f.parent, standPat)
	}
	slices.Sort(w.order[start:])
	f.best = standPat.value
	w.push(f)
	if !f.measured {
		w.extend(f)
	}
	f.inexact, f.start, f.ordered = heuristic, int32(start), true
	w.beginOrder(f, f.known.Move())
	return f
}
