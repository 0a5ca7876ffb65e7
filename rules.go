package cgt

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// rules is a Game as the solvers see it: checked, and speaking in scores.
// Where the game breaks a law, its methods end the job.
type rules[S comparable] struct {
	game           Game[S]
	stuck          Outcome // for a player with no move
	representative func(S) S
	layout         raw.Layout[S]
}

func newRules[S comparable](g Game[S], representative func(S) S) *rules[S] {
	mustBeGame(g)
	r := &rules[S]{game: g, stuck: Loss, representative: representative, layout: raw.LayoutOf[S]()}
	if m, ok := g.(*misere[S]); ok {
		r.game, r.stuck = m.swapped, Win // the same game, without listing the moves twice
	}
	return r
}

// endMoves has the score that stands as the best move of each kind of end.
var endMoves = [...]score.Score{Unknown: score.Unknown, Loss: score.LostEnd, Draw: score.Draw, Win: score.WonEnd}

// endScores has the score of each kind of end.
var endScores = [...]score.Score{Unknown: score.Unknown, Loss: score.Loss(0), Draw: score.Draw, Win: score.Win(0)}

func resultOf(s score.Score) Result {
	switch {
	case s.IsWin():
		return Result{Win, s.Plies()}
	case s.IsLoss():
		return Result{Loss, s.Plies()}
	case s == score.Draw:
		return Result{Outcome: Draw}
	}
	return Result{}
}

// over is the game's Over.
func (r *rules[S]) over(s S) (Outcome, bool) {
	o, over := r.game.Over(s)
	if over && o > Win {
		failOutcome(s, o)
	}
	return o, over
}

// endMove returns the score that stands for the outcome that Over gave for s.
func endMove[S comparable](s S, o Outcome) score.Score {
	if o > Win {
		failOutcome(s, o)
	}
	return endMoves[o]
}

func failOutcome[S comparable](s S, o Outcome) {
	job.Fail(errorAt(s, ErrInvalidGame, fmt.Sprintf("Over gave %v, which is none of the four outcomes", o)))
}

// moves returns the moves from s in a slice of the caller's, or none and the outcome of an end.
func (r *rules[S]) moves(s S) ([]S, Outcome) {
	if o, over := r.over(s); over {
		return nil, o
	}
	return slices.Clone(r.game.AppendMoves(nil, s)), r.stuck
}

// end returns the outcome of s if it is an end of either kind.
func (r *rules[S]) end(s S) (Outcome, bool) {
	if o, over := r.over(s); over {
		return o, true
	}
	return r.stuck, len(r.game.AppendMoves(nil, s)) == 0
}

// needsKey reports whether key can do more than return its argument.
func (r *rules[S]) needsKey() bool { return r.representative != nil || r.layout.MayBeNaN }

// key returns the position that is stored for s.
func (r *rules[S]) key(s S) S {
	if r.representative != nil {
		s = r.representative(s)
	}
	if same := s; r.layout.MayBeNaN && s != same {
		job.Fail(errorAt(s, ErrInvalidGame, "the position is not equal to itself; it must hold no NaN"))
	}
	return s
}

// toKeys replaces each position by its key.
func (r *rules[S]) toKeys(j *job.Job, positions []S) {
	for i, s := range positions {
		j.Poll()
		positions[i] = r.key(s)
	}
}
