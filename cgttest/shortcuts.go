package cgttest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan"
)

// The most steps, of listing moves and of arithmetic, that the check may take: for
// one position, and for the whole sample both with the shortcuts and without.
const (
	stepsPerPosition = 100_000
	stepsPerCheck    = 3_000_000
)

// TestShortcuts checks that a partizan game lists the same moves when asked twice, and that each
// of its shortcuts, which may be nil, keeps its law. It returns the first fault that it finds.
//
// Its sample is like that of [TestGame], by the moves of either side in any order. Where a position is
// small enough, its value is found without the shortcuts, and each must keep that. Elsewhere the
// value that they give a position must be the one that they give its moves. A cycle is a fault too.
func TestShortcuts[S comparable](g partizan.Game[S], cuts *partizan.Shortcuts[S], starts ...S) error {
	if g == nil {
		panic("cgt: nil Game")
	}
	c := &shortcutChecker[S]{u: partizan.NewUniverse(&partizan.Options{MaxMemory: partMemory}), game: g, moves: map[S][2][]S{}}
	if cuts != nil {
		c.Shortcuts = *cuts
	}
	sample, err := takeSample(starts, c.record)
	if err != nil {
		return err
	}
	// Positions with few moves tend to be near the end, where values are cheap and a fault is plain to see.
	count := func(s S) int { return len(c.moves[s][partizan.Left]) + len(c.moves[s][partizan.Right]) }
	slices.SortStableFunc(sample, func(a, b S) int { return count(a) - count(b) })
	c.slow, c.fast = partizan.NewEvaluator(c.u, g, nil), partizan.NewEvaluator(c.u, g, cuts)
	if err := checkEach(sample, 1, c.checkOwnParts); err != nil {
		return err
	}
	if err := checkWithinSteps(sample, c.checkValues); err != nil {
		return err
	}
	return checkWithinSteps(sample, c.checkAgainstMoves)
}

// checkWithinSteps is checkEach, and passes over the positions that take too long.
func checkWithinSteps[S comparable](sample []S, check func(context.Context, S) error) error {
	steps, limit := 0, 0
	ctx := job.Watch(context.Background(), func() {
		steps++
		if steps > limit {
			job.Fail(cgt.ErrLimit)
		}
	})
	return checkEach(sample, 1, func(s S) error {
		if steps >= stepsPerCheck {
			return nil
		}
		limit = steps + stepsPerPosition
		err := check(ctx, s)
		if e, ok := errors.AsType[*cgt.PositionError](err); ok && errors.Is(err, cgt.ErrCycle) {
			err = &cgt.PositionError{Position: e.Position, Err: fmt.Errorf("%w: every play must end, with the shortcuts too: %w", cgt.ErrInvalidGame, e.Err)}
		}
		return err
	})
}

type shortcutChecker[S comparable] struct {
	partizan.Shortcuts[S]
	u          *partizan.Universe
	game       partizan.Game[S]
	moves      map[S][2][]S           // of the sample, by side
	slow, fast *partizan.Evaluator[S] // without the shortcuts, and with them
}

func (c *shortcutChecker[S]) record(s S) (moves []S, err error) {
	var left, right []S
	if err = checkEqual(s); err == nil {
		left, err = listTwice("AppendLeft", c.game.AppendLeft, s)
	}
	if err == nil {
		right, err = listTwice("AppendRight", c.game.AppendRight, s)
	}
	c.moves[s] = [2][]S{left, right}
	return slices.Concat(left, right), err
}

func (c *shortcutChecker[S]) parts(s S) ([]S, error) {
	if c.AppendParts == nil {
		return []S{s}, nil
	}
	return listTwice("AppendParts", c.AppendParts, s)
}

func (c *shortcutChecker[S]) key(s S) S {
	if c.Representative == nil {
		return s
	}
	return c.Representative(s)
}

func (c *shortcutChecker[S]) checkOwnParts(s S) error {
	parts, err := c.parts(s)
	if err != nil {
		return err
	}
	for _, part := range parts {
		key := c.key(part)
		if err := checkEqual(key); err != nil {
			return err
		}
		if c.key(part) != key {
			return fault(part, "Representative must answer the same twice")
		}
		own, err := c.parts(part)
		if err != nil {
			return err
		}
		canMove := len(c.game.AppendLeft(nil, part)) > 0 || len(c.game.AppendRight(nil, part)) > 0
		if canMove && (len(own) != 1 || c.key(own[0]) != key) {
			return fault(s, fmt.Sprintf("AppendParts must list parts whose only part is themselves, but splits the part %s into %s", show(part), show(own)))
		}
	}
	return nil
}

// checkValues holds each shortcut to the values that the rules alone give.
func (c *shortcutChecker[S]) checkValues(ctx context.Context, s S) error {
	want, err := c.slow.Value(ctx, s)
	if err != nil {
		return err
	}
	parts, _ := c.parts(s)
	values, err := valuesOf(ctx, c.slow, parts)
	if err != nil {
		return err
	}
	if sum, err := c.u.Sum(ctx, values...); err != nil {
		return err
	} else if sum != want {
		return fault(s, fmt.Sprintf("AppendParts must list independent games whose sum is the position, but the parts %s add up to %s where the moves give %s",
			show(parts), show(sum), show(want)))
	}
	for i, part := range parts {
		if got, err := c.slow.Value(ctx, c.key(part)); err != nil {
			return err
		} else if got != values[i] {
			return fault(part, fmt.Sprintf("Representative must keep the value, and so may not swap the sides, but this is worth %s and its representative %s is worth %s",
				show(values[i]), show(c.key(part)), show(got)))
		}
	}
	return nil
}

func (c *shortcutChecker[S]) checkAgainstMoves(ctx context.Context, s S) error {
	var options [2][]partizan.Value
	got, err := c.fast.Value(ctx, s)
	for side := 0; side < len(options) && err == nil; side++ {
		options[side], err = valuesOf(ctx, c.fast, c.moves[s][side])
	}
	if err != nil {
		return err
	}
	want, err := c.u.New(ctx, options[partizan.Left], options[partizan.Right])
	if err == nil && got != want {
		return fault(s, fmt.Sprintf("AppendParts and Representative must keep values, but they give this position %s, and its moves %s", show(got), show(want)))
	}
	return err
}

func valuesOf[S comparable](ctx context.Context, e *partizan.Evaluator[S], positions []S) (values []partizan.Value, err error) {
	values = make([]partizan.Value, len(positions))
	for i := 0; i < len(positions) && err == nil; i++ {
		values[i], err = e.Value(ctx, positions[i])
	}
	return values, err
}
