// Package dfs solves a graph of numbered positions depth first, on a stack
// of its own, so that a long game costs only heap.
//
// The frames spell a line of play from the root. A node is marked, with its
// order of arrival, from when it gets a frame until it is solved. A move to a
// marked node closes a cycle: a node that depends on one joins a strongly
// connected component, and once that is complete (Tarjan's test) it goes to
// package cycles. A game without cycles never pays for that.
//
// Memory follows the nodes, not their moves: lists that would take too much are
// dropped, and made again when they are needed.
package dfs

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// A Graph lists the moves of nodes.
type Graph interface {
	// Expand returns the nodes that a node moves to, which the search only reads,
	// and the least score of any moves left out. For an end, that score stands for it.
	Expand(node uint32) (best score.Score, moves []uint32)
}

// A Search holds the scores of a graph's nodes.
type Search struct {
	// Scores must cover every node that the Graph has returned.
	Scores paged.Array[score.Score]
	// Lazy makes a node's first move to a loss its best. Outcomes stay exact, and
	// plies become a bound that falls with each best move.
	Lazy bool

	// MaxBackMoves is how many moves to marked nodes a search that is not lazy puts up with
	// at a time. A large component is better solved with the whole graph, by many workers.
	MaxBackMoves int

	backMoves int
	arrivals  score.Score
	frames    paged.Stack[frame]
	moves     paged.Stack[uint32] // the unsolved moves of each frame in the window
	window    Window
	components
}

type frame struct {
	node        uint32
	best        score.Score // of the solved moves tried
	low         score.Score // the least mark that it is known to reach, or noMark
	count, todo uint32      // moves on the stack, and how many of the last are untried
}

const noMark = score.MaxMark + 1

// Solve gives root a score, along with every node that it has to visit, or gives up past
// MaxBackMoves and returns Unsolved. If the job ends early, Abandon must be called before the next Solve.
func (s *Search) Solve(j *job.Job, g Graph, root uint32) score.Score {
	s.arrivals, s.backMoves = 0, 0
	s.enter(j, g, root)
	for s.frames.Height > 0 {
		f := s.frames.Top()
		if !s.window.Has(s.frames.Height - 1) {
			s.relist(j, g, f)
		}
		switch next, ok := s.nextMove(f); {
		case s.backMoves > s.MaxBackMoves && !s.Lazy:
			s.Abandon(j)
		case ok:
			s.enter(j, g, next)
		default:
			s.leave(j, g, f)
		}
	}
	return *s.Scores.At(int(root))
}

// enter solves a node if its moves allow that already, and otherwise gives it a frame.
func (s *Search) enter(j *job.Job, g Graph, node uint32) {
	best, count := s.list(j, g, node)
	if count == 0 {
		*s.Scores.At(int(node)) = best.Parent()
		return
	}
	s.frames.Push(j, frame{node: node, best: best, low: noMark, count: count, todo: count})
	if s.window.Admit(j, s.frames.Height-1, 4*int64(s.moves.Height), 4*int64(count), s.Scores.Len()) {
		s.moves.KeepTop(int(count))
	}
	s.arrivals++
	*s.Scores.At(int(node)) = s.arrivals
}

// relist gives the top frame its moves again. Those that it has tried are solved
// or marked by now, so trying them again changes nothing, in whatever order they come.
func (s *Search) relist(j *job.Job, g Graph, f *frame) {
	best, count := s.list(j, g, f.node)
	f.best = min(f.best, best)
	f.count, f.todo = count, count
	s.window.Restore(s.frames.Height - 1)
}

// list pushes the moves of a node that may still matter, and returns the best of the others.
func (s *Search) list(j *job.Job, g Graph, node uint32) (best score.Score, count uint32) {
	j.Poll()
	best, moves := g.Expand(node)
	bottom := s.moves.Height
	s.moves.Reserve(j, bottom+len(moves))
	for _, move := range moves {
		if known := *s.Scores.At(int(move)); known.Solved() {
			best = min(best, known)
		} else {
			*s.moves.At(s.moves.Height) = move
			s.moves.Height++
		}
	}
	if s.Lazy && best.IsLoss() {
		s.moves.Height = bottom
	}
	return best, uint32(s.moves.Height - bottom)
}

// nextMove passes over the frame's moves until one needs a visit. That one is
// looked at again afterwards, when it is solved or marked.
func (s *Search) nextMove(f *frame) (uint32, bool) {
	for ; f.todo > 0; f.todo-- {
		move := *s.moves.At(s.moves.Height - int(f.todo))
		switch known := *s.Scores.At(int(move)); {
		case known == score.Unsolved:
			return move, true
		case !known.Solved():
			f.low = min(f.low, known)
			s.backMoves++
		default:
			f.best = min(f.best, known)
			if s.Lazy && known.IsLoss() {
				return 0, false
			}
		}
	}
	return 0, false
}

// leave solves the node of the top frame, or has it join a component.
func (s *Search) leave(j *job.Job, g Graph, f *frame) {
	j.Poll()
	own := s.Scores.At(int(f.node))
	mark, low := *own, f.low
	if low == noMark || s.Lazy && f.best.IsLoss() {
		*own = f.best.Parent()
	} else {
		s.join(j, f, mark)
	}
	s.moves.Height -= int(f.count)
	s.frames.Height--
	switch {
	case s.members.Height == 0 || s.members.Top().mark < mark:
		// No member lies under this node, so no cycle through it matters.
	case low < mark:
		// The members here reach an earlier frame, whose component is not complete yet.
		parent := s.frames.Top()
		parent.low = min(parent.low, low)
	default:
		s.solveComponent(j, g, mark)
	}
}

// Abandon forgets the work in progress and keeps what is solved. If the job ends
// early, it must be called again.
func (s *Search) Abandon(j *job.Job) {
	for ; s.frames.Height > 0; s.frames.Height-- {
		j.Poll()
		*s.Scores.At(int(s.frames.Top().node)) = score.Unsolved
	}
	// A component is solved whole or not at all. Were some of its draws kept, a
	// player could find no solved move that holds the draw, and take a losing one.
	for ; s.members.Height > 0; s.members.Height-- {
		j.Poll()
		*s.Scores.At(int(s.members.Top().node)) = score.Unsolved
	}
	s.empty(j.Budget)
}

func (s *Search) empty(b *job.Budget) {
	s.frames.Empty(b)
	s.moves.Empty(b)
	s.window, s.backMoves = Window{}, 0
	s.release(b)
}

// Release forgets the scores too, and gives their memory back to the budget.
func (s *Search) Release(b *job.Budget) {
	s.empty(b)
	s.Scores.Release(b)
}
