package explore

import (
	"context"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// A Solver answers questions lazily, and remembers what it proves. Its methods
// that take a job may be called only from a question that is given to Ask.
type Solver[S comparable, O ~uint8] struct {
	rules    *rules.Rules[S, O]
	config   job.Config
	outcomes outcomes[S, O]
	nimbers  nimbers[S, O]

	asking bool
	inner  *Solver[S, O] // for the questions that the rules or Progress ask during one

	untidy bool // a question has begun, and its stacks or unproved positions are still there
	full   bool // and it ran out of memory
}

// NewSolver returns a solver whose questions run as config says. appendParts may be nil.
func NewSolver[S comparable, O ~uint8](r *rules.Rules[S, O], appendParts func(dst []S, s S) []S, config job.Config) *Solver[S, O] {
	v := &Solver[S, O]{rules: r, config: config}
	v.outcomes.rules, v.nimbers.rules = r, r
	v.nimbers.appendParts = appendParts
	return v
}

// Len returns the number of positions stored.
func (v *Solver[S, O]) Len() int {
	if v == nil {
		return 0
	}
	return v.outcomes.len() + v.nimbers.len() + v.inner.Len()
}

// Ask runs a question. One that fails gives back the memory that it took, apart from what it
// proved. After a cancellation or a panic that is left to the next, so as not to delay them.
func (v *Solver[S, O]) Ask(ctx context.Context, question func(*Solver[S, O], *job.Job)) error {
	if v.asking {
		if v.inner == nil {
			v.inner = NewSolver(v.rules, v.nimbers.appendParts, job.Config{Budget: v.config.Budget})
		}
		return v.inner.Ask(ctx, question)
	}
	v.asking = true
	defer func() { v.asking = false }()
	err := job.Run(ctx, v.config, func(j *job.Job) {
		v.tidy(j)
		v.untidy = true
		v.outcomes.recent, v.nimbers.recent = v.outcomes.len(), v.nimbers.len()
		question(v, j)
		v.outcomes.finish(j)
		v.nimbers.finish(j)
		v.untidy = false
	})
	if err != nil {
		_ = job.Run(ctx, job.Config{Budget: v.config.Budget}, v.tidy) // only ctx can stop it, and then it stays due
	}
	return err
}

func (v *Solver[S, O]) tidy(j *job.Job) {
	if !v.untidy {
		return
	}
	v.full = j.Budget.RanOut() || v.full
	v.outcomes.finish(j)
	v.nimbers.finish(j)
	if v.full {
		v.outcomes.losses.Release(j.Budget)
	}
	v.outcomes.dropUnproved(j, v.full)
	v.nimbers.dropUnproved(j, v.full)
	v.untidy, v.full = false, false
}

// Prove returns a score with the outcome of s. Its plies are only a bound.
func (v *Solver[S, O]) Prove(j *job.Job, s S) score.Score {
	switch {
	case v.nimbers.appendParts == nil:
		return v.outcomes.prove(j, s)
	case v.nimbers.lost(j, s):
		return score.Loss(0)
	}
	return score.Win(0)
}

// Grundy returns the Grundy value of s.
func (v *Solver[S, O]) Grundy(j *job.Job, s S) int { return v.nimbers.grundy(j, s) }

// WinningMoves returns the distinct moves from s to a loss.
func (v *Solver[S, O]) WinningMoves(j *job.Job, s S) []S {
	moves, end := v.rules.Moves(s)
	if end.Solved() {
		v.Prove(j, s) // an end can be at fault too
	}
	return rules.WinningMoves(moves, func(move S) score.Score { return v.Prove(j, move) })
}

// PerfectMove returns a move that gives nothing away and brings a win nearer, or any move if all lose.
func (v *Solver[S, O]) PerfectMove(j *job.Job, s S, rng *rand.Rand) S {
	moves := v.rules.Playable(s)
	proved := v.Prove(j, s)
	switch {
	case v.nimbers.appendParts == nil:
		// The proof has left a score for a move that is as good as s.
		return rules.PerfectMove(moves, func(move S) score.Score { return v.outcomes.known(j, move) }, rng)
	case proved.IsWin():
		if i := v.nimbers.winningMove(j, moves); i >= 0 {
			return moves[i]
		}
	}
	return rules.Pick(moves, rng)
}
