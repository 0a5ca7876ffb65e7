package cgt_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cgt/cgt"
)

func TestTabulateAgainstLoops(t *testing.T) {
	for _, workers := range []int{1, 2, 5} {
		// The multiply game has enough distinct results for cells of every width.
		plies, _ := sweepByLoop(1_200_000)
		table, _ := tabulateMultiply(len(plies), workers)
		next := 1
		for n, r := range table.All() {
			if n != next || r.Plies != int(plies[n]) || (r.Outcome == cgt.Win) != (r.Plies%2 == 1) {
				t.Fatalf("%d workers: %d is %v, want %d at %d plies", workers, n, r, next, plies[n])
			}
			next++
		}
		equal(t, "positions", [2]int{next, table.Len() + 1}, [2]int{len(plies), len(plies)})

		g := chase{3}
		want, _ := analyseByLoop(g)
		for _, unmoves := range []func([]int, int) []int{nil, g.appendUnmoves} {
			table = must(cgt.NewSolver(g, &cgt.Options[int]{Workers: workers, AppendUnmoves: unmoves}).Tabulate(ctx, cgt.Range(0, g.len())))
			for p, w := range want {
				if r := table.Result(p); r != (cgt.Result{Outcome: w.outcome, Plies: int(w.plies)}) {
					t.Fatalf("%d workers: %o is %v, want %v", workers, p, r, w)
				}
			}
		}
	}
}

func TestEveryWidthInRetrogradeAnalysis(t *testing.T) {
	g := ladder{70_000}
	for p, r := range must(cgt.Tabulate(ctx, g, cgt.Range(0, g.n))).All() {
		if r.Plies != g.n-1-p || (r.Outcome == cgt.Win) != (r.Plies%2 == 1) {
			t.Fatalf("%d is %v", p, r)
		}
	}
}

func TestSweepKeepsNoGraph(t *testing.T) {
	const n = 2_000_000
	up := cgt.NormalPlay(func(dst []int, p int) []int {
		if p > 0 {
			dst = append(dst, 0, min(2*p, n)%n) // 0 is an end that lies against the flow
		}
		return dst
	})
	down := cgt.NormalPlay(func(dst []int, p int) []int { return append(dst, p/2, p/3)[:min(p, 2)] })
	for i, g := range []cgt.Game[int]{up, down, down} {
		table := must(cgt.NewSolver(g, &cgt.Options[int]{MaxMemory: n + n/8, Workers: 1 + i/2}).Tabulate(ctx, cgt.Range(0, n)))
		equal(t, "a result", table.Result(12345), must(cgt.Solve(ctx, g, 12345)).Result(12345))
	}
}

func TestRetrogradeMemoryIsAsDocumented(t *testing.T) {
	g, moves := chase{3}, 0
	for p := range g.len() {
		moves += len(g.AppendMoves(nil, p))
	}
	for _, opts := range []cgt.Options[int]{
		{MaxMemory: int64(3 * g.len()), AppendUnmoves: g.appendUnmoves},
		{MaxMemory: int64(10*moves + 12*g.len())},
	} {
		equal(t, "positions", must(cgt.NewSolver(g, &opts).Tabulate(ctx, cgt.Range(0, g.len()))).Len(), g.len())
	}
}

func TestTabulateLimits(t *testing.T) {
	untouched := hooked{countdown, func() { t.Fatal("the rules were asked") }}
	small := &cgt.Options[int]{MaxMemory: 1_000_000}
	wantError(t, errOf(cgt.NewSolver[int](untouched, small).Tabulate(ctx, cgt.Range(0, 1_000_001))), cgt.ErrLimit, "MaxMemory")
	wantError(t, errOf(cgt.NewSolver[int](untouched, &cgt.Options[int]{MaxMemory: -1}).Tabulate(ctx, cgt.Range(math.MinInt, math.MaxInt))), cgt.ErrLimit)
	wantError(t, errOf(cgt.Tabulate(ctx, wythoff, cgt.Grid([2]int{math.MaxInt/2 + 1, 4}))), cgt.ErrLimit)
	wantError(t, errOf(cgt.NewSolver(countdown, small).Tabulate(ctx, cgt.Range(0, 900_000))), cgt.ErrLimit) // its cells must widen
	wantError(t, errOf(cgt.NewSolver(chase{3}, small).Tabulate(ctx, cgt.Range(0, chase{3}.len()))), cgt.ErrLimit)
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
	for _, g := range []cgt.Game[int]{countdown, ladder{20}} {
		for _, number := range []int{-1, 20} {
			err := errOf(cgt.Tabulate(ctx, g, skewed{cgt.Range(0, 20), 7, number}))
			wantError(t, err, cgt.ErrInvalidGame, fmt.Sprint("Index gave ", number))
			wantPosition(t, err, 7)
		}
		err := errOf(cgt.Tabulate(ctx, g, cgt.Range(4, 20)))
		wantError(t, err, cgt.ErrInvalidGame, "from 4 to 3 leaves the numbering")
		wantPosition(t, err, 3)
		neighbours := func(dst []int, n int) []int { return append(dst, n-1, n+1) }
		for _, unmoves := range []func([]int, int) []int{nil, neighbours} {
			err = errOf(cgt.NewSolver(g, &cgt.Options[int]{AppendUnmoves: unmoves}).Tabulate(ctx, holed{cgt.Range(0, 20), 7}))
			wantError(t, err, cgt.ErrInvalidGame, "At")
			wantPosition(t, err, 7)
		}
	}
}

func checkIndexer[S comparable](t *testing.T, ix cgt.Indexer[S], want []S, strangers ...S) {
	t.Helper()
	var got []S
	for s := range must(cgt.Tabulate(ctx, cgt.NormalPlay(func(dst []S, s S) []S {
		if len(want) > 0 && s != want[0] && want[len(want)-1] == s {
			dst = append(dst, strangers...)
		}
		return dst
	}), ix)).All() {
		if i, ok := ix.Index(s); !ok || i != len(got) {
			t.Fatalf("Index(%v) = %d, %v", s, i, ok)
		}
		got = append(got, s)
	}
	equal(t, "positions", got, want)
	_, below := ix.At(-1)
	_, above := ix.At(len(want))
	equal(t, "At out of range", below || above, false)
	for _, s := range strangers {
		if _, ok := ix.Index(s); ok {
			t.Fatalf("%v has a number", s)
		}
	}
}

func TestRangeAndGrid(t *testing.T) {
	checkIndexer(t, cgt.Range(3, 3), nil, 3)
	checkIndexer(t, cgt.Range(5, 3), nil, 4)
	checkIndexer(t, cgt.Range[int8](-2, 2), []int8{-2, -1, 0, 1}, -3, 2, 127, -128)
	checkIndexer(t, cgt.Range[int32](-2, 1), []int32{-2, -1, 0}, math.MinInt32)
	checkIndexer(t, cgt.Range[uint64](math.MaxUint64-2, math.MaxUint64), []uint64{math.MaxUint64 - 2, math.MaxUint64 - 1}, 0, math.MaxUint64)
	checkIndexer(t, cgt.Grid([3]int{2, 1, 2}), [][3]int{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}}, [3]int{0, 1, 0}, [3]int{1, 0, -1})
	checkIndexer(t, cgt.Grid([3]int{math.MaxInt, math.MaxInt, 0}), nil)
	equal(t, "the whole of int8", cgt.Range[int8](-128, 127).Len(), 255)
	vast := cgt.Grid([2]int{math.MaxInt, 3})
	_, numbered := vast.Index([2]int{math.MaxInt - 1, 2})
	equal(t, "a grid too large", vast.Len() == math.MaxInt && !numbered, true)
}
