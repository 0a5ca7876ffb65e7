// A cgt.Game: a move is the position that it leads to, and always passes the turn.

package alphabeta

import (
	"github.com/cgt/cgt"
	checked "github.com/cgt/cgt/internal/engine/rules"
)

// New returns the search of a game that is won, lost or drawn.
func New[S comparable](g cgt.Game[S], opts Options[S, S]) *Search[S, S] {
	game := checked.New[S, cgt.Outcome](g, nil)
	if opts.Evaluate != nil && game.Stuck.IsWin() {
		game.Game = g // misère play stays wrapped, so that Evaluate is asked only where its Over says false
	}
	r := newRules(opts)
	r.successors, r.hasDistances = game.Game, true
	r.stuck, _ = endBounds(game.Stuck)
	best := max(MaxScore-1, r.stuck)
	r.play = func(from *node[S, S], index int32, n *node[S, S]) (lo, hi int64, over bool) {
		if from != nil {
			n.position, n.flip = from.moves[index], -1
		}
		if !game.NeverOver {
			if outcome, over := game.Game.Over(n.position); over {
				lo, hi = endBounds(game.EndScore(n.position, outcome))
				return lo, hi, true
			}
		}
		return -MaxScore, best, false
	}
	return newSearch(r)
}
