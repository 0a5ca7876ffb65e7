// A match.Rules: a move changes a copy of the position, and the rules then say whose turn it is.

package alphabeta

import (
	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/graph/score"
)

// MatchAdvice ends the message for rules that the search cannot take.
const MatchAdvice = "minimax.Bot is for two players, no chance and no Copy; package mcts takes any rules"

// NewMatch returns the search of a game that is told as moves.
func NewMatch[S, M comparable](g *referee.Rules[S, M], opts Options[S, M]) *Search[S, M] {
	return newSearch(matchRules(g, opts))
}

func matchRules[S, M comparable](g *referee.Rules[S, M], opts Options[S, M]) rules[S, M] {
	r := newRules(opts)
	r.hasDistances = true
	r.needsKey = false // a match takes a NaN, and so the table only fails to find it
	r.play = func(from *node[S, M], index int32, n *node[S, M]) (lo, hi int64, over bool) {
		if from != nil {
			n.position, n.player = from.position, from.player
			g.Game.Play(&n.position, from.moves[index])
		}
		// Only the list of moves shows whether the game is over. At an end, the player who moved last keeps the turn.
		n.own(g.Game.AppendMoves(n.moves[:0], &n.position))
		if len(n.moves) == 0 {
			n.flip = 0
			lo, hi = endBounds(endOf(g, n))
			return lo, hi, true
		}
		turn := g.Game.Turn(&n.position)
		if uint(turn) > 1 {
			failPlayer(g, n, "Turn", turn)
		}
		n.flip, n.player = -(int8(turn) ^ n.player), int8(turn)
		return 1 - MaxScore, MaxScore - 1, false
	}
	return r
}

// endOf returns the score of a node that has no move.
func endOf[S, M comparable](g *referee.Rules[S, M], n *node[S, M]) score.Score {
	switch winner := g.Winner(&n.position); winner {
	case int(n.player):
		return score.Win(0)
	case int(n.player ^ 1):
		return score.Loss(0)
	case referee.Draw:
		return score.Draw
	case referee.Horizon:
	default:
		failPlayer(g, n, "Winner", winner)
	}
	return score.Unknown
}

func failPlayer[S, M comparable](g *referee.Rules[S, M], n *node[S, M], method string, player int) {
	if player == referee.Chance {
		g.Invalid(&n.position, "chance is to move; %s", MatchAdvice)
	}
	g.Invalid(&n.position, "%s gave %d; %s", method, player, MatchAdvice)
}
