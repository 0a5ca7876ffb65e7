package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cgt/cgt"
)

var nimCommand = command{
	name: "nim", arguments: "[HEAP...]",
	summary: `Watch, play or solve a game of Nim.
A move takes tokens from one heap, and whoever takes the last token wins. With no
heaps it is the classic game: 12 tokens, and takes of 1 to 3.`,
	examples: "  cgt nim\n  cgt nim --solve 3 4 5\n  cgt nim 21 --max-take 3 --misere --play",
	declare:  declareNim,
}

func declareNim(c *invocation) func(context.Context, []string) error {
	var maxTake natural
	c.flags.Var(&maxTake, "max-take", "the most tokens that a move takes; 0 is any number")
	misere := c.flags.Bool("misere", false, "whoever takes the last token loses")
	solve := c.flags.Bool("solve", false, "print the outcome and the winning moves")
	seats := c.declareSeating()

	return func(ctx context.Context, args []string) error {
		game := cgt.Nim{MaxTake: maxTake.int(), Misere: *misere}
		if len(args) == 0 {
			args = []string{"12"}
			if !c.flags.Changed("max-take") {
				game.MaxTake = 3
			}
		}
		h, err := parseHeaps(args)
		if err := cmp.Or(err, seats.check(c, "json", "solve")); err != nil {
			return err
		}
		if *solve {
			return printSolved(c, solved[[]int]{Position: h.Sizes(), Outcome: game.Outcome(h), WinningMoves: sizesOf(game.WinningMoves(h))})
		}
		err = match[cgt.Heaps]{
			game: game, start: h, machine: game.Player(seats.rng(c)), name: nameTake, describe: describeTake,
			json: func(h cgt.Heaps) string { return strings.ReplaceAll(h.String(), " ", ",") },
		}.run(ctx, c, seats)
		if errors.Is(err, cgt.ErrLimit) {
			return fmt.Errorf("%w; --solve works at any size", err)
		}
		return err
	}
}

// findTake returns the heap that a move was made in, and the tokens taken.
func findTake(from, to cgt.Heaps) (heap, tokens int) {
	for from.At(heap) == to.At(heap) {
		heap++
	}
	return heap, from.At(heap) - to.At(heap)
}

func nameTake(from, to cgt.Heaps) string {
	heap, tokens := findTake(from, to)
	if from.Len() == 1 {
		return fmt.Sprint(tokens)
	}
	return fmt.Sprintf("%d from %d", tokens, heap+1)
}

func describeTake(from, to cgt.Heaps) string {
	heap, tokens := findTake(from, to)
	if from.Len() == 1 {
		return fmt.Sprintf("takes %d leaving %d", tokens, to.At(0))
	}
	return fmt.Sprintf("takes %d from heap %d leaving %v", tokens, heap+1, to)
}
