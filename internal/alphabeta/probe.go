// What the search reads from the transposition table, and what it stores there.

package alphabeta

import "github.com/cgt/cgt/internal/transposition"

// pastHorizon, as an estimate's depth, marks a position that no proof decides: it depends on a horizon.
const pastHorizon = transposition.MaxDepth

// probesChild reports whether to look up the position after the current move of f.
func (w *worker[S, M]) probesChild(f *frame[S, M]) bool {
	return f.probes.pays() || f.large || isSample(w.nodes)
}

// consult returns the result of a node whose probe has found an entry, if the table settles it.
func (w *worker[S, M]) consult(f *frame[S, M]) (r result, settled bool) {
	r, settled = w.read(f, f.known)
	if !settled && w.keepProofs {
		if e := w.table.Find(transposition.Second(f.hash), &f.position); e != 0 {
			r, settled = w.read(f, e)
		}
	}
	saved := int32(0)
	if settled {
		saved = f.known.Nodes()
	}
	f.parent.probes.add(saved, probeCost)
	return r, settled
}

// read returns the result that an entry gives the search of a node, if it settles that.
func (w *worker[S, M]) read(f *frame[S, M], e transposition.Entry) (_ result, settled bool) {
	lo, hi := e.Bounds()
	inexact, beta := e.Inexact(), f.beta
	switch {
	case inexact == 0:
	case w.mode == heuristicSearch:
		// What rests on a repetition is trusted only within the call that met it.
		if e.Depth() <= w.depth-int(f.ply) || f.ply <= w.search.history.freshPlies ||
			inexact&pathDependent != 0 && e.Generation() != w.search.generation {
			return result{}, false
		}
	case w.mode == proofSearch:
		return result{inexact: heuristic}, e.Depth() == pastHorizon
	case inexact == heuristic && e.Depth() != pastHorizon:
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
		return result{lo, inexact}, true
	}
	return result{hi, inexact}, hi < beta
}

// store puts the result of a frame that has been popped into the table.
func (w *worker[S, M]) store(f *frame[S, M], r result, move int) {
	nodes := w.nodes - f.nodes
	var e transposition.Entry
	upper, depth := r.value < f.beta, max(w.depth-int(f.ply)+1, 0)
	switch {
	case r.inexact == 0:
		e = transposition.Proof(r.value, upper, nodes, move)
		if f.known != 0 {
			e = e.Merge(f.known)
		}
	case w.mode == proofSearch && r.inexact&pathDependent != 0:
		w.unstored++
		return
	case w.mode == proofSearch:
		e = transposition.Estimate(-MaxScore, false, pastHorizon, nodes, move)
	case r.inexact&pathDependent != 0:
		e = transposition.PathEstimate(r.value, upper, depth, w.search.generation, move)
	default:
		e = transposition.Estimate(r.value, upper, depth, nodes, move)
	}
	hash := f.hash
	if w.keepProofs && !e.Implies(f.known) {
		hash = transposition.Second(hash)
	}
	w.added += w.table.Store(hash, &f.position, e)
	if w.added >= w.addable {
		w.growTable()
	}
}
