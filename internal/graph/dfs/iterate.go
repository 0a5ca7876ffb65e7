package dfs

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// iterate solves the component of n waiters without a place for their moves. It lists them
// again in pass after pass until no score changes, which can take a pass for each ply.
//
// A waiter's best is its score so far. That starts as a draw, and becomes a win or a loss
// only by proof. Its plies are a bound that only falls, and is exact once nothing changes.
func (s *Search) iterate(j *job.Job, g Graph, n int) {
	for i := range n {
		j.Poll()
		s.waiting.At(s.first + i).best = score.Draw
	}
	// Unknown comes last: it must not travel through a node that is yet to be won or lost.
	for _, horizon := range [...]bool{false, true} {
		for pass, changed := 0, true; changed; pass++ {
			changed = false
			for i := range n {
				if pass%2 == 1 { // news travels fast only in the direction of a pass
					i = n - 1 - i
				}
				changed = s.improve(j, g, s.waiting.At(s.first+i), horizon) || changed
			}
		}
	}
	for i := range n {
		j.Poll()
		w := s.waiting.At(s.first + i)
		*s.Scores.At(int(w.node)) = w.best
	}
}

// improve scores a waiter by its moves, and reports whether that told anything new.
func (s *Search) improve(j *job.Job, g Graph, w *waiter, horizon bool) bool {
	j.Poll()
	if horizon && w.best != score.Draw {
		return false
	}
	best, moves := g.Expand(w.node)
	for _, move := range moves {
		known := *s.Scores.At(int(move))
		if !known.Solved() {
			known = s.waiting.At(s.first + int(known) - 1).best
		}
		best = min(best, known)
	}
	found := best.Parent()
	if found == score.Draw || found == score.Unknown && !horizon || w.best != score.Draw && found.Plies() >= w.best.Plies() {
		return false
	}
	w.best = found
	return true
}
