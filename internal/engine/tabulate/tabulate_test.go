package tabulate_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

var ctx = context.Background()

// Ends may lie outside the numbering, and a Representative may fold two copies of a graph into one.
func TestTabulateWithOutsideEndsAndRepresentative(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		n, want := len(g.Moves), testgames.SlowSolve(g)
		double := testgames.Graph{Moves: make([][]int, 2*n), Ends: map[int]cgt.Outcome{}}
		live := testgames.Listed{}
		for i := range 2 * n {
			for k, move := range g.Moves[i%n] {
				double.Moves[i] = append(double.Moves[i], move+(i+k)%2*n)
			}
			if o, over := g.Over(i % n); over {
				double.Ends[i] = o
			}
			if double.LiveMoves(i) != nil {
				live = append(live, i)
			} else {
				delete(want, i)
			}
		}
		opts := &cgt.Options[int]{Representative: func(i int) int { return min(i, i%n) }}
		testgames.SameResults(t, "stored moves", testkit.Must(cgt.NewSolver(double, opts).Tabulate(ctx, live)), want)
		opts.AppendUnmoves = g.Unmoves()
		testgames.SameResults(t, "unmoves", testkit.Must(cgt.NewSolver(double, opts).Tabulate(ctx, live)), want)
	})
}

func TestTabulateAgainstLoops(t *testing.T) {
	for _, workers := range []int{5, 2, 1}[:testkit.Size(3, 1)] {
		// The multiply game has enough distinct results for cells of every width.
		plies, _ := testgames.SweepByLoop(testkit.Size(1_200_000, 200_000))
		table := testkit.Must(cgt.NewSolver(testgames.Multiply(len(plies)), &cgt.Options[int]{Workers: workers}).Tabulate(ctx, cgt.Range(1, len(plies))))
		next := 1
		for n, r := range table.All() {
			if n != next || r.Plies != int(plies[n]) || (r.Outcome == cgt.Win) != (r.Plies%2 == 1) {
				t.Fatalf("%d workers: %d is %v, want %d at %d plies", workers, n, r, next, plies[n])
			}
			next++
		}
		testkit.Equal(t, "positions", [2]int{next, table.Len() + 1}, [2]int{len(plies), len(plies)})

		g := testgames.Chase{SideBits: 3}
		want, _ := testgames.AnalyseByLoop(g)
		for _, unmoves := range []func([]int, int) []int{nil, g.AppendUnmoves} {
			table = testkit.Must(cgt.NewSolver(g, &cgt.Options[int]{Workers: workers, AppendUnmoves: unmoves}).Tabulate(ctx, cgt.Range(0, g.Len())))
			for p, w := range want {
				if r := table.Result(p); r != (cgt.Result{Outcome: w.Outcome, Plies: int(w.Plies)}) {
					t.Fatalf("%d workers: %o is %v, want %v", workers, p, r, w)
				}
			}
		}
	}
}

func TestEveryWidthInRetrogradeAnalysis(t *testing.T) {
	g := testgames.Ladder{N: 70_000}
	for p, r := range testkit.Must(cgt.Tabulate(ctx, g, cgt.Range(0, g.N))).All() {
		if r.Plies != g.N-1-p || (r.Outcome == cgt.Win) != (r.Plies%2 == 1) {
			t.Fatalf("%d is %v", p, r)
		}
	}
}

func TestSweepKeepsNoGraph(t *testing.T) {
	testkit.Long(t)
	const n = 2_000_000
	up := cgt.NormalPlay(func(dst []int, p int) []int {
		if p > 0 {
			dst = append(dst, 0, min(2*p, n)%n) // 0 is an end that lies against the flow
		}
		return dst
	})
	down := cgt.NormalPlay(func(dst []int, p int) []int { return append(dst, p/2, p/3)[:min(p, 2)] })
	for i, g := range []cgt.Game[int]{up, down, down} {
		table := testkit.Must(cgt.NewSolver(g, &cgt.Options[int]{MaxMemory: n + n/8, Workers: 1 + i/2}).Tabulate(ctx, cgt.Range(0, n)))
		testkit.Equal(t, "a result", table.Result(12345), testkit.Must(cgt.Solve(ctx, g, 12345)).Result(12345))
	}
}

func TestRetrogradeMemoryIsAsDocumented(t *testing.T) {
	testkit.Long(t)
	g, moves := testgames.Chase{SideBits: 3}, 0
	for p := range g.Len() {
		moves += len(g.AppendMoves(nil, p))
	}
	for _, opts := range []cgt.Options[int]{
		{MaxMemory: int64(3 * g.Len()), AppendUnmoves: g.AppendUnmoves},
		{MaxMemory: int64(10*moves + 12*g.Len())},
	} {
		testkit.Equal(t, "positions", testkit.Must(cgt.NewSolver(g, &opts).Tabulate(ctx, cgt.Range(0, g.Len()))).Len(), g.Len())
	}
}

func TestTabulateLimits(t *testing.T) {
	untouched := testgames.Hooked{Game: testgames.Countdown, Hook: func() { t.Fatal("the rules were asked") }}
	small := &cgt.Options[int]{MaxMemory: 1_000_000}
	testkit.WantError(t, testkit.ErrOf(cgt.NewSolver[int](untouched, small).Tabulate(ctx, cgt.Range(0, 1_000_001))), cgt.ErrLimit, "MaxMemory")
	testkit.WantError(t, testkit.ErrOf(cgt.NewSolver[int](untouched, &cgt.Options[int]{MaxMemory: -1}).Tabulate(ctx, cgt.Range(math.MinInt, math.MaxInt))), cgt.ErrLimit)
	testkit.WantError(t, testkit.ErrOf(cgt.Tabulate(ctx, testgames.Wythoff, cgt.Grid([2]int{math.MaxInt/2 + 1, 4}))), cgt.ErrLimit)
	testkit.WantError(t, testkit.ErrOf(cgt.NewSolver(testgames.Countdown, small).Tabulate(ctx, cgt.Range(0, 900_000))), cgt.ErrLimit) // its cells must widen
	chase := testgames.Chase{SideBits: 3}
	testkit.WantError(t, testkit.ErrOf(cgt.NewSolver(chase, &cgt.Options[int]{MaxMemory: int64(chase.Len()) * 9 / 8}).Tabulate(ctx, cgt.Range(0, chase.Len()))), cgt.ErrLimit)
}

// skewed is a Range with one number wrong.
type skewed struct {
	cgt.Indexer[int]
	position, number int
}

func (x skewed) Index(s int) (int, bool) {
	if s == x.position {
		return x.number, true
	}
	return x.Indexer.Index(s)
}

// holed is an Indexer whose At has lost a number.
type holed struct {
	cgt.Indexer[int]
	hole int
}

func (x holed) At(i int) (int, bool) { return i, i != x.hole }

func TestTabulateInvalidNumberings(t *testing.T) {
	for _, g := range []cgt.Game[int]{testgames.Countdown, testgames.Ladder{N: 20}} {
		for _, number := range []int{-1, 20} {
			err := testkit.ErrOf(cgt.Tabulate(ctx, g, skewed{cgt.Range(0, 20), 7, number}))
			testkit.WantError(t, err, cgt.ErrInvalidGame, fmt.Sprint("Index gave ", number))
			testgames.WantPosition(t, err, 7)
		}
		err := testkit.ErrOf(cgt.Tabulate(ctx, g, cgt.Range(4, 20)))
		testkit.WantError(t, err, cgt.ErrInvalidGame, "from 4 to 3 leaves the numbering")
		testgames.WantPosition(t, err, 3)
		neighbours := func(dst []int, n int) []int { return append(dst, n-1, n+1) }
		for _, unmoves := range []func([]int, int) []int{nil, neighbours} {
			err = testkit.ErrOf(cgt.NewSolver(g, &cgt.Options[int]{AppendUnmoves: unmoves}).Tabulate(ctx, holed{cgt.Range(0, 20), 7}))
			testkit.WantError(t, err, cgt.ErrInvalidGame, "At")
			testgames.WantPosition(t, err, 7)
		}
	}
}
