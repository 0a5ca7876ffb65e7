// The search has one model of a move: playing it leads to a node, scores some points, and may leave the
// turn with the same player. Only plain.go, scored.go and match.go know how each form of rules says that.

package alphabeta

import (
	"fmt"

	"github.com/cgt/cgt"
	checked "github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// Options are those of minimax.Options and minimax.BotOptions that the search uses.
type Options[S, M comparable] struct {
	Evaluate       func(s S) int
	EvaluateAt     func(s *S) int
	Noisy          func(s *S, m M) bool
	Bounds         func(s S) (lo, hi int)
	Representative func(s S) S
	Workers        int
	MaxMemory      int64
}

// rules is a game of any form. Where the game breaks a law, its methods end the job.
type rules[S, M comparable] struct {
	// play makes n the node after one of the moves of from, unless that is nil. It returns the static bounds of n:
	// what the rules say of its score without a search. Those of an end are equal, and those of a horizon are not.
	play func(from *node[S, M], index int32, n *node[S, M]) (lo, hi int64, over bool)
	// successors lists moves that hold the positions that they lead to. Under match rules it is nil, and play lists the moves.
	successors interface{ AppendMoves(dst []M, s S) []M }

	stuck        int64 // the score of a position that is not over and has no successor
	hasDistances bool  // the game is won or lost, so that large scores are mate scores

	keys       checked.Keys[S]
	needsKey   bool
	moveLayout raw.Layout[M]
	Options[S, M]
}

func newRules[S, M comparable](opts Options[S, M]) rules[S, M] {
	keys := checked.NewKeys(opts.Representative)
	return rules[S, M]{keys: keys, needsKey: keys.NeedsKey(), moveLayout: raw.LayoutOf[M](), Options: opts}
}

// isMatch reports whether these are match rules.
func (r *rules[S, M]) isMatch() bool { return r.successors == nil }

// key returns the position under which the table holds another.
func (r *rules[S, M]) key(position S) S {
	if r.needsKey {
		return r.keys.Key(position)
	}
	return position
}

// list sets the moves of a node that is not over, unless play has.
func (r *rules[S, M]) list(n *node[S, M]) {
	if !r.isMatch() {
		n.own(r.successors.AppendMoves(n.moves[:0], n.position))
	}
}

// newNode returns the node of a position with its moves listed, and its static bounds.
func (r *rules[S, M]) newNode(position S) (n node[S, M], lo, hi int64) {
	n.position = position
	lo, hi = r.playAndList(nil, 0, &n)
	return n, lo, hi
}

// playAndList is play and then list, for a node that has no moves yet. If the rules list none, both bounds are its score.
func (r *rules[S, M]) playAndList(from *node[S, M], index int32, n *node[S, M]) (lo, hi int64) {
	lo, hi, over := r.play(from, index, n)
	if over {
		return lo, hi
	}
	if r.list(n); len(n.moves) == 0 {
		return r.stuck, r.stuck
	}
	return lo, hi
}

func endBounds(end score.Score) (lo, hi int64) {
	switch {
	case end.IsWin():
		return MaxScore, MaxScore
	case end.IsLoss():
		return -MaxScore, -MaxScore
	case end == score.Draw:
		return 0, 0
	}
	return -maxEstimate, maxEstimate
}

// estimate returns the evaluation of a node that is not over, or is a horizon, within its bounds.
func (r *rules[S, M]) estimate(n *node[S, M], lo, hi int64) int64 {
	var estimate int64
	if r.Evaluate != nil {
		estimate = int64(r.Evaluate(n.position))
	} else if r.EvaluateAt != nil && len(n.moves) > 0 { // to a match, a horizon is a draw
		estimate = int64(r.EvaluateAt(&n.position))
	}
	if !inRange(estimate) {
		failRange(n.position, "Evaluate gave", estimate)
	}
	return r.clamp(min(max(estimate, lo), hi))
}

// clamp returns the nearest score that an estimate may have.
func (r *rules[S, M]) clamp(score int64) int64 {
	if r.hasDistances {
		return min(max(score, -maxEstimate), maxEstimate)
	}
	return score
}

// worth returns what the move to n is worth, given the score of n. A win or a loss is a ply farther off.
func (r *rules[S, M]) worth(n *node[S, M], score int64) int64 {
	worth := n.worth(score)
	if r.hasDistances {
		worth -= mateSign(worth)
	}
	return worth
}

// scoreAfter is the inverse of worth.
func (r *rules[S, M]) scoreAfter(n *node[S, M], worth int64) int64 {
	if r.hasDistances {
		worth += mateSign(worth)
	}
	return n.betaFor(worth) + int64(n.flip)
}

func failRange[S comparable](s S, what string, score int64) {
	job.FailAt(s, cgt.ErrInvalidGame, fmt.Sprintf("%s %d, which is beyond ±MaxScore", what, score))
}
