package cgt

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/engine/rules"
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
	r, room := newRules(g, nil), job.DefaultMemory()
	record := Record[S]{Positions: []S{start}}
	if err := ctx.Err(); err != nil {
		return record, err
	}
	turned := referee.NewRules(referee.Alternating[referee.Turned[S]](r))
	m, err := referee.New(turned, &referee.Turned[S]{Position: start}, referee.Laws{DrawAt: 2, MaxMoves: math.MaxInt})
	if err != nil {
		return record, err
	}
	// A seat keeps the record, and blames the game's own positions, which have no turn.
	seat := func(ctx context.Context) (move S, err error) {
		s := m.Now().Position
		room -= 5*int64(raw.Size[S]()) + referee.PlyBytes + r.Layout.HeapBytes(&s) // three copies, with room to grow
		if room < 0 {
			return move, fmt.Errorf("%w: the game has not ended after %d moves; give it a horizon", ErrLimit, len(m.Played()))
		}
		move, err = [...]Player[S]{first, second}[m.Turn()](ctx, s)
		if err != nil {
			return move, err
		}
		if !slices.Contains(m.Listed(), move) {
			return move, job.Blame(s, ErrIllegalMove, "the rules list no move to "+rules.Brief(move))
		}
		record.Positions = append(record.Positions, move)
		return move, nil
	}
	err = m.Run(ctx, nil, seat, seat)
	if err == nil {
		record.Outcome = map[int]Outcome{0: Win, 1: Loss, referee.Draw: Draw, referee.Horizon: Unknown}[m.Winner()]
	}
	return record, err
}

// RandomPlayer returns a player that picks any of the moves that g lists, each as
// likely. A nil rng means the global source; a seeded one repeats its game.
func RandomPlayer[S comparable](g Game[S], rng *rand.Rand) Player[S] {
	r := newRules(g, nil)
	return newPlayer(func(_ context.Context, s S) (move S, err error) {
		moves, err := consult(r.Playable, s)
		if err != nil {
			return move, err
		}
		return rules.Pick(moves, rng), nil
	})
}

// newPlayer returns a player that looks at its context before it picks a move.
func newPlayer[S comparable](pick Player[S]) Player[S] {
	return func(ctx context.Context, s S) (move S, err error) {
		if err := ctx.Err(); err != nil {
			return move, err
		}
		return askPlayer(ctx, pick, s)
	}
}
