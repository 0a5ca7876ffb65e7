package alphabeta

import (
	"math"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/transposition"
)

// unlimited is the depth of a search that has no limit.
const unlimited = math.MaxInt32

// A root is a position that was asked about, and what null-window searches have proved of it so far.
// It may stand for only some of the position's moves, and its score is then that of the best of those.
type root[S, M comparable] struct {
	*Search[S, M]
	spelt node[S, M] // as the caller spelt it
	key   node[S, M] // its representative, whose moves the indexes here are of
	moves []int32    // as in nullWindow

	lo, hi int64 // the score is proved to be from lo to hi
	move   int   // a move that is proved to be worth lo, or -1
	// inexact says why proofs have failed.
	inexact transposition.Inexact
	// keepProofs is as in nullWindow.
	keepProofs bool

	staticLo, staticHi int64
	extremes           int64 // how many steps in from those tryExtremes has gone
}

// newRoot returns the root at a node that has its moves, and the given static bounds.
func (s *Search[S, M]) newRoot(n node[S, M], lo, hi int64) *root[S, M] {
	r := &root[S, M]{Search: s, spelt: n, key: n, lo: lo, hi: hi, staticLo: lo, staticHi: hi, move: -1}
	if key := s.rules.key(n.position); s.rules.needsKey && key != n.position && len(n.moves) > 0 {
		r.key, _, _ = s.rules.newNode(key)
	}
	switch {
	case len(n.moves) == 0 && lo != hi:
		r.inexact = heuristic
	case len(n.moves) > 0 && len(r.key.moves) == 0:
		r.failRepresentative()
	}
	return r
}

func (r *root[S, M]) outcome() cgt.Outcome { return outcomeOf(r.lo, r.hi) }
func (r *root[S, M]) solved() bool         { return r.lo >= r.hi }

// whole reports whether the root stands for all the moves of its position.
func (r *root[S, M]) whole() bool { return len(r.moves) != 1 || len(r.key.moves) == 1 }

// entry returns what the table has for a key, or 0.
func (s *Search[S, M]) entry(key *S) transposition.Entry { return s.table.Find(s.table.Hash(key), key) }

// recall takes over what the table has proved of the root.
func (r *root[S, M]) recall() {
	e := r.entry(&r.key.position)
	if e == 0 || e.Inexact() != 0 || len(r.key.moves) == 0 {
		return
	}
	lo, hi := e.Bounds()
	r.hi = min(r.hi, hi)
	if lo >= r.lo && inRange(lo) {
		r.lo = lo
		if e.Move() < len(r.key.moves) {
			r.move = e.Move()
		}
	}
}

// remember puts what has been proved of the root into the table, as a proof that took so many nodes.
func (r *root[S, M]) remember(nodes int64) {
	var e transposition.Entry
	switch {
	case !r.whole():
		return
	case r.move >= 0 && inRange(r.hi):
		e = transposition.Proof(r.lo, false, nodes, r.move).Merge(transposition.Proof(r.hi, true, 1, -1))
	case r.move >= 0:
		e = transposition.Proof(r.lo, false, nodes, r.move)
	}
	if _, hi := e.Bounds(); r.hi < 0 && (e == 0 || hi > r.hi) || e == 0 && r.hi < r.staticHi {
		e = transposition.Proof(r.hi, true, nodes, r.move) // of two bounds that are far apart, this shows the outcome
	}
	if e != 0 {
		r.table.Count(r.table.Store(r.table.Hash(&r.key.position), &r.key.position, e))
		r.table.Grow(r.tableLimit, r.job.PollClock)
	}
}

// search runs a null-window search of the root, and keeps whatever that proves.
func (r *root[S, M]) search(mode mode, beta int64, depth, first int) (_ result, move int) {
	start := r.nodes
	found, move := r.nullWindow(&r.key, nullWindow{mode, beta, depth, first, r.moves, r.keepProofs})
	switch {
	case found.inexact != 0:
		return found, move
	case found.value < beta:
		r.hi = min(r.hi, found.value)
	case found.value >= r.lo:
		r.lo, r.move = found.value, move
	}
	r.remember(max(r.nodes-start, largeNodes))
	return found, move
}

// An mtd picks the betas that close in on a score. It starts at a guess and steps away from it,
// as MTD(f) does (Plaat and others, 1996), since a search near the last finds most of its work in
// the table. Its steps then grow, so that a score far from the guess takes few searches.
type mtd struct {
	guess int64
	short int // the steps that are left before they grow, or how many have since, negated
}

// So many steps are short. A proof that overshoots the score costs about as much as the
// last one, and one that falls short far less. Estimates are finer and cheaper.
const shortProofSteps, shortEstimateSteps = 32, 6

// next returns a beta that is above lo and at most hi.
func (m *mtd) next(lo, hi int64) int64 {
	step := int64(1) << min(max(-m.short, 0), 32)
	step = min(step, (hi-lo+1)/2)
	m.short--
	switch {
	case m.guess <= lo:
		return lo + step
	case m.guess > hi:
		return hi + 1 - step
	}
	return m.guess
}
