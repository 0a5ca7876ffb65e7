package dfs

import (
	"github.com/cgt/cgt/internal/graph/retro"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// cycles holds the nodes that wait for their component, and the means to solve one.
type cycles struct {
	waiting      paged.Stack[waiter]
	waitingMoves paged.Stack[uint32]
	unlisted     bool // the waiters' moves took too much room, and were dropped

	first    int // of the waiters, the first in the component being solved
	oneList  paged.Buffer[uint32]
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
	c.unlisted = false
	c.oneList.Trim(b)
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
	// The analysis needs the moves twice over, and the nodes need room as well.
	if s.unlisted || 4*int64(s.waitingMoves.Height) > j.Budget.Free()/2 {
		s.unlisted = true
		s.waitingMoves.Empty(j.Budget)
	}
}

// solveComponent solves the waiters that arrived at or after the given mark.
// For the analysis they are numbered from 0, and marked with that number plus one.
func (s *Search) solveComponent(j *job.Job, g Graph, mark score.Score) {
	moves := 0
	for s.first = s.waiting.Height; s.first > 0 && s.waiting.At(s.first-1).mark >= mark; s.first-- {
		j.Poll()
		moves += int(s.waiting.At(s.first - 1).count)
	}
	n := s.waiting.Height - s.first
	for i := range n {
		j.Poll()
		*s.Scores.At(int(s.waiting.At(s.first + i).node)) = score.Score(i + 1)
	}
	if s.unlisted {
		s.iterate(j, g, n)
	} else {
		s.analyse(j, n, s.waitingMoves.Height-moves)
	}
	s.waiting.Height = s.first
	s.unlisted = s.unlisted && s.first > 0
}

// analyse solves the component of n waiters by retrograde analysis, and pops their moves.
func (s *Search) analyse(j *job.Job, n, firstMove int) {
	// Seed each waiter, and renumber in place its moves that are still open.
	s.analysis.Reset(j, n, 1)
	read, write := firstMove, firstMove
	for i := range n {
		j.Poll()
		w, start := s.waiting.At(s.first+i), write
		for end := read + int(w.count); read < end; read++ {
			// A lazy search may have solved a marked node since, by its first win.
			if known := *s.Scores.At(int(*s.waitingMoves.At(read))); known.Solved() {
				w.best = min(w.best, known)
			} else {
				*s.waitingMoves.At(write) = uint32(known - 1)
				write++
			}
		}
		w.count = uint32(write - start)
		s.analysis.Seed(0, i, w.best, write-start)
	}
	s.analysis.RunListed(func(yield func(uint32, []uint32) bool) {
		for i, at := 0, firstMove; i < n; i++ {
			list := s.oneList.Sized(j.Budget, int(s.waiting.At(s.first+i).count))
			for k := range list {
				list[k] = *s.waitingMoves.At(at + k)
			}
			at += len(list)
			if !yield(uint32(i), list) {
				return
			}
		}
	}, nil, (*component)(s))
	s.waitingMoves.Height = firstMove
}

// A component is a Search seen as the recorder for its last waiters.
type component Search

func (c *component) Prepare(int, score.Score) {}

func (c *component) Record(nodes []int, s score.Score) {
	for _, i := range nodes {
		*c.Scores.At(int(c.waiting.At(c.first + i).node)) = s
	}
}
