package match

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/rules"
)

// A Player chooses a move for whoever is to move in a match. It does not play that move.
type Player[S any, M comparable] func(ctx context.Context, m *Match[S, M]) (M, error)

// Advice is what a bot thinks of one move, for the player who would make it.
type Advice[M comparable] struct {
	Move M
	// Line is the play that the bot expects, Move first.
	Line []M
	// Score is more for a better move. Each bot says in what units.
	Score float64
	// Outcome is Unknown unless it is proved.
	Outcome cgt.Outcome
	// Effort counts the simulations or nodes that were spent on this move.
	Effort int64
}

// RandomPlayer returns a player that picks any of the distinct moves, each as likely. Asked at a [Chance]
// position, it draws a move with the odds that the rules give. A nil rng means the global source; a seeded
// one repeats its game. The rules serve only to name the types.
func RandomPlayer[S any, M comparable](_ Rules[S, M], rng *rand.Rand) Player[S, M] {
	return func(ctx context.Context, m *Match[S, M]) (move M, err error) {
		if err := cmp.Or(ctx.Err(), m.state().NotOver()); err != nil {
			return move, err
		}
		if m.Turn() == Chance {
			return rules.Pick(m.state().Listed(), rng), nil
		}
		return rules.Pick(m.Moves(), rng), nil
	}
}
