package minimax

import (
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// maxEstimate parts the scores of a plain game: beyond ± this they count the plies to a win or a loss.
const maxEstimate = MaxScore / 2

// rules is a game of either kind as the search sees it: checked, and speaking in scores.
// Where the game breaks a law, its methods end the job.
type rules[S comparable] struct {
	plain  cgt.Game[S] // one of these two is nil
	scored Scored[S]

	evaluate       func(S) int
	bounds         func(S) (lo, hi int)
	representative func(S) S
	layout         raw.Layout[S]
	needsKey       bool // key can do more than return its argument
}

func (r *rules[S]) configure(opts *Options[S]) {
	r.evaluate = opts.Evaluate
	r.representative = opts.Representative
	if r.scored != nil {
		r.bounds = opts.Bounds
	}
	r.layout = raw.LayoutOf[S]()
	r.needsKey = r.representative != nil || r.layout.MayBeNaN
}

// key returns the position that is searched and stored for s.
func (r *rules[S]) key(s S) S {
	if r.representative != nil {
		s = r.representative(s)
	}
	if same := s; r.layout.MayBeNaN && s != same {
		job.Fail(errorAt(s, cgt.ErrInvalidGame, "the position is not equal to itself; it must hold no NaN"))
	}
	return s
}

// glance returns what the rules say of the score of s without listing its moves.
// The bounds of an end are equal, and those of a horizon are not.
func (r *rules[S]) glance(s *S) (lo, hi int64, over bool) {
	if r.scored == nil {
		outcome, over := r.plain.Over(*s)
		switch {
		case !over:
			return -MaxScore, MaxScore - 1, false
		case outcome > cgt.Win:
			failLaw(*s, "Over gave %d, which is none of the four outcomes", int64(outcome))
		}
		return endBounds[outcome][0], endBounds[outcome][1], true
	}
	if score, over := r.scored.Over(*s); over {
		if !inRange(int64(score)) {
			failRange(*s, "Over gave the score", int64(score))
		}
		return int64(score), int64(score), true
	}
	if r.bounds == nil {
		return -infinity, infinity, false
	}
	low, high := r.bounds(*s)
	if low < -MaxScore || low > high || high > MaxScore {
		failBounds(*s, low, high)
	}
	return int64(low), int64(high), false
}

var endBounds = [...][2]int64{
	cgt.Unknown: {-maxEstimate, maxEstimate},
	cgt.Loss:    {-MaxScore, -MaxScore},
	cgt.Draw:    {0, 0},
	cgt.Win:     {MaxScore, MaxScore},
}

// stuck returns the score of a player who has no move.
func (r *rules[S]) stuck() int64 {
	if r.scored == nil {
		return -MaxScore
	}
	return 0
}

// estimate returns Evaluate's score for s, within the given bounds.
func (r *rules[S]) estimate(s *S, lo, hi int64) int64 {
	var score int64
	if r.evaluate != nil {
		score = int64(r.evaluate(*s))
	}
	if !inRange(score) {
		failRange(*s, "Evaluate gave", score)
	}
	return r.clamp(min(max(score, lo), hi))
}

// clamp returns the nearest score that an estimate may have.
func (r *rules[S]) clamp(score int64) int64 {
	if r.scored == nil {
		return min(max(score, -maxEstimate), maxEstimate)
	}
	return score
}

// moves returns the moves from s in a slice of the caller's. It is for use outside the search.
func (r *rules[S]) moves(s S) []Move[S] {
	if _, _, over := r.glance(&s); over {
		return nil
	}
	return r.list(s)
}

// list is moves for a position that is not over.
func (r *rules[S]) list(s S) (moves []Move[S]) {
	if r.scored != nil {
		return append(moves, r.scored.AppendMoves(nil, s)...)
	}
	for _, to := range r.plain.AppendMoves(nil, s) {
		moves = append(moves, Move[S]{To: to})
	}
	return moves
}

// after returns the score of the position after a move that is worth the given score.
func (r *rules[S]) after(m Move[S], score int64) int64 {
	switch {
	case r.scored == nil:
		return -score - drift(score)
	case m.Again:
		return score - int64(m.Gain)
	}
	return int64(m.Gain) - score
}

// drift is what a plain game's score gains as its end comes a ply nearer: 1 for a win and -1 for a loss.
func drift(score int64) int64 {
	switch {
	case score > maxEstimate:
		return 1
	case score < -maxEstimate:
		return -1
	}
	return 0
}

// exact returns the answer for a proved score.
func (r *rules[S]) exact(score int64, line []S) Answer[S] {
	answer := Answer[S]{Line: line, Score: int(score), Exact: true, Outcome: outcomeOf(score, score)}
	if r.scored == nil && score != 0 {
		answer.Plies = int(MaxScore - max(score, -score))
	}
	return answer
}

// outcomeOf returns the outcome of a score that is from lo to hi.
func outcomeOf(lo, hi int64) cgt.Outcome {
	switch {
	case lo > 0:
		return cgt.Win
	case hi < 0:
		return cgt.Loss
	case lo == 0 && hi == 0:
		return cgt.Draw
	}
	return cgt.Unknown
}

func inRange(score int64) bool { return uint64(score+MaxScore) <= 2*MaxScore }

func failRange[S comparable](s S, what string, score int64) {
	job.Fail(errorAt(s, cgt.ErrInvalidGame, fmt.Sprintf("%s %d, which is beyond ±MaxScore", what, score)))
}

func failLaw[S comparable](s S, format string, n int64) {
	job.Fail(errorAt(s, cgt.ErrInvalidGame, fmt.Sprintf(format, n)))
}

func failBounds[S comparable](s S, lo, hi int) {
	job.Fail(errorAt(s, cgt.ErrInvalidGame, fmt.Sprintf("Bounds gave %d and %d, which must be in order and within ±MaxScore", lo, hi)))
}

// errorAt returns an error of the given kind, caused by s.
func errorAt[S comparable](s S, kind error, cause string) error {
	return &cgt.PositionError{Position: s, Err: fmt.Errorf("%w: %s", kind, cause)}
}
