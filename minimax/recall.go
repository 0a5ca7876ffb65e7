package minimax

import "github.com/cgt/cgt/internal/transposition"

// find returns the entry of a key from the shared table, or else from the worker's own, or 0.
func (w *worker[S]) find(hash uint64, key *S) transposition.Entry {
	if e := w.table.Find(hash, key); e != 0 {
		return e
	}
	return w.recent.Find(hash, key)
}

// read returns the result that an entry gives a test, if it settles it.
func (w *worker[S]) read(e transposition.Entry, beta int64, depth int) (_ result, ok bool) {
	lo, hi := e.Bounds()
	doubt := e.Doubt()
	switch {
	case doubt == 0:
	case w.mode == estimating:
		// What rests on a repetition is trusted only within the call that met it.
		if e.Depth() < depth || doubt&repeated != 0 && e.Era() != w.crew.era {
			return result{}, false
		}
	case w.mode == proving:
		return result{doubt: unfinished}, e.Depth() == pastHorizon
	case doubt == unfinished && e.Depth() != pastHorizon:
		// The search behind an estimate would have seen a win or a loss within its depth.
		beyond := int64(MaxScore - e.Depth() - 1)
		if hi <= maxEstimate {
			return result{value: beyond}, beyond < beta
		}
		return result{value: -beyond}, -beyond >= beta
	default:
		return result{}, false
	}
	if lo >= beta {
		return result{lo, doubt}, true
	}
	return result{hi, doubt}, hi < beta
}

// pastHorizon, as an estimate's depth, marks a position that no proof decides: it depends on a horizon.
const pastHorizon = transposition.MaxDepth

// doubtfulEntry returns the entry for a result of the top frame that is no proof, or 0 if it is of no use later.
func (w *worker[S]) doubtfulEntry(f *frame[S], r result, move int) transposition.Entry {
	upper, depth, work := r.value < f.beta, w.depth-int(f.ply)+1, w.nodes-f.nodes
	switch {
	case w.mode == estimating && r.doubt&repeated != 0:
		return transposition.Passing(r.value, upper, depth, w.crew.era, move)
	case w.mode == estimating:
		return transposition.Estimate(r.value, upper, depth, work, move)
	case r.doubt&repeated == 0:
		return transposition.Estimate(-MaxScore, false, pastHorizon, work, move)
	}
	w.wasted++
	return 0
}

// store puts an entry for a frame in the shared table.
func (w *worker[S]) store(f *frame[S], e transposition.Entry) {
	w.job.Poll() // a long line can close all at once
	w.table.Store(f.hash, &f.key, e, &w.gained)
	if w.gained.Text > w.spare {
		w.due = 0
	}
}
