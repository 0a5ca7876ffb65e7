// Package referee holds a game that is told as moves: its checked rules, the state of a match
// and the game loop. It is what cgt.Play, package match and both bots share.
package referee

import (
	"fmt"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A Game is what a match.Rules is.
type Game[S any, M comparable] interface {
	Turn(s *S) int
	AppendMoves(dst []M, s *S) []M
	Play(s *S, m M)
	Winner(s *S) (player int, ok bool)
}

// Chance is the turn of a position whose move is drawn by lot.
const Chance = -1

// What stands for the winner at an end that has none.
const (
	Draw = -2
	// Horizon is a draw to a match, but no proof may rest on it. A Game names it by the answer
	// (Horizon, false) from Winner, which passes through any rules that embed or wrap it.
	Horizon = math.MinInt32 + 3
)

// Rules is a game with the checks of its laws. Where the game breaks one, its methods end the job.
// It is as safe for many goroutines as the game is.
type Rules[S any, M comparable] struct {
	// Game is the user's own value, for hot loops.
	Game Game[S, M]
	// Content compares and hashes positions. It means nothing if NeedsCopy.
	Content raw.Content[S]
	// NeedsCopy is true if assignment does not copy a position. Content.Reference then says why.
	NeedsCopy bool

	copier copier[S] // nil unless NeedsCopy
}

type copier[S any] interface{ Copy(dst, src *S) }

// NewRules returns the rules of g. Their Err must be nil before a position is copied.
func NewRules[S any, M comparable](g Game[S, M]) *Rules[S, M] {
	if g == nil {
		panic("cgt: nil Rules")
	}
	r := &Rules[S, M]{Game: g, Content: raw.ContentOf[S]()}
	_, immutable := g.(interface{ immutablePositions() })
	r.NeedsCopy = r.Content.Reference != "" && !immutable
	if r.NeedsCopy {
		r.copier, _ = g.(copier[S])
	}
	return r
}

// Err returns ErrInvalidGame if a position needs a Copy method that the game lacks.
func (r *Rules[S, M]) Err() error {
	if !r.NeedsCopy || r.copier != nil {
		return nil
	}
	return fmt.Errorf("%w: %s, which its copies would share; give %T the method Copy(dst, src *%s), and have it make dst share nothing that Play changes",
		job.ErrInvalidGame, r.WhyCopy(), r.Game, raw.TypeName[S]())
}

// WhyCopy says, for a message, why NeedsCopy is true.
func (r *Rules[S, M]) WhyCopy() string {
	return fmt.Sprintf("a position of type %s holds %s", raw.TypeName[S](), r.Content.Reference)
}

// Copy makes *dst, which is zero or an earlier copy, a copy of *src.
func (r *Rules[S, M]) Copy(dst, src *S) {
	if r.NeedsCopy {
		r.copier.Copy(dst, src)
	} else {
		*dst = *src
	}
}

// Clone returns a new copy of *s.
func (r *Rules[S, M]) Clone(s *S) S {
	if !r.NeedsCopy {
		return *s
	}
	var clone S
	r.copier.Copy(&clone, s)
	return clone
}

// Blame returns an error of the given kind, caused by a position, of which it keeps a copy.
func (r *Rules[S, M]) Blame(s *S, kind error, cause string) error {
	return job.Blame(r.Clone(s), kind, cause)
}

// Invalid ends the job with an ErrInvalidGame that s caused.
func (r *Rules[S, M]) Invalid(s *S, format string, args ...any) {
	job.Fail(r.Blame(s, job.ErrInvalidGame, fmt.Sprintf(format, args...)))
}

// List returns the moves from s in the storage of buffer, which it replaces if that is too small.
// Unlike what AppendMoves returns, the list may be changed, and outlasts calls of the game.
func (r *Rules[S, M]) List(buffer []M, s *S) []M {
	listed := r.Game.AppendMoves(buffer[:0], s)
	if len(listed) > 0 && cap(buffer) > 0 && &listed[0] == &buffer[:1][0] {
		return buffer[:len(listed)]
	}
	return append(buffer[:0], listed...)
}

// MustEqualThemselves ends the job if one of the moves from s holds a NaN.
func (r *Rules[S, M]) MustEqualThemselves(s *S, moves []M) {
	if i := slices.IndexFunc(moves, func(move M) bool { same := move; return move != same }); i >= 0 {
		r.Invalid(s, "the move %s is not equal to itself; it must hold no NaN", Name(moves[i]))
	}
}

// Turn returns the player to move, or Chance, at a position that has a move.
func (r *Rules[S, M]) Turn(s *S) int {
	turn := r.Game.Turn(s)
	if turn < Chance {
		r.FailTurn(s, turn)
	}
	return turn
}

// FailTurn ends the job because the game's Turn gave less than Chance.
func (r *Rules[S, M]) FailTurn(s *S, turn int) {
	r.Invalid(s, "Turn gave %d, which is neither a player, from 0, nor match.Chance", turn)
}

// Winner returns the winner, Draw or Horizon, at a position that has no move.
func (r *Rules[S, M]) Winner(s *S) int {
	player, ok := r.Game.Winner(s)
	switch {
	case !ok && player == Horizon:
		return Horizon
	case !ok:
		return Draw
	case player < 0:
		r.Invalid(s, "Winner gave %d and true, but players count from 0; for a draw, give false", player)
	}
	return player
}
