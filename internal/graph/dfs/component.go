package dfs

import (
	"math"

	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/mem/paged"
)

// batchMoves is the count of moves at which a batch for package cycles is full.
const batchMoves = 512

// components holds the members of the strongly connected components that are not complete yet.
type components struct {
	members     paged.Stack[member]
	memberMoves paged.Stack[uint32]
	unlisted    bool // the members' moves took too much memory, and were dropped

	solver cycles.Solver
	cells  *cells.Array // of the component being solved
	listed paged.Buffer[uint32]
	ends   paged.Buffer[int]
	best   paged.Buffer[score.Score]
}

type member struct {
	node       uint32
	mark, best score.Score
	firstMove  uint32 // in memberMoves
}

func (c *components) release(b *job.Budget) {
	c.members.Empty(b)
	c.memberMoves.Empty(b)
	c.unlisted = false
	c.solver.Release(b)
	c.releaseCells(b)
	c.listed.Trim(b)
	c.ends.Trim(b)
	c.best.Trim(b)
}

func (c *components) releaseCells(b *job.Budget) {
	if c.cells != nil {
		c.cells.Release(b)
		c.cells = nil
	}
}

// join makes the top frame's node a member, with its moves to marked nodes, unless none is left.
func (s *Search) join(j *job.Job, f *frame, mark score.Score) {
	m := member{node: f.node, mark: mark, best: f.best, firstMove: uint32(s.memberMoves.Height)}
	for i := s.moves.Height - int(f.count); i < s.moves.Height; i++ {
		move := *s.moves.At(i)
		if known := *s.Scores.At(int(move)); known.Solved() {
			m.best = min(m.best, known)
		} else {
			s.memberMoves.Push(j, move)
		}
	}
	if s.memberMoves.Height == int(m.firstMove) {
		*s.Scores.At(int(f.node)) = m.best.Parent()
		return
	}
	s.members.Push(j, m)
	// The moves are cached again while the component is solved, and the nodes need memory as well.
	if s.unlisted || 4*int64(s.memberMoves.Height) > min(j.Budget.Free()/2, 4*math.MaxInt32) {
		s.unlisted = true
		s.memberMoves.Empty(j.Budget)
	}
}

// solveComponent solves the members that arrived at or after the given mark.
// For that they are numbered from 0, and marked with that number plus one.
func (s *Search) solveComponent(j *job.Job, g Graph, mark score.Score) {
	first := s.members.Height
	for ; first > 0 && s.members.At(first-1).mark >= mark; first-- {
		j.Poll()
	}
	n := s.members.Height - first
	for i := range n {
		j.Poll()
		*s.Scores.At(int(s.members.At(first + i).node)) = score.Score(i + 1)
	}
	if s.cells == nil || s.cells.Len() < n {
		s.releaseCells(j.Budget)
		s.cells = cells.New(j.Budget, n+n/8)
	}
	s.cells.Clear(n)
	s.solver.Solve(j, n, s.cells, func(_ int, nodes []uint32) cycles.Batch { return s.listMembers(j, g, first, nodes) })
	for i := range n {
		j.Poll()
		*s.Scores.At(int(s.members.At(first + i).node)) = s.cells.Get(i)
	}
	if !s.unlisted {
		s.memberMoves.Height = int(s.members.At(first).firstMove)
	}
	s.members.Height = first
	if first == 0 {
		s.unlisted, s.backMoves = false, 0
	}
}

// listMembers lists the moves of some members of the component that begins at first.
func (s *Search) listMembers(j *job.Job, g Graph, first int, nodes []uint32) cycles.Batch {
	nodes = nodes[:min(len(nodes), batchMoves/4)]
	b := cycles.Batch{Ends: s.ends.Sized(j.Budget, len(nodes))[:0], Best: s.best.Sized(j.Budget, len(nodes))[:0]}
	for _, node := range nodes {
		j.Poll()
		at, start := first+int(node), len(b.Moves)
		m := s.members.At(at)
		best := m.best
		if s.unlisted {
			var moves []uint32
			best, moves = g.Expand(m.node)
			b.Moves = s.listed.Sized(j.Budget, start+len(moves))
			copy(b.Moves[start:], moves)
		} else {
			end := s.memberMoves.Height
			if at+1 < s.members.Height {
				end = int(s.members.At(at + 1).firstMove)
			}
			b.Moves = s.listed.Sized(j.Budget, start+end-int(m.firstMove))
			for k := range b.Moves[start:] {
				b.Moves[start+k] = *s.memberMoves.At(int(m.firstMove) + k)
			}
		}
		open := b.Moves[:start]
		for _, move := range b.Moves[start:] {
			// A lazy search may have solved a marked node since, by its first win.
			if known := *s.Scores.At(int(move)); known.Solved() {
				best = min(best, known)
			} else {
				open = append(open, uint32(known-1))
			}
		}
		b = cycles.Batch{Moves: open, Ends: append(b.Ends, len(open)), Best: append(b.Best, best)}
		if len(open) >= batchMoves {
			break
		}
	}
	return b
}
