package cgt_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func TestMovesAndLineAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		start := rapid.IntRange(0, len(g.Moves)-1).Draw(t, "start")
		want, table := testgames.SlowSolve(g), must(cgt.Solve(ctx, g, start))
		held := testgames.SlowReach(g, want, []int{start})
		for n := range g.Moves {
			var moves, wantMoves, wantLine []int
			for move, r := range table.Moves(n) {
				moves = append(moves, move)
				equal(t, "a move's result", r, want[move])
			}
			_, ok := held[n]
			for _, move := range g.LiveMoves(n) {
				if ok && !slices.Contains(wantMoves, move) {
					wantMoves = append(wantMoves, move)
				}
			}
			for p, more := n, ok || g.LiveMoves(n) == nil; more; {
				again := slices.Contains(wantLine, p)
				wantLine = append(wantLine, p)
				p, more = table.BestMove(p)
				more = more && !again
			}
			line := table.Line(n)
			if !slices.Equal(moves, wantMoves) || !slices.Equal(line, wantLine) || ok && want[n].Plies > 0 && len(line) != want[n].Plies+1 {
				t.Fatalf("%d has the moves %v and the line %v; want %v and %v", n, moves, line, wantMoves, wantLine)
			}
		}
	})
}

// slowOpponent returns the moves that Opponent may choose.
func slowOpponent(moves []int, results map[int]cgt.Result, foresight int) []int {
	where := func(ok func(cgt.Result) bool) []int {
		return slices.DeleteFunc(slices.Clone(moves), func(move int) bool { return !ok(results[move]) })
	}
	for plies := range min(foresight, len(results)) {
		if wins := where(func(r cgt.Result) bool { return r == cgt.Result{Outcome: cgt.Loss, Plies: plies} }); len(wins) > 0 {
			return wins
		}
	}
	for plies := min(foresight, len(results)); ; plies-- {
		if safe := where(func(r cgt.Result) bool { return r.Outcome != cgt.Win || r.Plies >= plies }); len(safe) > 0 {
			return safe
		}
	}
}

func TestOpponentAgainstDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		want, table := testgames.SlowSolve(g), must(cgt.Tabulate(ctx, g, cgt.Range(0, len(g.Moves))))
		foresight := rapid.SampledFrom([]int{0, 1, 2, 3, 4, math.MaxInt}).Draw(t, "foresight")
		opponent := table.Opponent(testkit.Seeded(1), foresight)
		for n := range g.Moves {
			if g.LiveMoves(n) == nil {
				testkit.WantError(t, testkit.ErrOf(opponent(ctx, n)), cgt.ErrGameOver)
				continue
			}
			var chosen []int
			for range 100 {
				chosen = append(chosen, must(opponent(ctx, n)))
			}
			set := func(moves []int) []int { return slices.Compact(slices.Sorted(slices.Values(moves))) }
			equal(t, fmt.Sprint("the choices from ", n), set(chosen), set(slowOpponent(g.Moves[n], want, foresight)))
		}
	})
}
