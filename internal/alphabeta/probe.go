// What the search reads from the transposition table, and what it stores there.
//
// Most positions have few below them, and a probe of a large table costs up to half a visit. Whether
// it pays depends on the game, so each worker learns that for each ply. It counts nodes and never
// reads the clock, so that the same calls give the same answers.

package alphabeta

import "github.com/cgt/cgt/internal/transposition"

// pastHorizon, as an estimate's depth, marks a position that no proof decides: it depends on a horizon.
const pastHorizon = transposition.MaxDepth

// probesChild reports whether to look up the position after the current move of f.
func (w *worker[S, M]) probesChild(f *frame[S, M]) bool {
	return f.probesPay() || f.large || isSample(w.nodes)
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
	f.parent.countProbe(saved)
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

const (
	// largeNodes is how many nodes below a frame make it large, and sortedNodes
	// is the same where a large frame sorts its moves.
	largeNodes  = 64
	sortedNodes = 16

	meanScale = 16

	// cacheBytes is about how large a table must be for prefetching to pay.
	cacheBytes = 4 << 20

	// A probe is taken to cost one visit. A ply probes until its balance is so many probes in debt. After that
	// one run of nodes in sampleOdds still does, and what those save can bring the ply back.
	maxDebt    = 256
	maxBalance = 1024
	sampleOdds = 64
	sampleRun  = 1 << 10
	// A sample misses the hits from afar, so those that it has count for more.
	sampleWeight = 2
)

// plyStatistics say how large the frames of one ply are, and whether probes of their children pay.
type plyStatistics struct {
	meanNodes int32 // of late, below a frame, times meanScale
	balance   int32 // what the probes have saved, less their cost
}

func (p *plyStatistics) countNodes(nodes int64) {
	p.meanNodes += (int32(min(nodes, 1<<20))*meanScale - p.meanNodes) >> 3
}

// expects reports whether the frames have lately had at least so many nodes below them.
func (p *plyStatistics) expects(nodes int32) bool { return p.meanNodes >= nodes*meanScale }

// probesPay reports whether probes of the frames' children have lately saved more than they cost.
func (p *plyStatistics) probesPay() bool { return p.balance > -maxDebt }

// isSample reports whether a count of nodes is in the sample that is probed at every ply.
// The sample is runs of nodes, so that its positions can find each other.
func isSample(nodes int64) bool { return nodes&((sampleOdds-1)*sampleRun) == 0 }

// countProbe takes note of a probe that saved so many visits.
func (p *plyStatistics) countProbe(saved int32) {
	if !p.probesPay() {
		saved *= sampleWeight
	}
	p.balance = min(max(p.balance+saved-1, -maxBalance), maxBalance)
}
