package dfs

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/graph/mex"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// LastPart is set in the last part of each move. Alone with NoPart, it is a move that leaves nothing.
const (
	LastPart = 1 << 31
	NoPart   = math.MaxInt32
)

// A SumGraph is an impartial game in which a move leaves a sum of nodes, each below NoPart.
type SumGraph interface {
	// Parts returns the nodes that the moves of a node leave, move by move.
	Parts(node uint32) []uint32
	// FailCycle ends the job for a node that can be reached from itself.
	FailCycle(node uint32)
	// Solved is told of each node as it gets its value.
	Solved(node uint32)
}

// A Nimber is what is known of a Grundy value: the value, or else some that it is not.
// The zero Nimber knows nothing.
type Nimber uint32

// MaxExcluded is the largest value that a Nimber can exclude.
const MaxExcluded = 28

const (
	// InProgress is set in the Nimber of a node that has a frame.
	InProgress Nimber = 1 << (MaxExcluded + 1)

	valueZero = 2 * InProgress // values are offset past the bits
)

// Exactly returns the Nimber of a value.
func Exactly(value int) Nimber { return valueZero + Nimber(value) }

// Solved reports whether the value is known.
func (n Nimber) Solved() bool { return n >= valueZero }

// Value returns the value, which must be known.
func (n Nimber) Value() int { return int(n - valueZero) }

// Excludes reports whether a value that is not known is known not to be k.
func (n Nimber) Excludes(k int) bool { return k <= MaxExcluded && n>>k&1 != 0 }

// LeastOpen returns the least value that is not excluded, where the value is not known.
func (n Nimber) LeastOpen() int { return bits.TrailingZeros32(^uint32(n &^ InProgress)) }

// Grundy finds the Grundy values of all that a node reaches, depth first on a stack of its own.
type Grundy struct {
	// Values must cover every node that the graph has returned.
	Values paged.Array[Nimber]

	frames paged.Stack[sumFrame]
	parts  paged.Stack[uint32] // of each frame in the window
	window Window
	seen   mex.Set
}

type sumFrame struct{ node, count, todo uint32 }

// Value returns the Grundy value of root. If the job ends early, Abandon must
// be called before the next Value.
func (s *Grundy) Value(j *job.Job, g SumGraph, root uint32) int {
	s.visit(j, g, root)
	for s.frames.Height > 0 {
		f := s.frames.Top()
		switch {
		case !s.window.Has(s.frames.Height - 1):
			// The parts that it has visited are solved, so it may start again.
			f.count = s.list(j, g, f.node)
			f.todo = f.count
			s.window.Restore(s.frames.Height - 1)
		case f.todo > 0:
			s.visit(j, g, s.nextPart(f))
		default:
			s.leave(j, g, f)
		}
	}
	return s.Values.At(int(root)).Value()
}

// nextPart passes over the frame's parts up to one that is not solved, or else returns NoPart.
func (s *Grundy) nextPart(f *sumFrame) uint32 {
	for f.todo > 0 {
		part := *s.parts.At(s.parts.Height - int(f.todo)) &^ LastPart
		f.todo--
		if part != NoPart && !s.Values.At(int(part)).Solved() {
			return part
		}
	}
	return NoPart
}

func (s *Grundy) visit(j *job.Job, g SumGraph, node uint32) {
	if node == NoPart || s.Values.At(int(node)).Solved() {
		return
	}
	if *s.Values.At(int(node))&InProgress != 0 {
		g.FailCycle(node)
	}
	count := s.list(j, g, node)
	s.frames.Push(j, sumFrame{node, count, count})
	*s.Values.At(int(node)) |= InProgress
	if s.window.Admit(j, s.frames.Height-1, 4*int64(s.parts.Height), 4*int64(count), s.Values.Len()) {
		s.parts.KeepTop(int(count))
	}
}

func (s *Grundy) list(j *job.Job, g SumGraph, node uint32) uint32 {
	j.Poll()
	parts := g.Parts(node)
	s.parts.PushAll(j, parts)
	return uint32(len(parts))
}

// leave gives the top frame's node the least value that none of its moves has.
func (s *Grundy) leave(j *job.Job, g SumGraph, f *sumFrame) {
	j.Poll()
	s.seen.Start(j.Budget, int(f.count))
	bottom, sum := s.parts.Height-int(f.count), 0
	for at := bottom; at < s.parts.Height; at++ {
		part := *s.parts.At(at)
		if node := part &^ LastPart; node != NoPart {
			sum ^= s.Values.At(int(node)).Value()
		}
		if part&LastPart != 0 {
			s.seen.Add(sum)
			sum = 0
		}
	}
	*s.Values.At(int(f.node)) = Exactly(s.seen.Least())
	g.Solved(f.node)
	s.parts.Height = bottom
	s.frames.Height--
}

// Abandon is [Search.Abandon].
func (s *Grundy) Abandon(j *job.Job) {
	for ; s.frames.Height > 0; s.frames.Height-- {
		j.Poll()
		*s.Values.At(int(s.frames.Top().node)) &^= InProgress
	}
	s.frames.Empty(j.Budget)
	s.parts.Empty(j.Budget)
	s.window = Window{}
	s.seen.Release(j.Budget)
}
