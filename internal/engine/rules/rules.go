// Package rules is a game as the engines see it: checked, speaking in scores, and
// listing moves in batches. It also holds the ways to choose among scored moves.
package rules

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
)

// A Game is what a cgt.Game is, with cgt.Outcome as O. An adapter in its place would cost 12%.
type Game[S comparable, O ~uint8] interface {
	Over(s S) (O, bool)
	AppendMoves(dst []S, s S) []S
}

// Rules is a game with its symmetry. Where the game breaks a law, its methods end the job.
type Rules[S comparable, O ~uint8] struct {
	Keys[S]
	Game      Game[S, O]
	Stuck     score.Score // of a position that is not over and has no move
	NeverOver bool        // Over is known to say false, and need not be asked
}

// New returns the rules of g. The representative may be nil.
func New[S comparable, O ~uint8](g Game[S, O], representative func(S) S) *Rules[S, O] {
	MustBeGame(g)
	r := &Rules[S, O]{Keys: NewKeys(representative), Game: g, Stuck: score.Loss(0)}
	if m, ok := g.(*misere[S, O]); ok {
		r.Game, r.Stuck = m.swapped, score.Win(0) // the same game, without listing the moves twice
		g = m.Game
	}
	_, r.NeverOver = g.(NormalPlay[S, O])
	return r
}

// Brief returns a position as text for a message.
func Brief[S comparable](s S) string { return plain.Brief(fmt.Sprint(s)) }

// EndScore returns the score of s, for which the game's Over gave an outcome.
func (r *Rules[S, O]) EndScore(s S, outcome O) score.Score {
	end := score.OfEnd(outcome)
	if end == score.Unsolved {
		job.FailAt(s, job.ErrInvalidGame, fmt.Sprintf("Over gave %v, which is none of the four outcomes", outcome))
	}
	return end
}

// Over returns the score of s if the game is over there, and otherwise Unsolved.
func (r *Rules[S, O]) Over(s S) score.Score {
	if outcome, over := r.Game.Over(s); over {
		return r.EndScore(s, outcome)
	}
	return score.Unsolved
}

// End returns the score of s if it is an end of either kind, and otherwise Unsolved.
func (r *Rules[S, O]) End(s S) score.Score {
	_, end := r.list(s)
	return end
}

// Moves returns the moves from s in a slice of the caller's, or none and the score of an end.
func (r *Rules[S, O]) Moves(s S) (moves []S, end score.Score) {
	moves, end = r.list(s)
	return slices.Clone(moves), end
}

// Playable returns the moves from s, or ends the job if it is an end.
func (r *Rules[S, O]) Playable(s S) []S {
	moves, end := r.Moves(s)
	if end.Solved() {
		job.FailAt(s, job.ErrGameOver, "there is no move to make")
	}
	return moves
}

func (r *Rules[S, O]) list(s S) (moves []S, end score.Score) {
	if end := r.Over(s); end.Solved() {
		return nil, end
	}
	moves = r.Game.AppendMoves(nil, s)
	if len(moves) == 0 {
		return nil, r.Stuck
	}
	return moves, score.Unsolved
}

// MustBeLost ends the job unless an end is a loss, as Grundy values need.
func (r *Rules[S, O]) MustBeLost(s S, end score.Score) {
	if !end.IsLoss() {
		job.FailAt(s, job.ErrNotNormalPlay, fmt.Sprintf("Grundy values need every end to be a loss, and this one's outcome is %v", score.OutcomeOf[O](end)))
	}
}

// FailCycle ends the job because s, whose Grundy value is needed, can be reached from itself.
func (r *Rules[S, O]) FailCycle(s S) {
	job.FailAt(s, job.ErrCycle, "play can return to it, so it has no Grundy value; Solve and Tabulate take cycles")
}
