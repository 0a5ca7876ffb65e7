package tabulate_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// shuffled numbers position p as shuffled[p], and leaves its last number unused.
type shuffled []int

func (x shuffled) Len() int { return len(x) + 1 }

func (x shuffled) Index(p int) (int, bool) { return x[p], true }

func (x shuffled) At(i int) (int, bool) { return slices.Index(x, i), i < len(x) }

func TestGrundyValuesAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawImpartial(t)
		n, values := len(g.Moves), testgames.SlowGrundy(g)
		order := shuffled(testkit.Seeded(rapid.Uint64().Draw(t, "order")).Perm(n))
		// Position 0 is an end, so the second numbering may leave it out.
		for _, ix := range []cgt.Indexer[int]{cgt.Range(0, n), cgt.Range(1, n), testgames.SparseReverse{N: n}, order} {
			want := make([]int32, ix.Len())
			for i := range want {
				want[i] = -1
				if p, used := ix.At(i); used {
					want[i] = int32(values[p])
				}
			}
			if got := testkit.Must(cgt.NewSolver(g, nil).GrundyValues(ctx, ix)); !slices.Equal(got, want) {
				t.Fatalf("by %v the values are %v, want %v", ix, got, want)
			}
		}
	})
}

func TestGrundyValuesOfPositionsThatAreNotKeys(t *testing.T) {
	ix := cgt.Grid([2]int{30, 30})
	testkit.Equal(t, "Wythoff",
		testkit.Must(cgt.NewSolver(testgames.Wythoff, &cgt.Options[[2]int]{Representative: ascending}).GrundyValues(ctx, ix)),
		testkit.Must(cgt.NewSolver(testgames.Wythoff, nil).GrundyValues(ctx, ix)))
}

func TestGrundyValuesErrors(t *testing.T) {
	values := func(g cgt.Game[int], ix cgt.Indexer[int]) error {
		return testkit.ErrOf(cgt.NewSolver(g, &cgt.Options[int]{MaxMemory: 1 << 20}).GrundyValues(ctx, ix))
	}
	testkit.WantError(t, values(testgames.Ladder{N: 20}, cgt.Range(0, 20)), cgt.ErrCycle)
	testkit.WantError(t, values(testgames.Graph{Moves: [][]int{{0}}}, cgt.Range(0, 1)), cgt.ErrCycle)
	testkit.WantError(t, values(cgt.Misere(testgames.Countdown), cgt.Range(0, 20)), cgt.ErrNotNormalPlay)
	testkit.WantError(t, values(cgt.Misere(testgames.Countdown), cgt.Range(1, 20)), cgt.ErrNotNormalPlay)
	testkit.WantError(t, values(testgames.Countdown, cgt.Range(4, 20)), cgt.ErrInvalidGame, "leaves the numbering")
	testkit.WantError(t, values(testgames.Countdown, holed{cgt.Range(0, 20), 7}), cgt.ErrInvalidGame, "At")
	testkit.WantError(t, values(testgames.Countdown, cgt.Range(0, 300_000)), cgt.ErrLimit, "MaxMemory")
}
