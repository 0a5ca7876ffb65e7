package partizan

import (
	"context"
	"fmt"
	"math"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/notation"
)

// A Value is what a game is worth: the simplest game that plays like it in every sum,
// which is called its canonical form. The zero Value is 0, the game with no moves.
//
// Two Values of one [Universe] are == exactly if the games are equal, so Values can be map keys.
// A number plus ups plus a nimber belongs to no Universe, and is the same Value in all. For
// other Values of different Universes, use [Value.Equal]. A Value is saved as its text, in JSON too.
//
// A Value never changes. Its methods may be called from many goroutines while its Universe is idle.
type Value struct{ v conway.Value }

// Star returns the nimber *n, the value of a Nim heap of n. It panics if n is negative,
// and with an error that wraps [cgt.ErrLimit] if n is 2^20 or more.
func Star(n int) Value {
	if n < 0 {
		panic(fmt.Sprintf("cgt: Star(%d): a nimber cannot be negative", n))
	}
	return Value{conway.NUSValue(0, conway.UpStar{Star: count(n)})}
}

// Up returns the sum of n ups, or of -n downs. Up is {0|*}: a win for Left, yet less than every
// positive number. Unless |n| < 2^20, it panics with an error that wraps [cgt.ErrLimit].
func Up(n int) Value { return Value{conway.NUSValue(0, conway.UpStar{Ups: count(n)})} }

func count(n int) int32 {
	if n <= -conway.UpStarLimit || n >= conway.UpStarLimit {
		panic(conway.ErrUpStar)
	}
	return int32(n)
}

// Left returns the values that Left can move to in the canonical form, in a new slice.
// They can differ from those of her moves in a position that is worth g.
func (g Value) Left() []Value { return g.options(conway.Left) }

// Right is like [Value.Left], for Right.
func (g Value) Right() []Value { return g.options(conway.Right) }

func (g Value) options(side conway.Side) (options []Value) {
	for _, o := range g.v.Options(side) {
		options = append(options, Value{o})
	}
	return options
}

// Class returns who wins g.
func (g Value) Class() Class {
	switch left, right := g.v.Wins(conway.Left), g.v.Wins(conway.Right); {
	case left && right:
		return Second
	case left:
		return LeftWins
	case right:
		return RightWins
	}
	return First
}

// Stops returns the number that best play first reaches if Left starts, and if Right does.
// They are like the final scores of a game that is played for points.
func (g Value) Stops() (left, right Number) {
	l, r := g.v.Stops()
	return Number{l}, Number{r}
}

// Number returns the number that g equals, and whether there is one.
func (g Value) Number() (Number, bool) {
	x, ok := g.v.Number()
	return Number{x}, ok
}

// Birthday returns the most moves that can be made in the canonical form, by the two sides
// in any order. If that is more than an int holds, it returns [math.MaxInt].
func (g Value) Birthday() int { return int(min(g.v.Birthday(), math.MaxInt)) }

// Equal reports whether g and h are the same game. Unlike ==, it is also right for Values of different Universes.
func (g Value) Equal(h Value) bool { return g.v.Equal(h.v) }

// String returns g in ASCII, as [Universe.Parse] reads it: "-3/4", "*3", "^*", "+-1", "{3|2||0}".
// The text depends on the value alone. One that would be longer than 1 MiB is cut to that, and ends in "...".
func (g Value) String() string {
	text, _ := notation.Format(g.v)
	return text
}

// MarshalText returns what String does, or [cgt.ErrLimit] if that is cut.
func (g Value) MarshalText() ([]byte, error) {
	text, whole := notation.Format(g.v)
	if !whole {
		return nil, fmt.Errorf("%w: the value is too long to print; its text has more than %d bytes", cgt.ErrLimit, notation.MaxFormat)
	}
	return []byte(text), nil
}

// UnmarshalText is [Universe.Parse] in a new Universe, with the default options and no deadline.
// For text that you do not trust, call Parse yourself.
func (g *Value) UnmarshalText(text []byte) error {
	v, err := NewUniverse(nil).Parse(context.Background(), string(text))
	if err == nil {
		*g = v
	}
	return err
}

// A Class says who wins a game under best play.
type Class uint8

// The classes.
const (
	Second    Class = iota // whoever moves second wins: the game is 0
	First                  // whoever moves first wins
	LeftWins               // Left wins, whoever starts: the game is positive
	RightWins              // Right wins, whoever starts: the game is negative
)

// String returns the letter that books use: "P" (the previous player), "N" (the next), "L" or "R".
func (c Class) String() string { return name("Class", uint8(c), "P", "N", "L", "R") }

// name returns the name of a constant.
func name(kind string, n uint8, names ...string) string {
	if int(n) >= len(names) {
		return fmt.Sprintf("%s(%d)", kind, n)
	}
	return names[n]
}
