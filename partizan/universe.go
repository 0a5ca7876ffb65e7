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

	// Progress, if set, is called about ten times a second during long work. Done counts the positions that the
	// call has evaluated or, in arithmetic, the forms that it has made. Total is 0. It may not call the Universe.
	Progress func(cgt.Progress)
}

// A Universe makes Values and does their arithmetic. It keeps each canonical form once and remembers
// its work, so related questions are best put to one Universe. It takes in Values of any other.
//
// A Universe and its Evaluators are for one goroutine at a time. After an error or a panic they
// are still sound, and keep what they proved. Dropping them and their Values frees all their memory.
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
//	options         {1,2|0}  {|}  {0|}  {3|2||1|0}  3|2||0
//	numbers         3  -3/4  0.75  −1  ½  1½
//	infinitesimals  *  *2  ^  v  ^^  ^3  ↑  ⇓  1/2v*3  Tiny  Miny(1/2)  2Tiny(2)  ^[2]  ^<2>
//	switches        +-1  ±1  2+-1  +-(1,{2|0})  +-{2|1}  +-{0,*}
//	arithmetic      g + h  g - h  -g  (g)
//
// The longest run of bars parts the two sides, so {3|2||0} is {{3|2}|0}. Signs that touch are a sum:
// 1/2v*3 is 1/2 + v + *3. A minus sign that touches a number belongs to it, unless a term stands
// before it: -1^ is -1 + ^, and 2-1^ is 2 - (1 + ^).
//
// Any other text is an error that gives the column, from 1, and what was expected.
// Text of more than 16 MiB is [cgt.ErrLimit].
func (u *Universe) Parse(ctx context.Context, text string) (Value, error) {
	return u.value(ctx, func() conway.Ref { return notation.Parse(u.core, text) })
}

// New returns the value of {left|right}: the game in which Left can move to any
// of the first values, and Right to any of the second.
func (u *Universe) New(ctx context.Context, left, right []Value) (Value, error) {
	return u.value(ctx, func() conway.Ref {
		var marks [2]int
		for side, options := range [2][]Value{left, right} {
			marks[side] = u.core.Mark()
			for _, o := range options {
				u.core.Push(u.core.Ref(o.v))
			}
		}
		return u.core.Build(marks[conway.Left], marks[conway.Right])
	})
}

// Sum returns the value of the games played side by side, where a move is a move in any one.
// The sum of none is 0, and the sum of one is that game as a Value of u.
func (u *Universe) Sum(ctx context.Context, values ...Value) (Value, error) {
	return u.value(ctx, func() conway.Ref {
		total := conway.Number(0)
		for _, g := range values {
			total = u.core.Add(total, u.core.Ref(g.v))
		}
		return total
	})
}

// Neg returns -g: the game with the roles of Left and Right swapped.
func (u *Universe) Neg(ctx context.Context, g Value) (Value, error) {
	return u.value(ctx, func() conway.Ref { return u.core.Neg(u.core.Ref(g.v)) })
}

// Compare returns how g stands to h. It is Greater if Left wins g - h whoever starts: then
// g is as good for her as h in every sum, and better in some.
func (u *Universe) Compare(ctx context.Context, g, h Value) (Relation, error) {
	var r Relation
	err := u.core.Do(ctx, func() {
		switch a, b := u.core.Ref(g.v), u.core.Ref(h.v); {
		case a == b:
			r = Equal
		case u.core.LeqOnce(a, b):
			r = Less
		case u.core.LeqOnce(b, a):
			r = Greater
		default:
			r = Confused
		}
	})
	return r, err
}

// Cool returns g with a tax of t on each move. Above the temperature of g, that is its mean; at
// exactly its temperature, the mean plus an infinitesimal. It panics if t is negative.
func (u *Universe) Cool(ctx context.Context, g Value, t Number) (Value, error) {
	mustBeTemperature("Cool", t)
	return u.value(ctx, func() conway.Ref { return u.core.Cool(u.core.Ref(g.v), t.x) })
}

// AtomicWeight returns about how many ups g is worth. At 2 or more, Left wins g whoever starts.
//
// It is for all-small games, such as Clobber: those in which, at every position, both sides can move
// or neither can. For a value that no such game has, it returns [ErrNotAllSmall].
func (u *Universe) AtomicWeight(ctx context.Context, g Value) (Value, error) {
	return u.value(ctx, func() conway.Ref { return u.core.AtomicWeight(u.core.Ref(g.v)) })
}

// Thermograph returns the thermograph of g, which has its mean and its temperature.
func (u *Universe) Thermograph(ctx context.Context, g Value) (Thermograph, error) {
	var t Thermograph
	err := u.core.Do(ctx, func() { t.graph = u.core.Thermograph(u.core.Ref(g.v)) })
	return t, err
}

func (u *Universe) value(ctx context.Context, find func() conway.Ref) (Value, error) {
	var g Value
	err := u.core.Do(ctx, func() { g.v = u.core.Value(find()) })
	return g, err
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
