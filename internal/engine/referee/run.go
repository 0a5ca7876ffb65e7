package referee

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/job"
)

// A Seat chooses the moves of one player in a match.
type Seat[M comparable] func(ctx context.Context) (M, error)

// Run is the game loop: it plays to the end, and draws the moves of chance from rng.
func (m *Match[S, M]) Run(ctx context.Context, rng *rand.Rand, seats ...Seat[M]) error {
	for ctx.Err() == nil && !m.Over() {
		if err := m.canGoOn(); err != nil {
			return err
		}
		move, err := m.choose(ctx, rng, seats)
		if err != nil {
			return err
		}
		if err := m.Play(move); err != nil {
			return err
		}
		if runtime.GOARCH == "wasm" && len(m.moves)%256 == 0 {
			runtime.Gosched() // nothing else lets a deadline fire there
		}
	}
	return ctx.Err()
}

func (m *Match[S, M]) choose(ctx context.Context, rng *rand.Rand, seats []Seat[M]) (move M, err error) {
	turn := m.Turn()
	if turn == Chance {
		return rules.Pick(m.Listed(), rng), nil
	}
	if turn >= len(seats) || seats[turn] == nil {
		return move, m.rules.Blame(m.Now(), job.ErrInvalidGame, fmt.Sprintf("Turn gave %d, and no player has that seat; players count from 0", turn))
	}
	// The player may consult the rules, so their refusal is an error here too.
	refusal := job.Catch(func() { move, err = seats[turn](ctx) })
	return move, cmp.Or(refusal, err)
}
