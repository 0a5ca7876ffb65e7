package partizan

import (
	"context"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/evaluate"
)

// Shortcuts are facts about a game that spare an [Evaluator] most of its work. Either may be nil.
// They are trusted: one that breaks its law gives wrong values. Package cgttest has TestShortcuts to check them.
type Shortcuts[S comparable] struct {
	// Representative maps positions of the same value, such as mirror images, to one of them, and
	// only that is stored. It must not swap the sides: a Domineering board turned by a quarter is its negative.
	Representative func(s S) S

	// AppendParts appends to dst, which is empty, independent games whose sum is s: a move in s is
	// a move in one of them. A part need not be spelt as it was in s, but its own only part is itself.
	// Parts in which neither side can move may be left out. Representative is applied to each part.
	AppendParts func(dst []S, s S) []S
}

// An Evaluator finds the values of a game's positions, and remembers them. It shares
// the memory limit of its [Universe], and is for the same one goroutine at a time.
type Evaluator[S comparable] struct{ core *evaluate.Evaluator[S] }

// Evaluate returns the value of s, in a new [Universe] and with no shortcuts. So compare
// the values of two calls with [Value.Equal], and not with ==.
func Evaluate[S comparable](ctx context.Context, g Game[S], s S) (Value, error) {
	return NewEvaluator(NewUniverse(nil), g, nil).Value(ctx, s)
}

// NewEvaluator returns an Evaluator whose Values belong to u. The shortcuts may be nil.
func NewEvaluator[S comparable](u *Universe, g Game[S], cuts *Shortcuts[S]) *Evaluator[S] {
	mustBeGame(g)
	if cuts == nil {
		cuts = new(Shortcuts[S])
	}
	return &Evaluator[S]{evaluate.New(u.engine(), evaluate.Rules[S]{
		AppendMoves:    [2]func([]S, S) []S{g.AppendLeft, g.AppendRight},
		Representative: cuts.Representative,
		AppendParts:    cuts.AppendParts,
	})}
}

// Value returns the value of s. It visits all that the parts of s reach, by moves of either side
// in any order, and has not visited before. If such moves can return to a position, the
// error is a [*cgt.PositionError] that wraps [cgt.ErrCycle].
func (e *Evaluator[S]) Value(ctx context.Context, s S) (Value, error) {
	v, err := e.engine().Value(ctx, s)
	return Value{v}, err
}

// WinningMoves returns the positions to which mover can move from s and win: each once, in
// the game's order and as the game spelt them. It returns nil if mover loses by moving first.
func (e *Evaluator[S]) WinningMoves(ctx context.Context, s S, mover Side) ([]S, error) {
	mustBeSide(mover)
	return e.engine().WinningMoves(ctx, s, conway.Side(mover))
}

func (e *Evaluator[S]) engine() *evaluate.Evaluator[S] {
	if e == nil || e.core == nil {
		panic("cgt: a nil or zero Evaluator; make one with NewEvaluator")
	}
	return e.core
}
