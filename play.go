package cgt

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A Player chooses a move: it returns the position that it leaves from s.
type Player[S comparable] func(ctx context.Context, s S) (S, error)

// A Record is a game that was played.
type Record[S comparable] struct {
	// Positions has the start first. Player i%2 moved from Positions[i].
	Positions []S
	// Outcome is for the first player.
	Outcome Outcome
}

// Winner returns 0 if the first player won and 1 if the second did.
func (r Record[S]) Winner() (player int, ok bool) {
	if r.Outcome == Loss {
		return 1, true
	}
	return 0, r.Outcome == Win
}

// Play has two players take turns from start. The game is a Draw when a position
// comes again with the same player to move, and Unknown if it reaches a horizon.
//
// A move that the rules do not list is [ErrIllegalMove], and a game whose record outgrows
// the default of [Options.MaxMemory] is [ErrLimit]. With any error, Play returns the record so far.
func Play[S comparable](ctx context.Context, g Game[S], start S, first, second Player[S]) (Record[S], error) {
	if first == nil || second == nil {
		panic("cgt: Play with a nil Player")
	}
	r, budget := newRules(g, nil), job.NewBudget(0, job.RaiseLimit)
	record := Record[S]{Positions: []S{start}}
	seen := [2]map[S]bool{{}, {}}
	err := job.Catch(func() {
		for s, turn := start, 0; ; turn ^= 1 {
			check(ctx.Err())
			moves, outcome := r.moves(r.key(s))
			if seen[turn][s] {
				moves, outcome = nil, Draw
			}
			if len(moves) == 0 {
				record.Outcome = [...]Outcome{outcome, outcome.Opposite()}[turn]
				return
			}
			if bytes := 5*int64(raw.Size[S]()+1) + r.layout.Weight(&s); budget.Fits(bytes) {
				budget.Adjust(bytes) // for a slice and a map, each with room to grow
			} else {
				job.Exceed("the game has not ended after %d moves; give it a horizon", int64(len(record.Positions)-1))
			}
			seen[turn][s] = true
			move, err := [...]Player[S]{first, second}[turn](ctx, s)
			check(err)
			if !slices.Contains(moves, move) {
				job.Fail(errorAt(s, ErrIllegalMove, "the rules list no move to "+brief(move)))
			}
			s, record.Positions = move, append(record.Positions, move)
		}
	})
	return record, err
}

// RandomPlayer returns a player that picks any of the moves that g lists, each as
// likely. A nil rng means the global source; a seeded one repeats its game.
func RandomPlayer[S comparable](g Game[S], rng *rand.Rand) Player[S] {
	r := newRules(g, nil)
	return newPlayer(func(s S) S {
		moves := r.playable(s)
		return moves[intN(rng, len(moves))]
	})
}

// newPlayer returns a player that picks its move outside any job.
func newPlayer[S comparable](pick func(s S) S) Player[S] {
	return func(ctx context.Context, s S) (move S, err error) {
		if err = ctx.Err(); err == nil {
			err = job.Catch(func() { move = pick(s) })
		}
		return move, err
	}
}

// playable returns the moves from s, or ends the job if it is an end.
func (r *rules[S]) playable(s S) []S {
	moves, _ := r.moves(s)
	if len(moves) == 0 {
		failGameOver(s)
	}
	return moves
}

func failGameOver[S comparable](s S) { job.Fail(errorAt(s, ErrGameOver, "there is no move to make")) }

// check ends the job if there is an error.
func check(err error) {
	if err != nil {
		job.Fail(err)
	}
}
