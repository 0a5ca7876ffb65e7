package minimax

import (
	"context"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/alphabeta"
	"github.com/cgt/cgt/internal/job"
)

// An Engine searches one game. It keeps its table between calls, also after an error, so related
// questions are cheaper on one Engine. It is for one goroutine at a time, and panics at an overlapping call.
type Engine[S comparable] struct {
	search engineSearch[S]
	guard  job.Guard
}

// New returns an engine for a game that is won, lost or drawn. Nil options are the defaults.
func New[S comparable](g cgt.Game[S], opts *Options[S]) *Engine[S] {
	search := alphabeta.New(g, searchOptions[S, S](opts))
	return &Engine[S]{search: newFace(search, opts, true, func(to S) S { return to })}
}

// NewScored returns an engine for a game that is played for points. Nil options are the defaults.
func NewScored[S comparable](g Scored[S], opts *Options[S]) *Engine[S] {
	if g == nil {
		panic("cgt: nil Scored game")
	}
	search := alphabeta.NewScored[S, Move[S]](g, searchOptions[S, Move[S]](opts))
	return &Engine[S]{search: newFace(search, opts, false, func(m Move[S]) S { return m.To })}
}

// Outcome proves who wins from s, which is cheaper than [Engine.Solve]. The
// outcome of a scored game is the sign of its score. Its errors are Solve's.
func (e *Engine[S]) Outcome(ctx context.Context, s S) (cgt.Outcome, error) {
	defer e.enter()()
	return e.search.Outcome(ctx, s)
}

// Solve proves the score of s, and gives a line of best play to the end of the game.
// A drawn line that goes round stops where a position comes again.
//
// Where it cannot prove the score because play can go round it returns [cgt.ErrCycle], and
// because play reaches a horizon, [cgt.ErrNotSolved]. A line of play that outgrows MaxMemory
// on its own is [cgt.ErrLimit]. With an error, only Nodes is set.
func (e *Engine[S]) Solve(ctx context.Context, s S) (Answer[S], error) {
	defer e.enter()()
	return e.search.Solve(ctx, s)
}

// Think searches ever deeper from s until the limit is reached or the answer is exact, and returns
// the answer of the last depth that it finished. It takes any game, cyclic or endless, and finds
// every win or loss within its depth. A position that comes again in a line is estimated at 0.
//
// It gives a legal move however short the limit, and keeps to any proof that its table still holds.
// A game ends if its moves are followed from a proved win or lead. It returns within about 5 ms
// of Limit.Time. If the context ends first, it returns its answer so far with the context's error.
//
// With one worker and no Limit.Time, the same calls give the same answers. If S holds pointers or
// interfaces, which hash differently in each run, only exact scores are sure to repeat.
func (e *Engine[S]) Think(ctx context.Context, s S, limit Limit) (Answer[S], error) {
	defer e.enter()()
	return e.search.Think(ctx, s, limit, nil)
}

// Player returns a player that thinks within the limit and makes the move Line[0], or an only move at
// once. It remembers the game so far, so it does not repeat a position when it is ahead. At an end or
// a horizon it returns [cgt.ErrGameOver]. [cgt.Play] alternates turns, so a game with extra turns needs a [Bot].
func (e *Engine[S]) Player(limit Limit) cgt.Player[S] {
	e.enter()()
	var game []S // the positions before and after each of this player's moves
	return func(ctx context.Context, s S) (move S, err error) {
		defer e.enter()()
		var moves []S
		if err := job.Catch(func() {
			moves = e.search.Successors(s)
			if len(game) > 0 && game[len(game)-1] != s && !slices.Contains(e.search.Successors(game[len(game)-1]), s) {
				game = nil // this is another game
			}
		}); err != nil {
			return move, err
		}
		if len(moves) == 0 {
			return move, job.Blame(s, cgt.ErrGameOver, "there is no move to make")
		}
		move, err = moves[0], ctx.Err()
		if slices.ContainsFunc(moves, func(other S) bool { return other != moves[0] }) {
			var answer Answer[S]
			if answer, err = e.search.Think(ctx, s, limit, game); len(answer.Line) > 0 {
				move = answer.Line[0]
			}
		}
		if err == nil {
			game = append(game[max(len(game)+2-alphabeta.MaxHistory, 0):], s, move)
		}
		return move, err
	}
}

// Reset forgets all that the engine has learnt, and frees its memory.
func (e *Engine[S]) Reset() {
	defer e.enter()()
	e.search.Reset()
}

func (e *Engine[S]) enter() (leave func()) {
	if e == nil || e.search == nil {
		panic("cgt: an Engine must come from minimax.New or minimax.NewScored")
	}
	return enter(&e.guard, "Engine")
}

// enter starts a call of an Engine or a Bot. Not even its own rules can make another before that ends.
func enter(guard *job.Guard, typeName string) (leave func()) {
	if guard.Enter(typeName) {
		panic("cgt: overlapping calls; the rules or the Progress of a minimax." + typeName + " must not call it")
	}
	return func() { guard.Leave(false) }
}
