// Package alphabeta is the search behind package minimax: one alpha-beta search over positions and
// moves, with distances to a win, extra turns and points. From the bottom up:
//
//	rules.go          one model of a move, for the forms of rules in plain.go, scored.go and match.go
//	search.go         the null-window search, on the explicit stack of stack.go
//	probe.go          what it reads from the transposition table, and what it stores
//	statistics.go     how it learns, for each ply, whether probes and ordering pay
//	ordering.go       move ordering; history.go has the history and killer heuristics
//	quiescence.go     where the depth runs out
//	repetition.go     repeated positions
//	parallel.go       the workers, and their limits of time and nodes
//	memory.go         how the table and the lines of play share the memory
//	root.go           the root, whose score searches close in on by MTD(f)
//	prove.go          proofs of the outcome and the score
//	deepening.go      iterative deepening
//	advise.go         the best move, or all, for a game that is under way
//	promise.go        keeping to a proof from one move to the next
//	variation.go      the principal variation
//	finish.go         finishing a scored game that has cycles
package alphabeta

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/transposition"
)

const (
	leastMemory = 64 << 10
	// workerBytes is about what a worker holds in a game of ordinary length. The table leaves that free.
	workerBytes = 24 << 10
)

// An Answer is what a call found out about a position, or about one of its moves.
type Answer[M comparable] struct {
	Line  []M
	Score int64
	// Exact says that Score is proved, and that Line[0] attains it.
	Exact bool
	// Outcome is Unknown unless it is proved. A win or a loss may be proved without its least distance:
	// Score is then not Exact, and has the distance of the proof.
	Outcome cgt.Outcome
	// Estimate is Score unless that is a mate score. It is then the evaluation, if that has the same sign.
	Estimate int64
	Depth    int
	Nodes    int64
}

// A Search is the rules of a game and what has been learnt about it. It is for one goroutine at a time.
type Search[S, M comparable] struct {
	rules rules[S, M]
	// These two are set for a scored game.
	finisher    func() finisher[S, M]
	destination func(move M) S

	budget     *job.Budget
	table      *transposition.Table[S]
	tableLimit int64          // the most bytes that the table may take, if the budget has them
	generation int            // tells this call's entries from those of the calls just before
	cyclic     bool           // some position has been seen to come again
	proves     bool           // Outcome or Solve has been called
	promised   *promise[S, M] // by the last call

	// For one call.
	job     *job.Job
	workers []*worker[S, M] // the first is the caller's goroutine
	history gameHistory[S]
	nodes   int64 // as of the last pause
	stopAt  int64 // the count of nodes at which the work of [Search.within] is given up
	claims  []atomic.Uint32
	pausing atomic.Bool
}

func newSearch[S, M comparable](r rules[S, M]) *Search[S, M] {
	s := &Search[S, M]{rules: r, tableLimit: math.MaxInt64}
	s.Reset()
	return s
}

// Reset forgets all that has been learnt.
func (s *Search[S, M]) Reset() {
	s.budget = job.NewBudget(cmp.Or(s.rules.MaxMemory, job.DefaultSearchMemory), job.RaiseLimit)
	s.table = transposition.New[S](s.budget, s.reserve())
	s.generation, s.cyclic, s.proves, s.promised = 0, false, false, nil
}

// Moves returns the moves from a position. Where the rules break a law, it ends the job.
func (s *Search[S, M]) Moves(position S) []M {
	n, _, _ := s.rules.newNode(position)
	return n.moves
}

// call runs work as one job.
func (s *Search[S, M]) call(ctx context.Context, limit job.Limit, progress func(nodes, _ int64), work func()) error {
	s.nodes = 0
	if s.budget.Limit() < leastMemory {
		return fmt.Errorf("%w: MaxMemory is %d, and must be at least %d", cgt.ErrLimit, s.rules.MaxMemory, leastMemory)
	}
	s.generation = (s.generation + 1) % transposition.Generations
	return job.Run(ctx, job.Config{Workers: s.rules.Workers, Limit: limit, Progress: progress}, func(j *job.Job) {
		s.job, s.stopAt = j, math.MaxInt64
		defer s.stopWorkers(0)
		work()
	})
}
