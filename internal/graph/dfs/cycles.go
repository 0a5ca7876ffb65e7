package dfs

import (
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/retro"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// cycles holds the nodes that wait for their component, and the means to solve one.
type cycles struct {
	waiting      paged.Stack[waiter]
	waitingMoves paged.Stack[uint32]

	first    int // of the waiters, the first in the component being solved
	inner    []uint32
	reversed movelist.Reversed
	analysis retro.Analysis
}

type waiter struct {
	node       uint32
	mark, best score.Score
	count      uint32 // of waitingMoves
}

func (c *cycles) release(b *job.Budget) {
	c.waiting.Empty(b)
	c.waitingMoves.Empty(b)
	c.reversed.Release(b)
	c.analysis.Release()
}

// wait keeps the top frame's node with its moves to marked nodes, unless none is left.
func (s *Search) wait(j *job.Job, f *frame, mark score.Score) {
	w := waiter{node: f.node, mark: mark, best: f.best}
	for i := s.moves.Height - int(f.count); i < s.moves.Height; i++ {
		move := *s.moves.At(i)
		if known := *s.Scores.At(int(move)); known.Solved() {
			w.best = min(w.best, known)
		} else {
			s.waitingMoves.Push(j, move)
			w.count++
		}
	}
	if w.count == 0 {
		*s.Scores.At(int(f.node)) = w.best.Parent()
		return
	}
	s.waiting.Push(j, w)
}

// solveComponent solves the waiters that arrived at or after the given mark.
// For the analysis they are numbered from 0, and marked with that number plus one.
func (s *Search) solveComponent(j *job.Job, mark score.Score) {
	firstMove := s.waitingMoves.Height
	for s.first = s.waiting.Height; s.first > 0 && s.waiting.At(s.first-1).mark >= mark; s.first-- {
		j.Poll()
		firstMove -= int(s.waiting.At(s.first - 1).count)
	}
	n := s.waiting.Height - s.first
	for i := range n {
		j.Poll()
		*s.Scores.At(int(s.waiting.At(s.first + i).node)) = score.Score(i + 1)
	}

	// Seed each waiter, and renumber in place its moves that are still open.
	s.analysis.Reset(j, n, 1)
	read, write := firstMove, firstMove
	for i := range n {
		j.Poll()
		w, open := s.waiting.At(s.first+i), uint32(0)
		for end := read + int(w.count); read < end; read++ {
			if known := *s.Scores.At(int(*s.waitingMoves.At(read))); known.Solved() {
				w.best = min(w.best, known)
			} else {
				*s.waitingMoves.At(write) = uint32(known - 1)
				write, open = write+1, open+1
			}
		}
		w.count = open
		s.analysis.Seed(0, i, w.best, int(open))
	}
	s.reversed.Build(j, n, func(yield func(uint32, []uint32) bool) {
		for i, at := 0, firstMove; i < n; i++ {
			s.inner = s.inner[:0]
			for end := at + int(s.waiting.At(s.first+i).count); at < end; at++ {
				s.inner = append(s.inner, *s.waitingMoves.At(at))
			}
			if !yield(uint32(i), s.inner) {
				return
			}
		}
	})
	s.analysis.Run((*component)(s))
	s.waiting.Height, s.waitingMoves.Height = s.first, firstMove
}

// A component is a Search seen as the graph of its last waiters.
type component Search

func (c *component) Parents(_ int, room, nodes []int, _ bool) ([]int, int) {
	return c.reversed.Parents(room, nodes)
}

func (c *component) Prepare(int, score.Score) {}

func (c *component) Record(nodes []int, s score.Score) {
	for _, i := range nodes {
		*c.Scores.At(int(c.waiting.At(c.first + i).node)) = s
	}
}
