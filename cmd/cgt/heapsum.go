package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/heapgame"
)

const (
	shownMoves = 100
	// unaskedHeaps is how far the values go for the sake of a given heap, whatever --to says.
	unaskedHeaps = 1_000_000
)

// runSum solves or plays a sum of heaps in normal play, by their Grundy values.
func (c *heapInvocation) runSum(ctx context.Context, h cgt.Heaps) error {
	largest := slices.Max(append(h.Sizes(), 0))
	q, err := c.compute(ctx, min(largest, max(c.to.int(), unaskedHeaps)))
	if err != nil {
		return err
	}
	value, ok := q.Grundy(h)
	switch {
	case !ok:
		return fmt.Errorf("no period is proved up to heap %d, so the value of heap %d is not known; raise --to", q.Len()-1, largest)
	case c.seats.play:
		return c.play(ctx, c.rules, h, c.playerByValues(q))
	}
	answer := solved[[]int]{Position: h.Sizes(), Outcome: cgt.Win, Grundy: &value}
	if value == 0 {
		answer.Outcome = cgt.Loss
	}
	return c.printSum(answer, q.WinningMoves(h))
}

// playerByValues makes the first winning move, or a random one if there is none.
func (c *heapInvocation) playerByValues(q *heapgame.Sequence) cgt.Player[cgt.Heaps] {
	random := cgt.RandomPlayer(c.rules, c.seats.rng(c.invocation))
	return func(ctx context.Context, h cgt.Heaps) (cgt.Heaps, error) {
		for move := range q.WinningMoves(h) {
			return move, nil
		}
		return random(ctx, h)
	}
}

// runMisere solves or plays a sum of heaps in misère play, where values do not add, so it takes a search.
func (c *heapInvocation) runMisere(ctx context.Context, h cgt.Heaps) error {
	game := cgt.Misere(c.rules)
	solver := cgt.NewSolver(game, &cgt.Options[cgt.Heaps]{
		Representative: c.liveHeaps(), MaxMemory: c.limit.bytes, Progress: c.progress.reporter("positions"),
	})
	outcome, err := solver.Outcome(ctx, h)
	switch {
	case err != nil:
		return c.explainSearch(err)
	case c.seats.play:
		return c.explainSearch(c.play(ctx, game, h, solver.Player(c.seats.rng(c.invocation))))
	}
	moves, err := solver.WinningMoves(ctx, h)
	if err != nil {
		return c.explainSearch(err)
	}
	return c.printSum(solved[[]int]{Position: h.Sizes(), Outcome: outcome}, slices.Values(moves))
}

// liveHeaps returns a Representative: the heaps that have a move, sorted.
func (c *heapInvocation) liveHeaps() func(cgt.Heaps) cgt.Heaps {
	var dead [64]bool // only the small heaps are common enough to matter
	for size := range dead {
		dead[size] = len(c.rules.AppendMoves(nil, cgt.NewHeaps(size))) == 0
	}
	return func(h cgt.Heaps) cgt.Heaps {
		sizes := slices.DeleteFunc(h.Sizes(), func(size int) bool { return size < len(dead) && dead[size] })
		slices.Sort(sizes)
		return cgt.NewHeaps(sizes...)
	}
}

// explainSearch replaces a Solver's advice at its memory limit, which is for programs.
func (c *heapInvocation) explainSearch(err error) error {
	if _, tooManyMoves := errors.AsType[*cgt.PositionError](err); errors.Is(err, cgt.ErrLimit) && !tooManyMoves {
		return fmt.Errorf("the search for misère play needs more memory than %s; use smaller heaps, or raise --max-memory", c.limit)
	}
	return err
}

// printSum prints an answer with the first of its winning moves.
func (c *heapInvocation) printSum(answer solved[[]int], winning iter.Seq[cgt.Heaps]) error {
	for move := range winning {
		if len(answer.WinningMoves) == shownMoves {
			answer.More = true
			break
		}
		answer.WinningMoves = append(answer.WinningMoves, move.Sizes())
	}
	return printSolved(c.invocation, answer)
}

// play has a person play the machine. The person types the heaps that a move leaves.
func (c *heapInvocation) play(ctx context.Context, game cgt.Game[cgt.Heaps], start cgt.Heaps, machine cgt.Player[cgt.Heaps]) error {
	respell := func(line string) string {
		if h, err := cgt.ParseHeaps(line); err == nil {
			return withoutEmpty(h).String() + "\n"
		}
		return line
	}
	name := func(_, to cgt.Heaps) string { return withoutEmpty(to).String() }
	return match[cgt.Heaps]{game: game, start: start, machine: machine, name: name, describe: describeHeapMove, respell: respell}.run(ctx, c.invocation, c.seats)
}

func withoutEmpty(h cgt.Heaps) cgt.Heaps {
	return cgt.NewHeaps(slices.DeleteFunc(h.Sizes(), func(size int) bool { return size == 0 })...)
}

func describeHeapMove(from, to cgt.Heaps) string {
	heap := 0
	for heap < to.Len() && from.At(heap) == to.At(heap) {
		heap++
	}
	tokens := from.At(heap)
	for part := range to.Len() - from.Len() + 1 {
		tokens -= to.At(heap + part)
	}
	switch {
	case tokens == 0:
		return fmt.Sprintf("splits heap %d leaving %v", heap+1, to)
	case from.Len() == 1:
		return fmt.Sprintf("takes %d leaving %v", tokens, to)
	}
	return fmt.Sprintf("takes %d from heap %d leaving %v", tokens, heap+1, to)
}
