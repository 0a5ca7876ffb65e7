// Package cycles solves a graph with cycles in whatever memory there is, down to
// about a byte and a half a node. It needs no predecessors from its caller.
//
// It begins with value iteration (pass.go): the workers pass over the undecided nodes, and
// score each by its moves. Moves that still matter are cached as far as they fit (cache.go), and
// the others are listed again. Most games are mostly decided in a few plies, so the passes soon
// get short. If they do not, what is left goes to retrograde analysis (retrograde.go).
package cycles

import (
	"math"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/bitset"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/mem/paged"
)

const (
	// MaxNodes is the most nodes in a graph.
	MaxNodes = min(math.MaxUint32, math.MaxInt) - BlockSize
	// BlockSize is the most nodes that a Lister is asked about at once.
	BlockSize = 1024

	blockWords = BlockSize / 64
)

// A Batch is the moves of some nodes.
type Batch struct {
	// Moves has those that stay in the graph, node after node. It may have repeats.
	Moves []uint32
	// Ends says where the moves of each node end.
	Ends []int
	// Best has for each node the least score of its moves that leave the graph, or score.LostEnd
	// if none does, or what stands for its end. It is score.Unsolved for a number that is no node.
	Best []score.Score
}

// A Lister lists the moves of the first of some ascending nodes, and of as many more as it likes.
// All workers call it at once. The batch is only read, until that worker's next call.
type Lister func(worker int, nodes []uint32) Batch

// Solve gives each node its score. Cells that are solved already are taken to be exact, and their
// nodes are not listed. It uses as much of the budget as helps, and keeps only the cells.
func Solve(j *job.Job, scores *cells.Array, list Lister) {
	var s Solver
	defer s.Release(j.Budget)
	s.Solve(j, scores.Len(), scores, list)
}

// A Solver keeps its buffers from one graph to the next. The zero Solver is ready.
type Solver struct {
	job    *job.Job
	scores *cells.Array
	list   Lister

	pending bitset.Set // the nodes that the next pass visits
	cache   cache
	iteration
	retrograde

	pendingBuffer paged.Buffer[uint64]
}

// Solve is the function [Solve] for the first n cells. If the job ends early, Release must follow.
func (s *Solver) Solve(j *job.Job, n int, scores *cells.Array, list Lister) {
	s.start(j, n, scores, list)
	// This is the choice among the methods.
	work := [2]int64{math.MaxInt64, math.MaxInt64} // what the last two passes left
	for pass := 0; ; pass++ {
		// Going the same way again, the blocks that are cached shrink before the others ask for their memory.
		left := s.pass(!s.inOrder || pass%2 == 0)
		// Wins and losses may take turns, so progress is judged over two passes.
		before := work[pass%2]
		work[pass%2] = left.work()
		switch {
		case left.nodes == 0 || !left.changed && (s.unknownsSpread || !left.nearHorizon):
			s.drawTheRest()
			return
		case !left.changed:
			s.spreadUnknowns()
		case left.work() > before/10*7 && s.analysisFits(left):
			s.analyse()
			return
		case left.work() > before/10*9:
			s.inOrder = true
		}
	}
}

func (s *Solver) start(j *job.Job, n int, scores *cells.Array, list Lister) {
	if n > MaxNodes {
		job.Exceed("cycles can be solved among at most %d positions", MaxNodes)
	}
	s.job, s.scores, s.list = j, scores, list
	for first := 0; first < n; first += cells.PageSize {
		j.Poll()
		scores.Prepare(j.Budget, first, score.Draw) // before the cache takes the memory
	}
	s.pending = s.pendingBuffer.Sized(j.Budget, bitset.Words(n))
	s.each(len(s.pending), 64*blockWords, func(_, lo, hi int) {
		clear(s.pending[lo:hi])
		for node := 64 * lo; node < min(64*hi, n); node++ {
			s.pending[node>>6] |= uint64(oneIf(!scores.Get(node).Solved())) << (node & 63)
		}
	})
	s.cache.start(j, (n+BlockSize-1)/BlockSize)
	s.iteration.start(j)
}

// each is job.Each, at less cost for a small graph.
func (s *Solver) each(n, step int, task func(worker, lo, hi int)) {
	if n <= step {
		task(0, 0, n)
		return
	}
	s.job.Each(n, step, task)
}

// drawTheRest gives a draw to each pending node that has no score.
func (s *Solver) drawTheRest() {
	s.cache.empty()
	s.setPending(func(node int) score.Score {
		if known := s.scores.Get(node); known.Solved() {
			return known
		}
		return score.Draw
	})
}

// setPending writes the scores of the pending nodes, in order.
func (s *Solver) setPending(scoreOf func(node int) score.Score) {
	for block := range s.cache.blocks {
		s.job.Poll()
		for _, node := range s.pendingIn(s.workers[0], block) {
			s.scores.Set(s.job.Budget, int(node), scoreOf(int(node)))
		}
	}
}

// Release gives the memory back to the budget.
func (s *Solver) Release(b *job.Budget) {
	if s.job == nil {
		return
	}
	s.pendingBuffer.Release(b)
	s.cache.release(b)
	s.iteration.release(b)
	s.retrograde.release(b)
	*s = Solver{}
}

// oneIf compiles to no branch.
func oneIf(condition bool) (n int) {
	if condition {
		n = 1
	}
	return n
}
