package tabulate_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func fromLosses(g testgames.Graph) *cgt.Solver[int] {
	return cgt.NewSolver(g, &cgt.Options[int]{AppendUnmoves: g.Unmoves(), FromLosses: true})
}

func TestFromLossesAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		n, want := len(g.Moves), testgames.SlowSolve(g)
		testgames.SameResults(t, "upwards", testkit.Must(fromLosses(g).Tabulate(ctx, cgt.Range(0, n))), want)
		testgames.SameResults(t, "downwards with holes", testkit.Must(fromLosses(g).Tabulate(ctx, testgames.SparseReverse{N: n})), want)
	})
}

func TestFromLossesListsOnlyTheLossesAndASample(t *testing.T) {
	const side = 200
	want := testgames.Results(testkit.Must(cgt.Tabulate(ctx, testgames.Wythoff, cgt.Grid([2]int{side, side}))))
	maps.DeleteFunc(want, func(p [2]int, _ cgt.Result) bool { return p[0] > p[1] })
	for _, ix := range []cgt.Indexer[[2]int]{cgt.Grid([2]int{side, side}), cgt.Multisets[[2]int](side)} {
		listed := 0
		counted := cgt.NormalPlay(func(dst [][2]int, p [2]int) [][2]int {
			listed++
			return testgames.Wythoff.AppendMoves(dst, p)
		})
		testgames.SameResults(t, "Wythoff", testkit.Must(cgt.NewSolver(counted, &cgt.Options[[2]int]{
			Representative: ascending,
			FromLosses:     true,
			AppendUnmoves: func(dst [][2]int, p [2]int) [][2]int {
				for k := 1; k < side; k++ {
					dst = append(dst, [2]int{p[0] + k, p[1]}, [2]int{p[0], p[1] + k}, [2]int{p[0] + k, p[1] + k})
				}
				return dst
			},
		}).Tabulate(ctx, ix)), want)
		if listed > len(want)/10 {
			t.Errorf("the moves of %d of %d positions were listed", listed, len(want))
		}
	}
}

func TestFromLossesWithEndsThatHaveNoNumber(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		want, dropped := testgames.SlowSolve(g), rapid.Uint64().Draw(t, "dropped")
		maps.DeleteFunc(want, func(n int, _ cgt.Result) bool { return g.LiveMoves(n) == nil && dropped>>n&1 == 0 })
		ix := testgames.Listed(slices.Sorted(maps.Keys(want)))
		testgames.SameResults(t, "the numbered positions", testkit.Must(fromLosses(g).Tabulate(ctx, ix)), want)
	})
}

// takeAny is the game in which a move takes 1 to most, and its unmoves. It counts what both list.
func takeAny(most int, listed *int) (testgames.Graph, func(dst []int, n int) []int) {
	g := testgames.Graph{Moves: make([][]int, 40_000)}
	for n := range g.Moves {
		for to := max(n-most, 0); to < n; to++ {
			g.Moves[n] = append(g.Moves[n], to)
		}
	}
	return g, func(dst []int, n int) []int {
		for k := range most {
			dst = append(dst, n+1+k)
		}
		*listed += most
		return dst
	}
}

func TestFromLossesChecksBothEdgesOfALargeNumbering(t *testing.T) {
	for _, from := range []int{22, 39_998} {
		g, unmoves := takeAny(20, new(int))
		n := len(g.Moves)
		g.Moves[from] = append(g.Moves[from], n)
		g.Moves = append(g.Moves, nil)
		v := cgt.NewSolver(g, &cgt.Options[int]{AppendUnmoves: unmoves, FromLosses: true})
		testkit.Equal(t, "a move to a lost end", testkit.Must(v.Tabulate(ctx, cgt.Range(0, n))).Result(from), cgt.Result{Outcome: cgt.Win, Plies: 1})
		g.Moves[n] = []int{0}
		testkit.WantError(t, testkit.ErrOf(v.Tabulate(ctx, cgt.Range(0, n))), cgt.ErrInvalidGame, "leaves the numbering")
	}
}

func TestFromLossesIsGivenUpWhereLossesAreMany(t *testing.T) {
	for _, most := range []int{1, 2, 3, 6, 12, 20} {
		listed, plain := 0, 0
		g, unmoves := takeAny(most, &listed)
		for _, moves := range g.Moves {
			plain += len(moves)
		}
		counted := cgt.NormalPlay(func(_ []int, n int) []int {
			listed += len(g.Moves[n])
			return g.Moves[n]
		})
		v := cgt.NewSolver(counted, &cgt.Options[int]{AppendUnmoves: unmoves, FromLosses: true})
		last := len(g.Moves) - 1
		lost := testkit.Must(v.Tabulate(ctx, cgt.Range(0, last+1))).Outcome(last) == cgt.Loss
		if lost != (last%(most+1) == 0) || listed > plain+plain/10 || most == 20 && listed > plain/3 {
			t.Errorf("taking up to %d: lost is %v, with %d moves and unmoves listed, of %d moves", most, lost, listed, plain)
		}
	}
}

func ascending(p [2]int) [2]int { return [2]int{min(p[0], p[1]), max(p[0], p[1])} }
