package cgt_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func TestBestMoveAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		want, table := testgames.SlowSolve(g), must(cgt.Tabulate(ctx, g, cgt.Range(0, len(g.Moves))))
		cost := func(move int) int {
			r := want[move]
			return map[cgt.Outcome]int{cgt.Loss: r.Plies, cgt.Draw: 1000, cgt.Unknown: 2000, cgt.Win: 3000 - r.Plies}[r.Outcome]
		}
		for n := range g.Moves {
			move, ok := table.BestMove(n)
			if moves := g.LiveMoves(n); ok != (moves != nil) || ok && move != slices.MinFunc(moves, func(a, b int) int { return cost(a) - cost(b) }) {
				t.Fatalf("BestMove(%d) = %d, %v", n, move, ok)
			}
		}
	})
}

func TestPerfectPlayersGiveNothingAway(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g, rng := testgames.DrawGraph(t), testkit.Seeded(1)
		want, table := testgames.SlowSolve(g), must(cgt.Tabulate(ctx, g, cgt.Range(0, len(g.Moves))))
		players := []cgt.Player[int]{table.Player(rng), cgt.NewSolver(g, nil).Player(rng)}
		for _, n := range rng.Perm(len(g.Moves)) {
			for _, player := range players {
				got := must(cgt.Play(ctx, g, n, player, players[n%2])).Outcome
				if o := want[n].Outcome; got != o && (o != cgt.Unknown || got != cgt.Draw) {
					t.Fatalf("a game from %d, a %v, ended as a %v in %v", n, o, got, g)
				}
			}
		}
	})
}

// checkTables compares every way of making a table of the whole graph with want.
func checkTables(t testkit.Reporter, g testgames.Graph, want map[int]cgt.Result, workers int) {
	t.Helper()
	n := len(g.Moves)
	ix, plain := cgt.Range(0, n), cgt.NewSolver(g, &cgt.Options[int]{Workers: workers})
	testgames.SameResults(t, "Solve", must(plain.Solve(ctx, testkit.Seeded(2).Perm(n)...)), want)
	testgames.SameResults(t, "Solve from the top", must(plain.Solve(ctx, n-1)), testgames.SlowReach(g, want, []int{n - 1}))
	testgames.SameResults(t, "Tabulate", must(plain.Tabulate(ctx, ix)), want)
	testgames.SameResults(t, "Tabulate backwards with holes", must(plain.Tabulate(ctx, testgames.SparseReverse{N: n})), want)
	table := must(cgt.NewSolver(g, &cgt.Options[int]{Workers: workers, AppendUnmoves: g.Unmoves()}).Tabulate(ctx, ix))
	testgames.SameResults(t, "Tabulate with unmoves", table, want)
	var file bytes.Buffer
	must(0, table.Save(ctx, &file, testgames.SparseReverse{N: n}, "graph"))
	testgames.SameResults(t, "Load", must(cgt.Load(ctx, &file, g, testgames.SparseReverse{N: n}, "graph")), want)
}

func TestTablesAgainstDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			g := testgames.DrawGraph(t)
			checkTables(t, g, testgames.SlowSolve(g), rapid.IntRange(0, 3).Draw(t, "workers"))
		}
	})
}

// These are large enough for parallel rounds, for growth and for counts past a byte.
func TestLargeGraphsAgainstDefinition(t *testing.T) {
	for i, c := range []struct{ n, degree, backEvery, reach int }{
		{40_000, 3, 0, 9000}, {80_000, 3, 2, 80_000}, {20_000, 2, 5, 20}, {1500, 700, 2, 1500}, {9000, 200, 300, 500}, {3000, 900, 0, 3000},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			c.n /= testkit.Size(1, 4)
			g := testgames.RandomGraph(uint64(i), c.n, min(c.degree, testkit.Size(c.degree, 300)), c.backEvery, c.reach)
			want := testgames.SlowSolve(g)
			for _, workers := range []int{1, 3} {
				checkTables(t, g, want, workers)
			}
			solver := cgt.NewSolver(g, nil)
			for _, n := range testkit.Seeded(3).Perm(c.n) {
				if got := must(solver.Outcome(ctx, n)); got != want[n].Outcome {
					t.Fatalf("Outcome(%d) = %v, want %v", n, got, want[n].Outcome)
				}
			}
		})
	}
}

func TestLossWithHundredsOfMovesInACycle(t *testing.T) {
	for _, width := range []int{253, 254, 255, 256, 257, 600} {
		g := testgames.Graph{Moves: [][]int{nil, nil}} // 0 moves to each of 2, 3, ..., and they move to 0 or the end 1
		for i := range width {
			g.Moves[0], g.Moves = append(g.Moves[0], i+2), append(g.Moves, []int{0, 1})
		}
		want := testgames.SlowSolve(g)
		equal(t, "the hub", want[0], cgt.Result{Outcome: cgt.Loss, Plies: 2})
		checkTables(t, g, want, 1)
	}
}

func TestMisereAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		swapped := testgames.Graph{Moves: g.Moves, Ends: map[int]cgt.Outcome{}}
		for n, r := range testgames.SlowSolve(g) {
			if g.LiveMoves(n) == nil {
				swapped.Ends[n] = r.Outcome.Opposite()
			}
		}
		ix := cgt.Range(0, len(g.Moves))
		type wrapped struct{ cgt.Game[int] }
		testgames.SameResults(t, "Misere", must(cgt.Tabulate(ctx, cgt.Misere(g), ix)), testgames.SlowSolve(swapped))
		testgames.SameResults(t, "wrapped", must(cgt.Tabulate(ctx, wrapped{cgt.Misere(g)}, ix)), testgames.SlowSolve(swapped))
		testgames.SameResults(t, "twice", must(cgt.Tabulate(ctx, cgt.Misere(cgt.Misere(g)), ix)), testgames.SlowSolve(g))
	})
}
