// The search has one model of a move: playing it leads to a node, scores some points, and may leave the
// turn with the same player. This file alone knows how each form of rules says that. It calls them
// directly, since an adapter in between would cost about a tenth.

package alphabeta

import (
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/referee"
	checked "github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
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
	// One of these three is set.
	plain  *checked.Rules[S, cgt.Outcome] // M is S
	scored ScoredGame[S, M]               // M is a ScoredMove
	match  *referee.Rules[S, M]

	// successors lists the moves of the first two forms, each of which holds the position that it leads to.
	successors interface{ AppendMoves(dst []M, s S) []M }
	stuck      int64 // the score of such a position that is not over and has no move

	keys       checked.Keys[S]
	needsKey   bool
	moveLayout raw.Layout[M]
	Options[S, M]
}

func newRules[S, M comparable](opts Options[S, M]) rules[S, M] {
	keys := checked.NewKeys(opts.Representative)
	return rules[S, M]{keys: keys, needsKey: keys.NeedsKey(), moveLayout: raw.LayoutOf[M](), Options: opts}
}

// New returns the search of a game that is won, lost or drawn.
func New[S comparable](g cgt.Game[S], opts Options[S, S]) *Search[S, S] {
	r := newRules(opts)
	r.plain = checked.New[S, cgt.Outcome](g, nil)
	if opts.Evaluate != nil && r.plain.Stuck.IsWin() {
		r.plain.Game = g // misère play stays wrapped, so that Evaluate is asked only where its Over says false
	}
	r.successors = r.plain.Game
	r.stuck, _ = endBounds(r.plain.Stuck)
	return newSearch(r, opts.Workers, opts.MaxMemory)
}

// NewScored returns the search of a game that is played for points.
func NewScored[S comparable, M ~ScoredMove[S]](g ScoredGame[S, M], opts Options[S, M]) *Search[S, M] {
	r := newRules(opts)
	r.scored, r.successors = g, g
	s := newSearch(r, opts.Workers, opts.MaxMemory)
	s.finisher = func() finisher[S, M] { return newFinisher(s) }
	return s
}

// NewMatch returns the search of a game that is told as moves.
func NewMatch[S, M comparable](g *referee.Rules[S, M], opts Options[S, M]) *Search[S, M] {
	return newSearch(matchRules(g, opts), opts.Workers, opts.MaxMemory)
}

func matchRules[S, M comparable](g *referee.Rules[S, M], opts Options[S, M]) rules[S, M] {
	r := newRules(opts)
	r.match, r.needsKey = g, false // a match takes a NaN, and so the table only fails to find it
	return r
}

// hasDistances reports whether the game is won or lost, so that large scores are mate scores.
func (r *rules[S, M]) hasDistances() bool { return r.scored == nil }

// follow makes to the node after a move that holds its position. It asks the rules nothing.
func (r *rules[S, M]) follow(from *node[S, M], index int32, to *node[S, M]) {
	if r.plain != nil {
		to.position, to.flip = *raw.Cast[S](&from.moves[index]), -1
	} else if r.scored != nil {
		m := raw.Cast[ScoredMove[S]](&from.moves[index])
		to.position, to.gain, to.flip = m.To, m.Gain, -1
		if m.Again {
			to.flip = 0
		}
	}
}

// staticBounds returns what the rules say of the score of n without a search.
// The bounds of an end are equal, and those of a horizon are not.
func (r *rules[S, M]) staticBounds(n *node[S, M]) (lo, hi int64, over bool) { return r.play(nil, 0, n) }

// play makes n the node after one of the moves of from, unless that is nil, and returns its static bounds.
func (r *rules[S, M]) play(from *node[S, M], index int32, n *node[S, M]) (lo, hi int64, over bool) {
	if from != nil && r.match == nil {
		r.follow(from, index, n)
	} else if from != nil {
		n.position, n.player = from.position, from.player
		r.match.Game.Play(&n.position, from.moves[index])
	}
	switch {
	case r.plain != nil:
		if !r.plain.NeverOver {
			if outcome, over := r.plain.Game.Over(n.position); over {
				lo, hi = endBounds(r.plain.EndScore(n.position, outcome))
				return lo, hi, true
			}
		}
		return -MaxScore, max(MaxScore-1, r.stuck), false
	case r.scored != nil:
		if points, over := r.scored.Over(n.position); over {
			if !inRange(int64(points)) {
				failRange(n.position, "Over gave the score", int64(points))
			}
			return int64(points), int64(points), true
		}
		if r.Bounds == nil {
			return -infinity, infinity, false
		}
		low, high := r.Bounds(n.position)
		if low < -MaxScore || low > high || high > MaxScore {
			failBounds(n.position, low, high)
		}
		return int64(low), int64(high), false
	}
	// Only the list of moves shows whether such a game is over. At an end, the player who moved last keeps the turn.
	n.own(r.match.Game.AppendMoves(n.moves[:0], &n.position))
	if len(n.moves) == 0 {
		n.flip = 0
		lo, hi = r.winnerBounds(n)
		return lo, hi, true
	}
	turn := r.match.Game.Turn(&n.position)
	if uint(turn) > 1 {
		r.failPlayer(n, "Turn", turn)
	}
	n.flip, n.player = -(int8(turn) ^ n.player), int8(turn)
	return 1 - MaxScore, MaxScore - 1, false
}

// list sets the moves of a node that is not over, unless staticBounds has.
func (r *rules[S, M]) list(n *node[S, M]) {
	if r.successors != nil {
		n.own(r.successors.AppendMoves(n.moves[:0], n.position))
	}
}

// newNode returns the node of a position with its moves listed, and its static bounds.
func (r *rules[S, M]) newNode(position S) (n node[S, M], lo, hi int64) {
	n.position = position
	lo, hi, over := r.staticBounds(&n)
	lo, hi = r.complete(&n, lo, hi, over)
	return n, lo, hi
}

// complete lists the moves of a node with the given static bounds. It returns them, or the score if there is no move.
func (r *rules[S, M]) complete(n *node[S, M], lo, hi int64, over bool) (_, _ int64) {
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

func (r *rules[S, M]) winnerBounds(n *node[S, M]) (lo, hi int64) {
	switch winner := r.match.Winner(&n.position); winner {
	case int(n.player):
		return endBounds(score.Win(0))
	case int(n.player ^ 1):
		return endBounds(score.Loss(0))
	case referee.Draw:
		return endBounds(score.Draw)
	case referee.Horizon:
	default:
		r.failPlayer(n, "Winner", winner)
	}
	return endBounds(score.Unknown)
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
	if r.hasDistances() {
		return min(max(score, -maxEstimate), maxEstimate)
	}
	return score
}

// worth returns what the move to n is worth, given the score of n. A win or a loss is a ply farther off.
func (r *rules[S, M]) worth(n *node[S, M], score int64) int64 {
	worth := n.worth(score)
	if r.hasDistances() {
		worth -= mateSign(worth)
	}
	return worth
}

// scoreAfter is the inverse of worth.
func (r *rules[S, M]) scoreAfter(n *node[S, M], worth int64) int64 {
	if r.hasDistances() {
		worth += mateSign(worth)
	}
	return n.betaFor(worth) + int64(n.flip)
}

// betaFor returns the beta at n that tells whether the move to n is worth beta.
func (r *rules[S, M]) betaFor(n *node[S, M], beta int64) int64 {
	if beta > maxEstimate && r.hasDistances() {
		beta++
	} else if beta <= -maxEstimate && r.hasDistances() {
		beta--
	}
	return n.betaFor(beta)
}

func failRange[S comparable](s S, what string, score int64) {
	job.FailAt(s, cgt.ErrInvalidGame, fmt.Sprintf("%s %d, which is beyond ±MaxScore", what, score))
}

func failBounds[S comparable](s S, lo, hi int) {
	job.FailAt(s, cgt.ErrInvalidGame, fmt.Sprintf("Bounds gave %d and %d, which must be in order and within ±MaxScore", lo, hi))
}

// MatchAdvice ends the message for rules that the search cannot take.
const MatchAdvice = "minimax.Bot is for two players, no chance and no Copy; package mcts takes any rules"

func (r *rules[S, M]) failPlayer(n *node[S, M], method string, player int) {
	if player == referee.Chance {
		r.match.Invalid(&n.position, "chance is to move; %s", MatchAdvice)
	}
	r.match.Invalid(&n.position, "%s gave %d; %s", method, player, MatchAdvice)
}
