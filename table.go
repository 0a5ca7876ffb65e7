package cgt

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/engine/table"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// A Table holds the results of solved positions. It is finished data, and is
// safe for many goroutines if its game is.
//
// A position that it does not hold is Unknown and has no winning moves, unless
// it is an end, which the rules answer. One that the rules refuse is Unknown too.
type Table[S comparable] struct {
	rules *rules.Rules[S, Outcome]
	held  table.Holdings[S]
}

// Outcome returns the outcome of best play from s, for the player to move.
func (t *Table[S]) Outcome(s S) Outcome { return t.Result(s).Outcome }

// Result returns the outcome of s with the length of best play.
func (t *Table[S]) Result(s S) Result { return resultOf(t.score(s)) }

// WinningMoves returns the distinct moves from s to a Loss, in the game's order
// and as the game spelt them, or nil if there is none. In a game with cycles they
// keep the win but may circle; [Table.BestMove] finishes it.
func (t *Table[S]) WinningMoves(s S) []S {
	moves, _ := consult(t.heldMoves, s)
	return rules.WinningMoves(moves, t.score)
}

// BestMove returns the quickest win from s, else a draw, else an Unknown, else
// the longest loss: the first such move in the game's order. It reports false at
// an end and for a position that the table does not hold.
func (t *Table[S]) BestMove(s S) (move S, ok bool) {
	moves, _ := consult(t.heldMoves, s)
	if best, _ := rules.BestMoves(moves, t.score); len(best) > 0 {
		return best[0], true
	}
	return move, false
}

// Moves yields each distinct move from s in the game's order, with the result of the
// position that it leads to. That is for the other player, so a Loss marks a winning move.
// It yields nothing at an end and for a position that the table does not hold.
func (t *Table[S]) Moves(s S) iter.Seq2[S, Result] {
	return func(yield func(S, Result) bool) {
		moves, _ := consult(t.heldMoves, s)
		for _, move := range rules.Distinct(moves) {
			if !yield(move, t.Result(move)) {
				return
			}
		}
	}
}

// Line returns s and then the best moves of both sides, up to an end or up to the first
// position that comes again. It is empty if s is neither held nor an end. Where drawn play
// would never repeat a position, only its representative, the line stops at that repeat.
func (t *Table[S]) Line(s S) []S {
	if !t.score(s).Solved() {
		return nil
	}
	return t.rules.Line(s, t.BestMove)
}

// Len returns the number of positions held. With a Representative, only representatives count.
func (t *Table[S]) Len() int {
	t.mustBeMade()
	return t.held.Len()
}

// All yields the positions held: by number for a table from Tabulate or Load,
// and in no promised order for one from Solve.
func (t *Table[S]) All() iter.Seq2[S, Result] {
	t.mustBeMade()
	return func(yield func(S, Result) bool) {
		t.held.All(func(s S, known score.Score) bool { return yield(s, resultOf(known)) })
	}
}

// Player returns a perfect player. It takes a quickest win or else a draw, avoids
// a proved loss, and moves at random when lost. Its error is [ErrGameOver] at an end and
// [ErrNotSolved] for a position that the table does not hold. A nil rng means the global source.
func (t *Table[S]) Player(rng *rand.Rand) Player[S] {
	return t.player(func(moves []S, scoreOf func(S) score.Score) S { return rules.PerfectMove(moves, scoreOf, rng) })
}

// Opponent returns a player for people to play against. It plays like a person who sees
// foresight plies ahead, its own move included: the quickest win within that, else any move
// that is not lost within that, else the longest loss. So 0 is random play, and math.MaxInt
// is perfect play that resists to the last.
//
// Its errors and rng are as for [Table.Player]. It panics if foresight is negative.
func (t *Table[S]) Opponent(rng *rand.Rand, foresight int) Player[S] {
	if foresight < 0 {
		panic(fmt.Sprintf("cgt: an Opponent with a foresight of %d", foresight))
	}
	return t.player(func(moves []S, scoreOf func(S) score.Score) S {
		return rules.SightedMove(moves, scoreOf, foresight, rng)
	})
}

func (t *Table[S]) player(choose func(moves []S, scoreOf func(S) score.Score) S) Player[S] {
	t.mustBeMade()
	return newPlayer(func(ctx context.Context, s S) (move S, err error) {
		moves := t.rules.Playable(s)
		if !t.holds(s) {
			return move, job.Blame(s, ErrNotSolved, "the table does not hold it; solve from a start that reaches it")
		}
		return choose(moves, func(move S) score.Score {
			job.Check(ctx.Err())
			return table.ScoreOf(t.rules, t.held, move)
		}), nil
	})
}

// score returns Unsolved for a position that is neither held nor an end, or that the rules refuse.
func (t *Table[S]) score(s S) score.Score {
	t.mustBeMade()
	known, _ := consult(func(s S) score.Score { return table.ScoreOf(t.rules, t.held, s) }, s)
	return known
}

func (t *Table[S]) holds(s S) bool { return t.held.Score(t.rules.Key(s)).Solved() }

// heldMoves returns the moves from s if the table holds it.
func (t *Table[S]) heldMoves(s S) (moves []S) {
	t.mustBeMade()
	if t.holds(s) {
		moves, _ = t.rules.Moves(s)
	}
	return moves
}
