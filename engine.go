package cgt

import (
	"cmp"
	"context"

	"github.com/cgt/cgt/internal/engine/explore"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/engine/table"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"

	// Generic code is compiled in the user's package. There it can inline a helper from
	// internal/ only if this package imports the helper's package, and has inlined it too.
	_ "github.com/cgt/cgt/internal/graph/dfs"
	_ "github.com/cgt/cgt/internal/graph/mex"
	_ "github.com/cgt/cgt/internal/graph/movelist"
	_ "github.com/cgt/cgt/internal/mem/bitset"
	_ "github.com/cgt/cgt/internal/mem/cells"
	_ "github.com/cgt/cgt/internal/mem/paged"
	_ "github.com/cgt/cgt/internal/mem/raw"
	_ "github.com/cgt/cgt/internal/mem/store"
)

// These instances do that inlining, for a small position and a large one. The linker drops them.
var (
	_ = NewSolver[int]
	_ = NewSolver[[2]int]
	_ = Memoize[int, int]
)

// newRules returns a game as the engines see it.
func newRules[S comparable](g Game[S], representative func(S) S) *rules.Rules[S, Outcome] {
	return rules.New[S, Outcome](g, representative)
}

func resultOf(s score.Score) Result { return Result{score.OutcomeOf[Outcome](s), s.Plies()} }

// What would help each kind of call that runs out of memory.
const (
	solveAdvice  = job.RaiseLimit + " or, if play can reach ever new positions, give the game a horizon"
	solverAdvice = "call Solver.Reset to forget earlier questions, use package minimax, which forgets by itself, " + solveAdvice
)

// config describes a job with a budget of its own.
func (o *Options[S]) config(workers int, advice string) job.Config {
	c := job.Config{Budget: job.NewBudget(o.MaxMemory, advice), Workers: workers}
	if report := o.Progress; report != nil {
		c.Progress = func(done, total int64) { report(Progress{done, total}) }
	}
	return c
}

// makeTable runs a job that makes a table.
func (v *Solver[S]) makeTable(ctx context.Context, advice string, fill func(*job.Job) table.Holdings[S]) (*Table[S], error) {
	v.mustBeMade()
	t := &Table[S]{rules: v.rules}
	if err := job.Run(ctx, v.options.config(v.options.Workers, advice), func(j *job.Job) { t.held = fill(j) }); err != nil {
		return nil, err
	}
	return t, nil
}

// ask puts a question to the Solver's memory.
func ask[S comparable, T any](ctx context.Context, v *Solver[S], s S, question func(*explore.Solver[S, Outcome], *job.Job, S) T) (answer T, err error) {
	defer v.guard.Leave(v.enter())
	err = v.lazy.Ask(ctx, func(lazy *explore.Solver[S, Outcome], j *job.Job) { answer = question(lazy, j, s) })
	return answer, err
}

// enter starts a call that uses the Solver's memory.
func (v *Solver[S]) enter() (nested bool) {
	v.mustBeMade()
	return v.guard.Enter("Solver")
}

func (v *Solver[S]) mustBeMade() {
	if v == nil || v.rules == nil {
		panic("cgt: a zero or nil Solver; get one from NewSolver")
	}
}

func (t *Table[S]) mustBeMade() {
	if t == nil || t.held == nil {
		panic("cgt: a zero or nil Table; get one from Solve, Tabulate or Load, and check their error")
	}
}

// consult puts a question to the rules outside any job. The error is their refusal, or a law that they broke.
func consult[S comparable, T any](question func(S) T, s S) (answer T, err error) {
	err = job.Catch(func() { answer = question(s) })
	return answer, err
}

// askPlayer returns a player's move. The player may consult the rules, so their refusal is an error here too.
func askPlayer[S comparable](ctx context.Context, p Player[S], s S) (move S, err error) {
	refusal := job.Catch(func() { move, err = p(ctx, s) })
	return move, cmp.Or(refusal, err)
}
