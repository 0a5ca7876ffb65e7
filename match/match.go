package match

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/cgt/cgt/internal/engine/referee"
)

const maxMoves = 1_000_000

// A Match is a game in progress. It is for one goroutine at a time, and a call that fails leaves it as it was.
//
// Unless S needs a Copy method, the match is over, and drawn, when a position comes for the third time with
// no chance move in between. Positions are the same if == would say so, except that NaN equals NaN.
// No match goes past a million moves. A move costs no more late in a match than early.
type Match[S any, M comparable] referee.Match[S, M]

// New returns a match that stands at a copy of start. It returns [cgt.ErrInvalidGame]
// if S needs a Copy method that r lacks; see [Rules].
func New[S any, M comparable](r Rules[S, M], start S) (*Match[S, M], error) {
	m, err := referee.New(referee.NewRules[S, M](r), &start, referee.Laws{DrawAt: referee.DrawAt, MaxMoves: maxMoves})
	return (*Match[S, M])(m), err
}

func (m *Match[S, M]) state() *referee.Match[S, M] { return (*referee.Match[S, M])(m).Checked() }

// Position returns a copy of the present position.
func (m *Match[S, M]) Position() S { return m.state().Rules().Clone(m.state().Now()) }

// Turn returns the player to move, or [Chance]. Once the match is over it returns 0.
func (m *Match[S, M]) Turn() int { return m.state().Turn() }

// Moves returns the distinct moves, in the order of the rules. There is none once the match is over.
func (m *Match[S, M]) Moves() []M { return m.state().Distinct() }

// History returns a copy of the moves so far, those of chance included.
// Played again from the same start, they restore the match.
func (m *Match[S, M]) History() []M { return slices.Clone(m.state().Played()) }

// Over reports whether the match has ended.
func (m *Match[S, M]) Over() bool { return m.state().Over() }

// Winner returns the player who has won. It says false for a draw, and before the end.
func (m *Match[S, M]) Winner() (player int, ok bool) {
	winner := m.state().Winner()
	return max(winner, 0), winner >= 0
}

// Play makes a move, for a player or for chance. It returns [cgt.ErrIllegalMove] for a move that the rules
// do not list, [cgt.ErrGameOver] after the end, and [cgt.ErrLimit] after a million moves.
func (m *Match[S, M]) Play(move M) error {
	guard := m.state().Guard()
	defer guard.Leave(guard.Enter("Match"))
	return m.state().Play(move)
}

// Undo takes back the last move. It says false at the start.
func (m *Match[S, M]) Undo() bool {
	guard := m.state().Guard()
	defer guard.Leave(guard.Enter("Match"))
	return m.state().Undo()
}

// Run plays the match to its end, from wherever it stands. It asks players[i] for the moves of player i,
// and draws those of chance from rng; nil means the global source.
//
// It returns the error of a player, of the context or of [Match.Play], and [cgt.ErrInvalidGame] at a turn
// that has no player. The match then stands where it stopped, and can go on.
func (m *Match[S, M]) Run(ctx context.Context, rng *rand.Rand, players ...Player[S, M]) error {
	guard := m.state().Guard()
	defer guard.Leave(guard.Enter("Match"))
	seats := make([]referee.Seat[M], len(players))
	for i, player := range players {
		if player != nil {
			seats[i] = func(ctx context.Context) (M, error) { return player(ctx, m) }
		}
	}
	return m.state().Run(ctx, rng, seats...)
}
