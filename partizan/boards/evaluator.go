package boards

import (
	"context"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan"
)

// An Evaluator finds the values of boards of all the games, and remembers its work. Like a
// [partizan.Evaluator], it shares the memory limit of its Universe, and is for the same one goroutine at a time.
type Evaluator struct {
	u        *partizan.Universe
	guard    job.Guard
	grids    map[*gridRules][]gridEvaluator
	drawings *drawingEvaluator
}

// NewEvaluator returns an Evaluator whose Values belong to u.
func NewEvaluator(u *partizan.Universe) *Evaluator {
	if u == nil {
		panic("cgt: a nil Universe; make one with partizan.NewUniverse")
	}
	return &Evaluator{u: u, grids: map[*gridRules][]gridEvaluator{}, drawings: newDrawingEvaluator(u)}
}

// Value returns the value of b.
func (e *Evaluator) Value(ctx context.Context, b Board) (partizan.Value, error) {
	if e == nil || e.u == nil {
		panic("cgt: a nil or zero Evaluator; make one with NewEvaluator")
	}
	defer e.guard.Leave(e.guard.Enter("Evaluator"))
	if err := ctx.Err(); err != nil {
		return partizan.Value{}, err
	}
	return rulesets[b.rules].value(ctx, e, b.String())
}

// WinningMoves returns the boards to which mover can move from b and win, in the
// order of [Board.Moves]. It returns nil if mover loses by moving first.
func (e *Evaluator) WinningMoves(ctx context.Context, b Board, mover partizan.Side) (wins []Board, err error) {
	moves := b.Moves(mover)
	mine := [...]partizan.Class{partizan.Left: partizan.LeftWins, partizan.Right: partizan.RightWins}[mover]
	// The board's own value says whether there is a win to look for, and finds most of what its moves need.
	if g, err := e.Value(ctx, b); err != nil || g.Class() != mine && g.Class() != partizan.First {
		return nil, err
	}
	for _, move := range moves {
		g, err := e.Value(ctx, move)
		if err != nil {
			return nil, err
		}
		if g.Class() == mine || g.Class() == partizan.Second {
			wins = append(wins, move)
		}
	}
	return wins, nil
}
