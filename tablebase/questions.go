package tablebase

import (
	"context"
	"math/rand/v2"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// Result returns the outcome of s for the player to move, with the length of best play.
// It reads one block of one file.
//
// Like every question, it returns [cgt.ErrNotSolved] until the game is solved,
// and for a position that the starts do not reach, unless that is an end.
func (db *DB[S]) Result(s S) (cgt.Result, error) {
	return ask(db, func() cgt.Result {
		known := db.score(s)
		return cgt.Result{Outcome: score.OutcomeOf[cgt.Outcome](known), Plies: known.Plies()}
	})
}

// WinningMoves returns the distinct moves from s to a Loss, in the game's order
// and as the game spelt them, or nil if there is none.
func (db *DB[S]) WinningMoves(s S) ([]S, error) {
	return ask(db, func() []S {
		db.score(s)
		moves, _ := db.rules.Moves(s)
		return rules.WinningMoves(moves, db.score)
	})
}

// BestMove returns the quickest win from s, else a draw, else an Unknown, else the longest
// loss: the first such move in the game's order. At an end it returns [cgt.ErrGameOver].
func (db *DB[S]) BestMove(s S) (S, error) {
	return ask(db, func() S {
		best, _ := rules.BestMoves(db.playable(s), db.score)
		return best[0]
	})
}

// Player returns a perfect player. It takes a quickest win or else a draw, avoids a proved loss,
// and moves at random when lost. Its errors are those of BestMove. A nil rng means the global source.
func (db *DB[S]) Player(rng *rand.Rand) cgt.Player[S] {
	db.mustBeOpened()
	return func(ctx context.Context, s S) (move S, err error) {
		if err := ctx.Err(); err != nil {
			return move, err
		}
		return ask(db, func() S { return rules.PerfectMove(db.playable(s), db.score, rng) })
	}
}

// Len returns the number of positions that the starts reach, ends included.
// With a Representative, only representatives count.
func (db *DB[S]) Len() (int64, error) {
	return ask(db, func() int64 { return db.engine.Len() })
}

// ask returns the answer to a question about a solved game.
func ask[S comparable, A any](db *DB[S], question func() A) (answer A, err error) {
	db.mustBeOpened()
	err = job.Catch(func() {
		db.engine.RequireSolved()
		answer = question()
	})
	return answer, err
}

// score returns the score of s, or ends the job if it is neither held nor an end.
func (db *DB[S]) score(s S) score.Score {
	r := db.rules
	known := r.Over(s)
	if known.Solved() {
		return known
	}
	// A position that the starts do not reach may have the key of one that they do.
	if stored := r.Key(s); r.positionOf(r.keyOf(stored)) == stored {
		known = db.engine.Score(r.layer(stored), r.keyOf(stored))
	}
	if !known.Solved() {
		known = r.End(s)
	}
	if !known.Solved() {
		job.FailAt(s, cgt.ErrNotSolved, "the starts do not reach it")
	}
	return known
}

// playable returns the moves from s, or ends the job if it is an end or is not held.
func (db *DB[S]) playable(s S) []S {
	db.score(s)
	return db.rules.Playable(s)
}
