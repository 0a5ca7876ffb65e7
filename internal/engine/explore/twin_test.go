package explore_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

var ctx = context.Background()

func TestSolveAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		want, starts := testgames.SlowSolve(g), rapid.SliceOfN(rapid.IntRange(0, len(g.Moves)-1), 0, 4).Draw(t, "starts")
		spelt := fmt.Sprint(g)
		table, reached := testkit.Must(cgt.Solve(ctx, g, starts...)), testgames.SlowReach(g, want, starts)
		testgames.SameResults(t, "Solve", table, reached)
		for n := range g.Moves {
			r, winning := want[n], testgames.SlowWinningMoves(g, want, n)
			if _, held := reached[n]; !held && g.LiveMoves(n) != nil {
				r, winning = cgt.Result{}, nil
			}
			if got := table.WinningMoves(n); table.Result(n) != r || !slices.Equal(got, winning) || (got == nil) != (winning == nil) {
				t.Fatalf("%d is %v by %v, want %v by %v", n, table.Result(n), got, r, winning)
			}
		}
		testkit.Equal(t, "the game's own slices", fmt.Sprint(g), spelt)
	})
}

func TestLazySolverAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		want, solver := testgames.SlowSolve(g), cgt.NewSolver(g, nil)
		for i, n := range testkit.Seeded(rapid.Uint64().Draw(t, "order")).Perm(len(g.Moves)) {
			if i%3 == 0 && !slices.Equal(testkit.Must(solver.WinningMoves(ctx, n)), testgames.SlowWinningMoves(g, want, n)) {
				t.Fatalf("WinningMoves(%d) is wrong in %v", n, g)
			}
			if got := testkit.Must(solver.Outcome(ctx, n)); got != want[n].Outcome {
				t.Fatalf("Outcome(%d) = %v, want %v in %v", n, got, want[n].Outcome, g)
			}
		}
	})
}

func TestGrundyAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.RandomGraph(rapid.Uint64().Draw(t, "seed"), 40, 6, 0, 12)
		for n := range g.Ends {
			g.Ends[n] = cgt.Loss
		}
		want := make([]int, len(g.Moves))
		for n := range want {
			for slices.ContainsFunc(g.LiveMoves(n), func(move int) bool { return want[move] == want[n] }) {
				want[n]++
			}
		}
		solver := cgt.NewSolver(g, nil)
		for _, n := range testkit.Seeded(rapid.Uint64().Draw(t, "order")).Perm(len(want)) {
			if got := testkit.Must(solver.Grundy(ctx, n)); got != want[n] {
				t.Fatalf("Grundy(%d) = %d, want %d in %v", n, got, want[n], g)
			}
		}
	})
}

func TestDeepGames(t *testing.T) {
	testkit.Long(t)
	const n = 20_000_000
	testkit.Equal(t, "Solve", testkit.Must(cgt.Solve(ctx, testgames.Countdown, n)).Result(n), cgt.Result{Outcome: cgt.Loss, Plies: n})
	testkit.Equal(t, "Outcome", testkit.Must(cgt.NewSolver(testgames.Countdown, nil).Outcome(ctx, n+1)), cgt.Win)
	testkit.Equal(t, "Grundy", testkit.Must(cgt.NewSolver(testgames.TakeAway{}, nil).Grundy(ctx, n/4+3)), 3)
}

func TestOutcomeStopsAtAWinAndExpandsOnce(t *testing.T) {
	expanded := map[int]int{}
	g := testgames.Graph{Moves: [][]int{{1, 4}, {2}, {3}, nil, {0}}}
	solver := cgt.NewSolver(cgt.NormalPlay(func(dst []int, n int) []int {
		expanded[n]++
		return g.AppendMoves(dst, n)
	}), nil)
	for _, n := range []int{0, 2, 0, 1} {
		testkit.Must(solver.Outcome(ctx, n))
	}
	testkit.Equal(t, "expansions", expanded, map[int]int{0: 1, 1: 1, 2: 1, 3: 1})
}

func TestSolveWithManyMovesNeedsNoRoomForThem(t *testing.T) {
	table := testkit.Must(cgt.NewSolver(testgames.Wythoff, &cgt.Options[[2]int]{MaxMemory: 4 << 20}).Solve(ctx, [2]int{157, 97}))
	testkit.Equal(t, "a cold pair", table.Outcome([2]int{157, 97}), cgt.Loss)
}

func TestSolverWorksAfterItsLimit(t *testing.T) {
	g := cgt.NormalPlay(func(dst []int, n int) []int {
		if n < 0 {
			return append(dst, n-1_000_003)
		}
		return testgames.TakeAway{}.AppendMoves(dst, n)
	})
	solver := cgt.NewSolver(g, &cgt.Options[int]{MaxMemory: 1 << 20})
	for n := range 20 {
		testkit.Equal(t, "Grundy", testkit.Must(solver.Grundy(ctx, 50*n+1)), (50*n+1)%4)
		testkit.Equal(t, "lost", testkit.Must(solver.Outcome(ctx, 50*n)) == cgt.Loss, n%2 == 0)
		testkit.WantError(t, testkit.ErrOf(solver.Outcome(ctx, -1)), cgt.ErrLimit)
	}
}
