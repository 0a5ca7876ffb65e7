package match

import (
	"context"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/job"
)

// Turned is a position of a [cgt.Game], with the player who is to move there: 0 or 1.
type Turned[S comparable] struct {
	Position S
	Turn     int
}

// FromGame returns g as rules for a match, and so for the bots. A move is the position that it leads to.
// A horizon is a draw to the match, but no bot reports a proof that rests on one.
func FromGame[S comparable](g cgt.Game[S]) Rules[Turned[S], S] {
	return referee.Alternating[Turned[S]](rules.New[S, cgt.Outcome](g, nil))
}

// ToGame returns r as a game for the solvers: [cgt.Solve], [cgt.Solver], and packages minimax and tablebase.
// It is as safe for many goroutines as r is.
//
// The rules must be for players 0 and 1, who alternate, with no chance and no need of Copy. A solver
// returns [cgt.ErrInvalidGame] for any others. To give a player an extra turn, list a pass as the other's only move.
//
// The outcome of a Game is for the player who would move next, even at an end, so there it asks Turn too.
// It is fastest if Play passes the turn in the last move of a game as in any other. Otherwise it learns from the
// moves that it lists who is next at an end, and returns ErrInvalidGame if Turn and Winner cannot tell that.
func ToGame[S, M comparable](r Rules[S, M]) cgt.Game[S] {
	return referee.NewSuccessors[S, M, cgt.Outcome](referee.NewRules[S, M](r))
}

// Follow returns a player that makes the moves of p, a player of ToGame(r) such as that of a [cgt.Table].
// It returns [cgt.ErrIllegalMove] if no move leads to the position that p chose.
func Follow[S, M comparable](r Rules[S, M], p cgt.Player[S]) Player[S, M] {
	if p == nil {
		panic("cgt: Follow of a nil Player")
	}
	checked := referee.NewRules[S, M](r)
	return func(ctx context.Context, m *Match[S, M]) (move M, err error) {
		err = job.Catch(func() {
			job.Check(m.state().PlayerToMove())
			checked.MustNeedNoCopy()
			from := m.Position()
			to, err := p(ctx, from)
			job.Check(err)
			var next S
			for _, listed := range m.state().Listed() {
				next = from
				r.Play(&next, listed)
				if next == to {
					move = listed
					return
				}
			}
			job.FailAt(from, cgt.ErrIllegalMove, "no move leads to "+rules.Brief(to))
		})
		return move, err
	}
}
