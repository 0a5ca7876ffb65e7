package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/text/numlist"
)

// mostLaidOut is about the most positions that Graphviz's dot lays out in seconds.
const mostLaidOut = 250

var multiplyCommand = command{
	name: "multiply", arguments: "[START...]",
	summary: `Solve the game of adding and multiplying up to a target.
The players take turns, and whoever reaches the target or more wins. The starts are
1 to 10 unless given; a game with --play has one, which is 1 unless given.`,
	examples: "  cgt multiply\n  cgt multiply 1 --target 20 --dot | dot -Tsvg > game.svg\n  cgt multiply 7 --play",
	declare:  declareMultiply,
}

func declareMultiply(c *invocation) func(context.Context, []string) error {
	puzzle := cgt.LeMonde()
	target, add, times := integer(puzzle.Target), integers{numbers: puzzle.Add}, integers{numbers: puzzle.Times}
	c.flags.Var(&target, "target", "the number to reach")
	c.flags.Var(&add, "add", `what a move may add, or "" for nothing`)
	c.flags.Var(&times, "times", `what a move may multiply by, or "" for nothing`)
	dot := c.flags.Bool("dot", false, "print the game as a graph for Graphviz")
	seats, limit := c.declareSeating(), c.declareMaxMemory()

	return func(ctx context.Context, args []string) error {
		starts, err := parseStarts(args, seats.play)
		if err := cmp.Or(err, seats.check(c, "json", "dot"), c.exclusive("json", "dot")); err != nil {
			return err
		}
		game := cgt.Multiply{Target: int(target), Add: add.numbers, Times: times.numbers}
		table, err := cgt.NewSolver(game, &cgt.Options[int]{MaxMemory: limit.bytes, Progress: c.progress.reporter("positions")}).Solve(ctx, starts...)
		c.progress.erase()
		switch {
		case err != nil:
			return err
		case *dot:
			return draw(c, table, starts)
		case seats.play:
			describe := func(from, to int) string { return fmt.Sprintf("moves from %d to %d", from, to) }
			return match[int]{game: game, start: starts[0], machine: table.Player(seats.rng(c)), describe: describe}.run(ctx, c, seats)
		}
		return printStarts(c, table, starts)
	}
}

func parseStarts(args []string, play bool) ([]int, error) {
	starts, err := numlist.Set(strings.Join(args, " "), numlist.Int)
	switch {
	case err != nil:
		return nil, usageError{err}
	case play && len(starts) > 1:
		return nil, usage("--play takes one start, not " + strconv.Itoa(len(starts)))
	case len(starts) > 0:
		return starts, nil
	case play:
		return []int{1}, nil
	}
	return []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, nil
}

func draw(c *invocation, table *cgt.Table[int], starts []int) error {
	if err := table.WriteDOT(c.out, starts...); err != nil {
		return err
	}
	if table.Len() > mostLaidOut {
		fmt.Fprintf(os.Stderr, "cgt: the graph has %d positions, more than Graphviz's dot lays out quickly; try --target 20, or sfdp in place of dot\n", table.Len())
	}
	return nil
}

func printStarts(c *invocation, table *cgt.Table[int], starts []int) error {
	var all []solved[int]
	var lost []int
	for _, n := range starts {
		r := table.Result(n)
		all = append(all, solved[int]{Position: n, Outcome: r.Outcome, Plies: &r.Plies, WinningMoves: table.WinningMoves(n)})
		if r.Outcome == cgt.Loss {
			lost = append(lost, n)
		}
	}
	if err := printSolved(c, all...); err != nil || c.json {
		return err
	}
	return c.print("Lost for the mover: " + spaced(lost) + "\n")
}
