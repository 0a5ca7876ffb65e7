// A minimax.Scored: a move holds the position that it leads to, its points, and whether it keeps the turn.

package alphabeta

import (
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
)

// ScoredMove is what a minimax.Move is.
type ScoredMove[S comparable] = struct {
	To    S
	Gain  int32
	Again bool
}

// A ScoredGame is what a minimax.Scored is.
type ScoredGame[S, M comparable] interface {
	Over(s S) (score int, over bool)
	AppendMoves(dst []M, s S) []M
}

// NewScored returns the search of a game that is played for points.
func NewScored[S comparable, M ~ScoredMove[S]](g ScoredGame[S, M], opts Options[S, M]) *Search[S, M] {
	r, bounds := newRules(opts), opts.Bounds
	r.successors = g
	r.play = func(from *node[S, M], index int32, n *node[S, M]) (lo, hi int64, over bool) {
		if from != nil {
			move := ScoredMove[S](from.moves[index])
			var again int8 // as a number, so that it takes no branch
			if move.Again {
				again = 1
			}
			n.position, n.gain, n.flip = move.To, move.Gain, again-1
		}
		if points, over := g.Over(n.position); over {
			if !inRange(int64(points)) {
				failRange(n.position, "Over gave the score", int64(points))
			}
			return int64(points), int64(points), true
		}
		if bounds == nil {
			return -infinity, infinity, false
		}
		low, high := bounds(n.position)
		if low < -MaxScore || low > high || high > MaxScore {
			job.FailAt(n.position, cgt.ErrInvalidGame, fmt.Sprintf("Bounds gave %d and %d, which must be in order and within ±MaxScore", low, high))
		}
		return int64(low), int64(high), false
	}
	s := newSearch(r)
	s.finisher = func() finisher[S, M] { return newFinisher(s) }
	s.destination = func(move M) S { return ScoredMove[S](move).To }
	return s
}

// checkWorth returns the worth of f's current move within the range of scores, or ends the job if the game is at fault.
func (f *frame[S, M]) checkWorth(worth int64) int64 {
	switch gain := int64(f.child.gain); {
	case !inRange(gain):
		failRange(f.position, "a move has the gain", gain)
	case !inRange(worth) && worth > 0 == (worth >= f.beta):
		failRange(f.position, "the gains and the score add up to", worth)
	}
	// A bound that is out of range on its open side shows no fault in the game.
	return min(max(worth, -MaxScore), MaxScore)
}
