package cgt

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// Options tune a [Solver]. The zero value works. Speed-ups are only ever asked
// for here, so wrapping a game can neither lose one nor inherit a false one.
// A function that breaks its law gives wrong answers; package cgttest checks them.
type Options[S comparable] struct {
	// Representative, if set, maps equivalent positions, such as mirror images,
	// to one of them, and only that one is stored. Equivalent positions have the
	// same Over, and moves with the same representatives. Any position may still
	// be asked about.
	Representative func(s S) S

	// AppendParts, if set, lists independent games whose sum is s: a move in s
	// is a move in one of them. Outcome, WinningMoves, Grundy and Player then solve
	// each part alone, and fail as Grundy does. It is for impartial normal play only.
	// A part need not be spelt as it was in s, but its own only part is itself.
	// Parts with no move may be left out. Over is asked of s before it is split.
	AppendParts func(dst []S, s S) []S

	// AppendUnmoves, if set, lists every position with a move to s, which spares
	// Tabulate from storing the moves of a game with cycles. With a Representative,
	// an equivalent of each position with a move to an equivalent of s will do.
	// Repeats, ends and positions with no number may be among them.
	AppendUnmoves func(dst []S, s S) []S

	// FromLosses lets Tabulate mark the unmoves of each loss as wins, and never list
	// their moves. A game with few losses and many moves then costs only what its losses
	// do, with the same results. It needs AppendUnmoves, and that no move leaves the
	// numbering. An end may be among the unmoves only if Over says that it is one.
	FromLosses bool

	// Workers, if above 1, is how many goroutines Solve and Tabulate use, up to 256.
	// The game, the indexer and the functions above must then be safe for concurrent
	// use. Otherwise they are called from the caller's goroutine alone.
	Workers int

	// MaxMemory limits the bytes of live heap that the Solver's memory, or one Solve,
	// Tabulate or Load, holds at its peak. Strings inside positions count; garbage and
	// what pointers point to do not. Past it, a call fails with ErrLimit.
	// 0 means 4 GiB (1 GiB on 32-bit), and a negative number no limit.
	MaxMemory int64

	// Progress, if set, is called about ten times a second during long work, never twice at once.
	Progress func(Progress)
}

// Progress counts the positions dealt with so far. Total is 0 while it is not known.
type Progress struct{ Done, Total int64 }

// A Solver answers questions about a game, visiting only what they need. It
// remembers what it has proved, even in a call that failed or panicked.
// It also makes tables with its options; those share no memory with it.
//
// A Solver is for one goroutine at a time. A cancelled context ends any of its
// calls within about 100 ms, with the context's error.
type Solver[S comparable] struct {
	rules   *rules[S]
	options Options[S]
	budget  *job.Budget
	prover  *prover[S]
	sums    *sums[S]

	interrupted bool // the searches' stacks are not clear
}

// NewSolver returns a solver for g. Nil options are the defaults.
func NewSolver[S comparable](g Game[S], opts *Options[S]) *Solver[S] {
	v := new(Solver[S])
	if opts != nil {
		v.options = *opts
	}
	v.rules = newRules(g, v.options.Representative)
	v.budget = job.NewBudget(v.options.MaxMemory, job.RaiseLimit)
	v.prover = &prover[S]{explored: explored[S]{rules: v.rules}}
	v.sums = &sums[S]{explored: explored[S]{rules: v.rules}, appendParts: v.options.AppendParts}
	return v
}

// Outcome returns the outcome of best play from s, for the player to move.
//
// It first looks through the moves for one that it knows to win, or that ends
// the game with a win. Then it goes deeper in the game's order, and stops as soon
// as one move is proved to win. So listing good moves first makes it faster.
// Time is linear in the moves newly seen.
func (v *Solver[S]) Outcome(ctx context.Context, s S) (Outcome, error) {
	var o Outcome
	err := v.ask(ctx, func(j *job.Job) { o = resultOf(v.prove(j, s)).Outcome })
	return o, err
}

// WinningMoves returns the distinct moves from s to a Loss, in the game's order
// and as the game spelt them, or nil if there is none. In a game with cycles they
// keep the win but may circle; [Solver.Player] finishes it.
func (v *Solver[S]) WinningMoves(ctx context.Context, s S) ([]S, error) {
	var winning []S
	err := v.ask(ctx, func(j *job.Job) {
		moves, _ := v.rules.moves(s)
		if len(moves) == 0 {
			v.prove(j, s) // an end can be at fault too
		}
		winning = winningMoves(moves, func(move S) score.Score { return v.prove(j, move) })
	})
	return winning, err
}

// Player returns a perfect player. It never gives away a win or a draw, finishes
// a won game even where there are cycles, and moves at random when lost. Its choice
// among good moves may depend on earlier questions. A nil rng means the global source.
func (v *Solver[S]) Player(rng *rand.Rand) Player[S] {
	return func(ctx context.Context, s S) (move S, err error) {
		err = v.ask(ctx, func(j *job.Job) {
			moves, known := v.rules.playable(s), v.prover.known
			if v.prove(j, s); v.options.AppendParts != nil {
				known = v.prove
			}
			move = perfectMove(moves, func(move S) score.Score { return known(j, move) }, rng)
		})
		return move, err
	}
}

// prove returns a score with the outcome of s. Its plies are only a bound.
func (v *Solver[S]) prove(j *job.Job, s S) score.Score {
	switch {
	case v.options.AppendParts == nil:
		return v.prover.prove(j, s)
	case v.sums.grundy(j, s) == 0:
		return score.Loss(0)
	}
	return score.Win(0)
}

// ask runs a question against the Solver's memory. One that ends early leaves its
// stacks to the next, since clearing them would delay a cancellation.
func (v *Solver[S]) ask(ctx context.Context, question func(*job.Job)) (err error) {
	defer func() {
		full := errors.Is(err, ErrLimit)
		if full {
			v.clearStacks(&job.Job{Config: job.Config{Budget: v.budget}})
		}
		v.prover.tidy(v.budget, full)
		v.sums.tidy(v.budget, full)
	}()
	return job.Run(ctx, v.config(v.budget, 1), func(j *job.Job) {
		if v.interrupted {
			v.clearStacks(j)
		}
		v.interrupted = true
		question(j)
		v.clearStacks(j)
	})
}

func (v *Solver[S]) clearStacks(j *job.Job) {
	v.prover.search.Abandon(j)
	v.sums.search.Abandon(j)
	v.interrupted = false
}

// tableOf runs a job that makes a table, within a budget of its own.
func (v *Solver[S]) tableOf(ctx context.Context, fill func(*job.Job) holdings[S]) (*Table[S], error) {
	t := &Table[S]{rules: v.rules}
	config := v.config(job.NewBudget(v.options.MaxMemory, job.RaiseLimit), v.options.Workers)
	if err := job.Run(ctx, config, func(j *job.Job) { t.held = fill(j) }); err != nil {
		return nil, err
	}
	return t, nil
}

func (v *Solver[S]) config(budget *job.Budget, workers int) job.Config {
	c := job.Config{}
	c.Budget, c.Workers = budget, workers
	if report := v.options.Progress; report != nil {
		c.Progress = func(done, total int64) { report(Progress{done, total}) }
	}
	return c
}
