package cgt

import (
	"context"
	"math/rand/v2"

	"golang.org/x/exp/constraints"

	"github.com/cgt/cgt/internal/engine/explore"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/engine/table"
	"github.com/cgt/cgt/internal/engine/tabulate"
	"github.com/cgt/cgt/internal/graph/mex"
	"github.com/cgt/cgt/internal/job"
)

// Solve returns a table of every position that the starts reach, ends included.
// It is [Solver.Solve] with the default options.
func Solve[S comparable](ctx context.Context, g Game[S], starts ...S) (*Table[S], error) {
	return NewSolver(g, nil).Solve(ctx, starts...)
}

// Tabulate returns a table of every position that ix numbers.
// It is [Solver.Tabulate] with the default options.
func Tabulate[S comparable](ctx context.Context, g Game[S], ix Indexer[S]) (*Table[S], error) {
	return NewSolver(g, nil).Tabulate(ctx, ix)
}

// A Solver answers questions about a game, visiting only what they need. It remembers
// what it has proved, even in a call that failed or panicked, and such a call leaves it all
// the rest of its memory. It also makes tables with its options; those share no memory with it.
//
// Its memory is for one goroutine at a time: Outcome, WinningMoves, Grundy, Len, Reset and its
// players panic if another goroutine is in one of them. Solve, Tabulate, GrundyValues and Load
// may overlap any call, if the game allows that.
//
// A cancelled context ends any call within about 100 ms, with the context's error.
type Solver[S comparable] struct {
	rules   *rules.Rules[S, Outcome]
	options Options[S]
	guard   job.Guard // of lazy
	lazy    *explore.Solver[S, Outcome]
}

// NewSolver returns a solver for g. Nil options are the defaults.
func NewSolver[S comparable](g Game[S], opts *Options[S]) *Solver[S] {
	v := new(Solver[S])
	if opts != nil {
		v.options = *opts
	}
	v.rules = newRules(g, v.options.Representative)
	v.Reset()
	return v
}

// Len returns the number of positions that the Solver remembers. One that was
// searched both for its outcome and for its Grundy value may count twice.
func (v *Solver[S]) Len() int {
	defer v.guard.Leave(v.enter())
	return v.lazy.Len()
}

// Reset forgets every position, and frees their memory. Players of the Solver go on working.
func (v *Solver[S]) Reset() {
	defer v.guard.Leave(v.enter())
	v.lazy = explore.NewSolver(v.rules, v.options.AppendParts, v.options.config(1, solverAdvice))
}

// Outcome returns the outcome of best play from s, for the player to move.
//
// It first looks through the moves for one that it knows to win, or that ends
// the game with a win. Then it goes deeper in the game's order, and stops as soon
// as one move is proved to win. So listing good moves first makes it faster.
// Time is linear in the moves newly seen, and memory in the positions.
func (v *Solver[S]) Outcome(ctx context.Context, s S) (Outcome, error) {
	proved, err := ask(ctx, v, s, (*explore.Solver[S, Outcome]).Prove)
	return resultOf(proved).Outcome, err
}

// WinningMoves returns the distinct moves from s to a Loss, in the game's order
// and as the game spelt them, or nil if there is none. In a game with cycles they
// keep the win but may circle; [Solver.Player] finishes it.
func (v *Solver[S]) WinningMoves(ctx context.Context, s S) ([]S, error) {
	return ask(ctx, v, s, (*explore.Solver[S, Outcome]).WinningMoves)
}

// Player returns a perfect player. It never gives away a win or a draw, finishes
// a won game even where there are cycles, and moves at random when lost. Its choice
// among good moves may depend on earlier questions. A nil rng means the global source.
// With [Options.AppendParts] it may fail as [Solver.Grundy] does.
func (v *Solver[S]) Player(rng *rand.Rand) Player[S] {
	v.mustBeMade()
	return func(ctx context.Context, s S) (S, error) {
		return ask(ctx, v, s, func(lazy *explore.Solver[S, Outcome], j *job.Job, s S) S { return lazy.PerfectMove(j, s, rng) })
	}
}

// Grundy returns the Grundy value of s in an impartial game: the size of the Nim
// heap that plays like it, which is 0 exactly for a Loss. It visits all that s
// reaches. With [Options.AppendParts] it works part by part and, while values are
// small, proves them from a fraction of the positions.
//
// It fails with [ErrCycle] if it meets a cycle, and with [ErrNotNormalPlay] if it
// meets an end that is not a Loss. With AppendParts, whether it meets them can
// depend on the order of moves and on earlier questions.
func (v *Solver[S]) Grundy(ctx context.Context, s S) (int, error) {
	return ask(ctx, v, s, (*explore.Solver[S, Outcome]).Grundy)
}

// GrundyValues returns the Grundy value of every position that ix numbers, by number,
// with -1 for an unused number. It works bottom-up on one goroutine, in the memory of
// the result if all moves run one way in the numbering, and in twice that otherwise.
//
// The numbering is as for [Solver.Tabulate], and the errors are those of Tabulate and [Solver.Grundy].
func (v *Solver[S]) GrundyValues(ctx context.Context, ix Indexer[S]) (values []int32, err error) {
	v.mustBeMade()
	err = job.Run(ctx, v.options.config(1, job.RaiseLimit), func(j *job.Job) { values = tabulate.GrundyValues(j, v.rules, ix) })
	return values, err
}

// Solve returns a table of every position that the starts reach, ends included.
// It takes time in proportion to positions plus moves. It keeps the moves as far as they fit
// its memory, and lists the others again; beside each position it needs only about nine bytes.
// No depth of game overflows the stack.
func (v *Solver[S]) Solve(ctx context.Context, starts ...S) (*Table[S], error) {
	return v.makeTable(ctx, solveAdvice, func(j *job.Job) table.Holdings[S] { return explore.Solve(j, v.rules, starts) })
}

// Tabulate returns a table of every position that ix numbers. The table takes a
// byte for each number while there are at most 255 distinct results, and two or four
// where it needs more.
//
// Any numbering works. If all moves run one way in it, one sweep solves the game.
// Otherwise it needs under two more bytes a number. Without [Options.AppendUnmoves] it then
// keeps the moves as far as they fit, and lists the others again and again, which is slower.
//
// A move may leave the numbered positions only for an end; otherwise the error is
// [ErrInvalidGame]. [ErrLimit] comes at once if a byte a number would not fit.
// It panics if [Options.FromLosses] is set without AppendUnmoves.
func (v *Solver[S]) Tabulate(ctx context.Context, ix Indexer[S]) (*Table[S], error) {
	v.mustBeMade()
	unmoves := tabulate.Unmoves[S]{Append: v.options.AppendUnmoves, FromLosses: v.options.FromLosses}
	if unmoves.FromLosses && unmoves.Append == nil {
		panic("cgt: Options.FromLosses needs Options.AppendUnmoves")
	}
	return v.makeTable(ctx, job.RaiseLimit, func(j *job.Job) table.Holdings[S] { return tabulate.Tabulate(j, v.rules, ix, unmoves) })
}

// Mex returns the least number from 0 up that is not among the values. It ignores negative ones.
func Mex[T constraints.Integer](values ...T) int {
	var seen mex.Set
	seen.Start(nil, len(values))
	for _, v := range values {
		if v >= 0 && uint64(v) <= uint64(len(values)) {
			seen.Add(int(v))
		}
	}
	return seen.Least()
}
