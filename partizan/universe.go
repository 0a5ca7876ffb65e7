package partizan

import (
	"context"
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/notation"
)

// ErrNotAllSmall means that an atomic weight was asked of a game that is not all-small.
var ErrNotAllSmall = conway.ErrNotAllSmall

// Options are the settings of a [Universe]. The zero value has the defaults.
type Options struct {
	// MaxMemory is the most bytes that the Universe and its Evaluators may hold together.
	// Past it, a call returns [cgt.ErrLimit]. 0 is 4 GiB (1 GiB on 32-bit and WebAssembly); negative is no limit.
	MaxMemory int64

	// Progress, if set, is called about ten times a second during long work. Done counts the new positions
	// that the call has reached or, in arithmetic, its steps. Total is 0. It may not call the Universe.
	Progress func(cgt.Progress)
}

// A Universe makes Values and does their arithmetic. It keeps each canonical form once and remembers
// its work, so related questions are best put to one Universe. It takes in Values of any other.
//
// A Universe and its Evaluators are for one goroutine at a time, and panic at a call that overlaps another
// goroutine's. After an error or a panic they are still sound, and keep what they proved until a later
// call needs that room. Dropping them and their Values frees all their memory.
type Universe struct{ core *conway.Universe }

// NewUniverse returns an empty Universe. With nil options it has the defaults.
func NewUniverse(opts *Options) *Universe {
	if opts == nil {
		opts = new(Options)
	}
	var progress func(int64)
	if report := opts.Progress; report != nil {
		progress = func(done int64) { report(cgt.Progress{Done: done}) }
	}
	return &Universe{conway.NewUniverse(opts.MaxMemory, progress)}
}

// Parse returns the value of an expression, as [Value.String], books and CGSuite write them:
//
//	options         {1,2|0}  {|}  {0|}  {·|·}  {3|2||1|0}  3|2‖0
//	numbers         3  -3/4  0.75  −1  ½  1½  1e3  1_000
//	infinitesimals  *  *2  ^  v  ^^  ^3  ↑  ⇓  1/2v*3  {1|0}*  Tiny  Miny(1/2)  2Tiny(2)  ^[2]  ^<2>  ↑²
//	switches        +-1  ±1  2+-1  +-(1,{2|0})  +-{2|1}  +-{0,*}
//	arithmetic      g + h  g - h  -g  +g  (g)  3.^  3·↑  (1/2).(1*)  1:-1
//	functions       Heat(g, t)  Overheat(g, s, t)  Cool(g, t)  Reduce(g)  Freeze(g)  Mean(g)  Temperature(g)  AtomicWeight(g)
//	methods         g.Heat(t)  g.ReducedCanonicalForm  g.NortonProduct(u)  ^.Pow(2)  ^.PowTo(2)
//
// Each function is also a method, and each method a function. From the tightest, the order is: signs that
// touch, which are a sum, as 1/2v*3 is 1/2 + v + *3; methods; a sign before a term; products; ordinal sums;
// + and -; commas; and runs of bars, the shorter first, so {3|2||0} is {{3|2}|0}. Equals group from the left.
// A minus sign that touches a number belongs to it, unless a term stands before it: -1^ is -1 + ^, and 2-1^ is 2 - (1 + ^).
//
// Any other text is an error that gives the column, from 1, and what was expected.
// Text of more than 16 MiB is [cgt.ErrLimit].
func (u *Universe) Parse(ctx context.Context, text string) (Value, error) {
	var board func(notation.Board) (conway.Value, bool)
	if values := notation.BoardsIn[Value](ctx); values != nil { // only the command has any
		board = func(b notation.Board) (conway.Value, bool) {
			g, found := values[b]
			return g.v, found
		}
	}
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return notation.Parse(c, text, board) })
}

// New returns the value of {left|right}: the game in which Left can move to any
// of the first values, and Right to any of the second.
func (u *Universe) New(ctx context.Context, left, right []Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref {
		var marks [2]int
		for side, options := range [2][]Value{left, right} {
			marks[side] = c.Mark()
			for _, o := range options {
				c.Push(c.Ref(o.v))
			}
		}
		return c.Build(marks[conway.Left], marks[conway.Right])
	})
}

// Sum returns the value of the games played side by side, where a move is a move in any one.
// The sum of none is 0, and the sum of one is that game as a Value of u.
func (u *Universe) Sum(ctx context.Context, values ...Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref {
		total := conway.Number(0)
		for _, g := range values {
			total = c.Add(total, c.Ref(g.v))
		}
		return total
	})
}

// Neg returns -g: the game with the roles of Left and Right swapped.
func (u *Universe) Neg(ctx context.Context, g Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return c.Neg(c.Ref(g.v)) })
}

// Compare returns how g stands to h. It is Greater if Left wins g - h whoever starts: then
// g is as good for her as h in every sum, and better in some.
func (u *Universe) Compare(ctx context.Context, g, h Value) (Relation, error) {
	switch atMost, atLeast, err := u.engine().Compare(ctx, g.v, h.v); {
	case err != nil, atMost && atLeast:
		return Equal, err
	case atMost:
		return Less, nil
	case atLeast:
		return Greater, nil
	}
	return Confused, nil
}

// Cool returns g with a tax of t on each move. Above the temperature of g, that is its mean; at
// exactly its temperature, the mean plus an infinitesimal. It panics if t is negative.
func (u *Universe) Cool(ctx context.Context, g Value, t Number) (Value, error) {
	mustBeTemperature("Cool", t)
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return c.Cool(c.Ref(g.v), t.x) })
}

// AtomicWeight returns about how many ups g is worth. At 2 or more, Left wins g whoever starts.
//
// It is for all-small games, such as Clobber: those in which, at every position, both sides can move
// or neither can. For a value that no such game has, it returns [ErrNotAllSmall].
func (u *Universe) AtomicWeight(ctx context.Context, g Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return c.AtomicWeight(c.Ref(g.v)) })
}

// Thermograph returns the thermograph of g, which has its mean and its temperature.
func (u *Universe) Thermograph(ctx context.Context, g Value) (Thermograph, error) {
	var t Thermograph
	c := u.engine()
	err := c.Do(ctx, func() { t.graph = c.Thermograph(c.Ref(g.v)) })
	return t, err
}

func (u *Universe) value(ctx context.Context, find func(*conway.Universe) conway.Ref) (Value, error) {
	var g Value
	c := u.engine()
	err := c.Do(ctx, func() { g.v = c.Value(find(c)) })
	return g, err
}

func (u *Universe) engine() *conway.Universe {
	if u == nil || u.core == nil {
		panic("cgt: a nil or zero Universe; make one with NewUniverse")
	}
	return u.core
}

func mustBeTemperature(method string, t Number) {
	if t.x < 0 {
		panic(fmt.Sprintf("cgt: %s needs a temperature of 0 or more, and got %v", method, t))
	}
}

// A Relation is how one game stands to another. Games are only partly ordered.
type Relation uint8

// The relations of g to h.
const (
	Equal    Relation = iota // whoever moves second wins g - h
	Less                     // Right wins g - h
	Greater                  // Left wins g - h
	Confused                 // whoever moves first wins g - h
)

// String returns "=", "<", ">" or "||".
func (r Relation) String() string { return name("Relation", uint8(r), "=", "<", ">", "||") }
