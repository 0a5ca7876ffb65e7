package cgttest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cgt/cgt"
)

// The most that the Grundy values of the sample may take.
const (
	partBudget = 2_000_000
	partMemory = 256 << 20
)

// checkParts compares values, since a part may be spelt in any way: the value
// that the parts give a position must be the mex of those that they give its moves.
func (c *checker[S]) checkParts() error {
	if c.AppendParts == nil {
		return nil
	}
	if err := checkEach(c.sample, 1, c.checkOwnParts); err != nil {
		return err
	}
	listed := 0
	solver := cgt.NewSolver(c.game, &cgt.Options[S]{Representative: c.Representative, MaxMemory: partMemory, AppendParts: func(dst []S, s S) []S {
		if listed > partBudget {
			panic(cgt.ErrLimit)
		}
		parts := c.AppendParts(dst, s)
		listed += len(parts) + 1
		return parts
	}})
	// Positions with few moves tend to be near the end, where values are cheap and a fault is plain to see.
	fewestMovesFirst := slices.SortedStableFunc(slices.Values(c.sample), func(a, b S) int { return len(c.answers[a].moves) - len(c.answers[b].moves) })
	return checkEach(fewestMovesFirst, 1, func(s S) error { return c.checkValue(solver, s) })
}

func (c *checker[S]) checkOwnParts(s S) error {
	if c.answers[s].over {
		return nil
	}
	parts, err := listTwice("AppendParts", c.AppendParts, s)
	if err != nil {
		return err
	}
	for _, part := range parts {
		a, err := c.ask(part, 0)
		if err != nil {
			return err
		}
		if len(a.moves) == 0 {
			continue
		}
		if own := c.AppendParts(nil, part); len(own) != 1 || c.key(own[0]) != c.key(part) {
			return fault(s, fmt.Sprintf("AppendParts must list parts whose only part is themselves, but splits the part %s into %s", show(part), show(own)))
		}
	}
	return nil
}

// checkValue also fails where the turn is part of the position: a move in one part then changes all the others.
func (c *checker[S]) checkValue(solver *cgt.Solver[S], s S) error {
	var options []int
	for _, move := range c.answers[s].moves {
		value, err := grundy(solver, move)
		if err != nil {
			return err
		}
		options = append(options, value)
	}
	got, err := grundy(solver, s)
	if want := cgt.Mex(options...); err == nil && got != want {
		return fault(s, fmt.Sprintf("AppendParts must list independent parts of an impartial game, in which no position says whose turn it is, "+
			"but the parts %s have the Grundy value %d where the moves give %d", show(c.AppendParts(nil, s)), got, want))
	}
	return err
}

// grundy is solver.Grundy, with a cycle or an end that is not a loss as a fault.
func grundy[S comparable](solver *cgt.Solver[S], s S) (int, error) {
	value, err := solver.Grundy(context.Background(), s)
	if e, ok := errors.AsType[*cgt.PositionError](err); ok && (errors.Is(err, cgt.ErrCycle) || errors.Is(err, cgt.ErrNotNormalPlay)) {
		err = &cgt.PositionError{Position: e.Position, Err: fmt.Errorf("%w: AppendParts is only for impartial normal play: %w", cgt.ErrInvalidGame, e.Err)}
	}
	return value, err
}
