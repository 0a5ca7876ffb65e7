package dfs

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// EndOfMove follows the parts of each move.
const EndOfMove = math.MaxUint32

// A SumGraph is an impartial game in which a move leaves a sum of nodes.
type SumGraph interface {
	// Parts returns the nodes that each move of a node leaves, with EndOfMove after each move.
	Parts(node uint32) []uint32
	// Cycle returns the error for a node that can be reached from itself.
	Cycle(node uint32) error
}

// Grundy finds the Grundy values of a graph's nodes, depth first on a stack of its own.
type Grundy struct {
	// Values must cover every node that the graph has returned. It holds Unsolved, the
	// mark of a node with a frame, or a value offset so that it counts as Solved.
	Values paged.Array[score.Score]

	frames paged.Stack[sumFrame]
	parts  paged.Stack[uint32]
	seen   []bool
}

type sumFrame struct{ node, count, todo uint32 }

const (
	inProgress score.Score = 1
	valueZero              = score.MaxMark + 1
)

// Value returns the Grundy value of root. If the job ends early, Abandon must
// be called before the next Value.
func (s *Grundy) Value(j *job.Job, g SumGraph, root uint32) int {
	s.visit(j, g, root)
	for s.frames.Height > 0 {
		if f := s.frames.Top(); f.todo > 0 {
			part := *s.parts.At(s.parts.Height - int(f.todo))
			if f.todo--; part != EndOfMove {
				s.visit(j, g, part)
			}
		} else {
			s.leave(j, f)
		}
	}
	return int(*s.Values.At(int(root)) - valueZero)
}

func (s *Grundy) visit(j *job.Job, g SumGraph, node uint32) {
	switch *s.Values.At(int(node)) {
	case inProgress:
		job.Fail(g.Cycle(node))
	case score.Unsolved:
		j.Poll()
		parts := g.Parts(node)
		s.parts.PushAll(j, parts)
		s.frames.Push(j, sumFrame{node, uint32(len(parts)), uint32(len(parts))})
		*s.Values.At(int(node)) = inProgress
	}
}

// leave gives the top frame's node the least value that none of its moves has.
func (s *Grundy) leave(j *job.Job, f *sumFrame) {
	j.Poll()
	s.seen = append(s.seen[:0], make([]bool, f.count+1)...)
	var sum score.Score
	for range f.count {
		part := *s.parts.Top()
		s.parts.Height--
		if part != EndOfMove {
			sum ^= *s.Values.At(int(part)) - valueZero
		}
		if f.count--; f.count == 0 || *s.parts.Top() == EndOfMove {
			if int(sum) < len(s.seen) {
				s.seen[sum] = true
			}
			sum = 0
		}
	}
	*s.Values.At(int(f.node)) = valueZero + score.Score(slices.Index(s.seen, false))
	s.frames.Height--
}

// Abandon is [Search.Abandon].
func (s *Grundy) Abandon(j *job.Job) {
	for ; s.frames.Height > 0; s.frames.Height-- {
		j.Poll()
		*s.Values.At(int(s.frames.Top().node)) = score.Unsolved
	}
	s.frames.Empty(j.Budget)
	s.parts.Empty(j.Budget)
}
