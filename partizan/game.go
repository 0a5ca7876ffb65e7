package partizan

import (
	"fmt"
	"sync"

	"github.com/cgt/cgt"
)

// A Game is the rules of a game in which a player who cannot move loses. A position is a value
// of type S, and does not say whose turn it is: in a sum, one side may move in it twice running.
//
// As for a [cgt.Game], dst is empty and may not be kept; a move may be listed twice; the rules may
// return a slice of their own; and they may refuse a position by panicking with an error that
// wraps [cgt.ErrLimit] or [cgt.ErrInvalidGame], which the call that asked then returns.
type Game[S comparable] interface {
	// AppendLeft appends the positions that Left can move to from s.
	AppendLeft(dst []S, s S) []S
	// AppendRight appends the positions that Right can move to from s.
	AppendRight(dst []S, s S) []S
}

// A Side is one of the two players.
type Side uint8

// The sides. Positive values favour Left.
const (
	Left Side = iota
	Right
)

// String returns "Left" or "Right".
func (s Side) String() string { return name("Side", uint8(s), "Left", "Right") }

// A Turn is a position with the side that is to move.
type Turn[S comparable] struct {
	Position S
	Mover    Side
}

// Alternate returns g as a game in which the sides move in turn, for the solvers and players of
// package cgt and for package minimax. It is safe for many goroutines if g is.
func Alternate[S comparable](g Game[S]) cgt.Game[Turn[S]] {
	mustBeGame(g)
	return &alternate[S]{game: g}
}

type alternate[S comparable] struct {
	game    Game[S]
	buffers sync.Pool // of *[]S
}

func (*alternate[S]) Over(Turn[S]) (cgt.Outcome, bool) { return cgt.Unknown, false }

func (a *alternate[S]) AppendMoves(dst []Turn[S], t Turn[S]) []Turn[S] {
	mustBeSide(t.Mover)
	buffer, _ := a.buffers.Get().(*[]S)
	if buffer == nil {
		buffer = new([]S)
	}
	var moves []S
	if t.Mover == Left {
		moves = a.game.AppendLeft(*buffer, t.Position)
	} else {
		moves = a.game.AppendRight(*buffer, t.Position)
	}
	for _, move := range moves {
		dst = append(dst, Turn[S]{move, Right - t.Mover})
	}
	if len(moves) > cap(*buffer) {
		*buffer = make([]S, 0, 2*len(moves)) // moves may be the game's own slice
	}
	a.buffers.Put(buffer)
	return dst
}

func mustBeGame[S comparable](g Game[S]) {
	if g == nil {
		panic("cgt: nil Game")
	}
}

func mustBeSide(s Side) {
	if s > Right {
		panic(fmt.Sprintf("cgt: %v is neither Left nor Right", s))
	}
}
