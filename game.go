package cgt

import (
	"fmt"

	"github.com/cgt/cgt/internal/engine/rules"
)

// A Game is the rules of a game for two players who move in turn. A position
// is a value of type S. Where the two sides have different moves, S must say
// whose turn it is; an extra turn is a forced pass by the other side.
//
// Play that neither side can force to an end is a [Draw]. Cycles need no declaring.
//
// The rules may refuse a position by panicking with an error that wraps
// [ErrLimit] or [ErrInvalidGame]. The call that asked then returns that error.
type Game[S comparable] interface {
	// Over reports whether the game has ended at s and, if so, the outcome for
	// the player who would move next. So if the last move won the game, the answer
	// is Loss; and a move to a position where Over says Win is a losing move.
	//
	// The answer (Unknown, true) makes s a horizon, for games that grow without
	// bound. Only wins and losses that hold whatever lies past it are reported.
	Over(s S) (Outcome, bool)

	// AppendMoves appends the positions one move from s to dst, which is empty.
	// It is called only where Over said false. With no move, s is a Loss.
	//
	// It may list a move twice, and may not keep dst. It may return a slice of
	// its own, which the library reads before it next calls the game and never writes to.
	AppendMoves(dst []S, s S) []S
}

// NormalPlay returns the game with the given moves in which a player who cannot move loses.
func NormalPlay[S comparable](appendMoves func(dst []S, s S) []S) Game[S] {
	if appendMoves == nil {
		panic("cgt: NormalPlay of a nil function")
	}
	return rules.NormalPlay[S, Outcome](appendMoves)
}

// Misere returns g with Win and Loss swapped wherever it ends. So a player who
// cannot move wins.
func Misere[S comparable](g Game[S]) Game[S] { return rules.Misere[S, Outcome](g) }

// An Outcome is how a game ends under best play, for the player about to move.
type Outcome uint8

// The outcomes. Unknown is for a position that depends on a horizon, or that a [Table] does not hold.
const (
	Unknown Outcome = iota
	Loss
	Draw
	Win
)

var outcomeNames = [...]string{Unknown: "unknown", Loss: "loss", Draw: "draw", Win: "win"}

// Opposite returns the outcome for the other player: it swaps Win and Loss.
func (o Outcome) Opposite() Outcome {
	switch o {
	case Win:
		return Loss
	case Loss:
		return Win
	default:
		return o
	}
}

// String returns "unknown", "loss", "draw" or "win".
func (o Outcome) String() string {
	if o > Win {
		return fmt.Sprintf("Outcome(%d)", uint8(o))
	}
	return outcomeNames[o]
}

// MarshalText returns the same word as String. It fails for a value that is none of the four.
func (o Outcome) MarshalText() ([]byte, error) {
	if o > Win {
		return nil, fmt.Errorf("cgt: %v is none of the four outcomes", o)
	}
	return []byte(o.String()), nil
}

// UnmarshalText reads what MarshalText writes.
func (o *Outcome) UnmarshalText(text []byte) error {
	for outcome, name := range outcomeNames {
		if string(text) == name {
			*o = Outcome(outcome)
			return nil
		}
	}
	return fmt.Errorf("cgt: %.40q is not an outcome; want unknown, loss, draw or win", text)
}

// A Result is an outcome with the length of best play.
type Result struct {
	Outcome Outcome
	// Plies counts the moves of both sides, with the winner hurrying and the
	// loser delaying. It is 0 at an end, and for Draw and Unknown.
	Plies int
}
