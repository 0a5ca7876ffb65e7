package cgt

import (
	"iter"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// A Table holds the results of solved positions. It is finished data, and is
// safe for many goroutines if its game is.
//
// A position that it does not hold is Unknown and has no winning moves, unless
// it is an end, which the rules answer. One that the rules refuse is Unknown too.
type Table[S comparable] struct {
	rules *rules[S]
	held  holdings[S]
}

// holdings is the scores in a table, by key.
type holdings[S comparable] interface {
	Len() int
	Score(key S) score.Score // Unsolved if it is not held
	All(yield func(S, score.Score) bool)
}

// Outcome returns the outcome of best play from s, for the player to move.
func (t *Table[S]) Outcome(s S) Outcome { return t.Result(s).Outcome }

// Result returns the outcome of s with the length of best play.
func (t *Table[S]) Result(s S) (r Result) {
	_ = job.Catch(func() { r = resultOf(t.find(s)) }) // a refusal leaves it Unknown
	return r
}

// WinningMoves returns the distinct moves from s to a Loss, in the game's order
// and as the game spelt them, or nil if there is none. In a game with cycles they
// keep the win but may circle; [Table.BestMove] finishes it.
func (t *Table[S]) WinningMoves(s S) (winning []S) {
	_ = job.Catch(func() { winning = winningMoves(t.heldMoves(s), t.find) })
	return winning
}

// BestMove returns the quickest win from s, else a draw, else an Unknown, else
// the longest loss: the first such move in the game's order. It reports false at
// an end and for a position that the table does not hold.
func (t *Table[S]) BestMove(s S) (move S, ok bool) {
	_ = job.Catch(func() {
		if best, _ := bestMoves(t.heldMoves(s), t.find); len(best) > 0 {
			move, ok = best[0], true
		}
	})
	return move, ok
}

// Len returns the number of positions held. With a Representative, only representatives count.
func (t *Table[S]) Len() int { return t.held.Len() }

// All yields the positions held: by number for a table from Tabulate or Load,
// and in no promised order for one from Solve.
func (t *Table[S]) All() iter.Seq2[S, Result] {
	return func(yield func(S, Result) bool) {
		t.held.All(func(s S, known score.Score) bool { return yield(s, resultOf(known)) })
	}
}

// Player returns a perfect player. It takes a quickest win or else a draw, avoids
// a proved loss, and moves at random when lost. Its error is [ErrGameOver] at an end and
// [ErrNotSolved] for a position that the table does not hold. A nil rng means the global source.
func (t *Table[S]) Player(rng *rand.Rand) Player[S] {
	return newPlayer(func(s S) S {
		moves := t.rules.playable(s)
		if !t.holds(s) {
			job.Fail(errorAt(s, ErrNotSolved, "the table does not hold it; solve from a start that reaches it"))
		}
		return perfectMove(moves, t.find, rng)
	})
}

func (t *Table[S]) holds(s S) bool { return t.held.Score(t.rules.key(s)).Solved() }

// find returns the score of s, or Unsolved if it is neither held nor an end.
func (t *Table[S]) find(s S) score.Score {
	if known := t.held.Score(t.rules.key(s)); known.Solved() {
		return known
	}
	if o, end := t.rules.end(s); end {
		return endScores[o]
	}
	return score.Unsolved
}

// heldMoves returns the moves from s if the table holds it.
func (t *Table[S]) heldMoves(s S) (moves []S) {
	if t.holds(s) {
		moves, _ = t.rules.moves(s)
	}
	return moves
}
