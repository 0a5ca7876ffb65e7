package tabulate_test

import (
	"maps"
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

func TestFromLossesListsOnlyTheLosses(t *testing.T) {
	const side = 90
	want := testgames.Results(testkit.Must(cgt.Tabulate(ctx, testgames.Wythoff, cgt.Grid([2]int{side, side}))))
	maps.DeleteFunc(want, func(p [2]int, _ cgt.Result) bool { return p[0] > p[1] })
	for _, ix := range []cgt.Indexer[[2]int]{cgt.Grid([2]int{side, side}), cgt.Multisets[[2]int](side)} {
		counted := cgt.NormalPlay(func(dst [][2]int, p [2]int) [][2]int {
			if want[p].Outcome != cgt.Loss {
				t.Fatalf("the moves of %v were listed", p)
			}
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
	}
}

func ascending(p [2]int) [2]int { return [2]int{min(p[0], p[1]), max(p[0], p[1])} }
