package cgttest_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/heapgame"
)

func wantFault[S comparable](t *testing.T, err error, position S, law string) {
	t.Helper()
	e, ok := errors.AsType[*cgt.PositionError](err)
	if !ok || !errors.Is(err, cgt.ErrInvalidGame) || e.Position != position || !strings.Contains(err.Error(), law) {
		t.Errorf("got %v, want %q at %v", err, law, position)
	}
}

var countdown = cgt.NormalPlay(func(dst []int, n int) []int { return append(dst, n-1)[:min(n, 1)] })

type overFunc struct {
	cgt.Game[int]
	over func(int) (cgt.Outcome, bool)
}

func (g overFunc) Over(n int) (cgt.Outcome, bool) { return g.over(n) }

func TestFickleRules(t *testing.T) {
	calls := 0
	wantFault(t, cgttest.TestGame[int](overFunc{countdown, func(n int) (cgt.Outcome, bool) {
		calls++
		return cgt.Loss, n == 3 && calls > 4
	}}, nil, 5), 3, "Over must answer the same twice")
	wantFault(t, cgttest.TestGame[int](overFunc{countdown, func(n int) (cgt.Outcome, bool) { return 7, n == 2 }}, nil, 5), 2, "four outcomes")
	var kept []int
	wantFault(t, cgttest.TestGame(cgt.NormalPlay(func(dst []int, _ int) []int {
		if kept == nil {
			dst = append(dst, 9)
			kept = dst
		}
		return kept
	}), nil, 9), 9, "AppendMoves must answer the same twice")
	if err := cgttest.TestGame(cgt.NormalPlay(func(dst []float64, _ float64) []float64 { return append(dst, math.NaN()) }), nil, 1); !errors.Is(err, cgt.ErrInvalidGame) {
		t.Errorf("NaN: %v", err)
	}
	if cgttest.TestGame(countdown, nil) == nil {
		t.Error("a test with no start passes")
	}
}

func TestFalseSymmetries(t *testing.T) {
	test := func(g cgt.Game[int], representative func(int) int) error {
		return cgttest.TestGame(g, &cgt.Options[int]{Representative: representative}, 5)
	}
	wantFault(t, test(countdown, func(n int) int { return n % 2 }), 4, "keep the moves")
	wantFault(t, test(countdown, func(n int) int { return n + 1 }), 5, "to one")
	wantFault(t, test(cgt.LeMonde(), func(n int) int { return min(n, 999) }), 1280, "keep Over")
}

func TestWrongUnmoves(t *testing.T) {
	test := func(unmoves func(dst []int, n int) []int) error {
		return cgttest.TestGame(countdown, &cgt.Options[int]{AppendUnmoves: unmoves}, 9)
	}
	wantFault(t, test(func(dst []int, n int) []int { return append(dst, n+1)[:min(n, 1)] }), 0, "leaves out 1")
	wantFault(t, test(func(dst []int, n int) []int { return append(dst, n+1, n+2) }), 7, "but lists 9")
	if err := test(func(dst []int, n int) []int { return append(dst, n+1, n+1, 0, -50) }); err != nil {
		t.Errorf("repeats, ends and strays: %v", err)
	}
}

func TestFromLosses(t *testing.T) {
	listsZero := &cgt.Options[int]{FromLosses: true, AppendUnmoves: func(dst []int, n int) []int { return append(dst, n+1, 0) }}
	wantFault(t, cgttest.TestGame(countdown, listsZero, 9), 9, "only if Over says")
	if err := cgttest.TestGame[int](overFunc{countdown, func(n int) (cgt.Outcome, bool) { return cgt.Loss, n == 0 }}, listsZero, 9); err != nil {
		t.Errorf("an end that Over knows: %v", err)
	}
	if err := cgttest.TestGame(countdown, &cgt.Options[int]{FromLosses: true}, 9); !errors.Is(err, cgt.ErrInvalidGame) || !strings.Contains(err.Error(), "needs AppendUnmoves") {
		t.Errorf("without unmoves: %v", err)
	}
}

func TestRefusalsAreReturned(t *testing.T) {
	refusal := fmt.Errorf("%w: no", cgt.ErrInvalidGame)
	refuse := func([]int, int) []int { panic(refusal) }
	for i, err := range []error{
		cgttest.TestGame(cgt.NormalPlay(refuse), nil, 1),
		cgttest.TestGame(countdown, &cgt.Options[int]{Representative: func(int) int { panic(refusal) }}, 1),
		cgttest.TestGame(countdown, &cgt.Options[int]{AppendUnmoves: refuse}, 1),
		cgttest.TestGame(countdown, &cgt.Options[int]{AppendParts: refuse}, 1),
	} {
		if !errors.Is(err, refusal) {
			t.Errorf("call %d returns %v", i, err)
		}
	}
}

func TestWorkersFindTheFirstFault(t *testing.T) {
	var calls atomic.Int64
	fickle := overFunc{countdown, func(n int) (cgt.Outcome, bool) { return cgt.Loss, calls.Add(1) > 1001 && n <= 500 }}
	wantFault(t, cgttest.TestGame[int](fickle, &cgt.Options[int]{Workers: 4}, 1000), 500, "Over must answer the same twice")
}

func TestWrongSplits(t *testing.T) {
	test := func(g cgt.Game[cgt.Heaps], parts func([]cgt.Heaps, cgt.Heaps) []cgt.Heaps) error {
		return cgttest.TestGame(g, &cgt.Options[cgt.Heaps]{AppendParts: parts}, cgt.NewHeaps(4, 4))
	}
	wythoff := cgt.NormalPlay(func(dst []cgt.Heaps, h cgt.Heaps) []cgt.Heaps {
		dst = cgt.Nim{}.AppendMoves(dst, h)
		for k := 1; h.Len() == 2 && k <= min(h.At(0), h.At(1)); k++ {
			dst = append(dst, cgt.NewHeaps(h.At(0)-k, h.At(1)-k))
		}
		return dst
	})
	wantFault(t, test(wythoff, cgt.SplitHeaps), cgt.NewHeaps(1, 1), "independent")
	wantFault(t, test(cgt.Nim{Misere: true}, cgt.SplitHeaps), cgt.NewHeaps(0, 0), "normal play")
	wantFault(t, test(cgt.Nim{}, func(dst []cgt.Heaps, h cgt.Heaps) []cgt.Heaps { return append(dst, h, h, h) }), cgt.NewHeaps(4, 4), "only part")
}

func TestTheLibrarysGames(t *testing.T) {
	games := []cgt.Game[cgt.Heaps]{cgt.Nim{}, cgt.Nim{MaxTake: 3}}
	for _, text := range []string{"kayles", "grundy", "{2,5}"} {
		rules, err := heapgame.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, rules)
	}
	errs := []error{
		cgttest.TestGame(cgt.LeMonde(), nil, 1),
		cgttest.TestGame(cgt.Misere(cgt.Nim{}), &cgt.Options[cgt.Heaps]{Workers: 2}, cgt.NewHeaps(3, 4), cgt.NewHeaps(math.MaxInt)),
		cgttest.TestGame(cgt.NormalPlay(func(dst []int, n int) []int { return append(dst, n+1, n+2) }), // endless
			&cgt.Options[int]{AppendParts: func(dst []int, n int) []int { return append(dst, n) }}, 0),
		cgttest.TestIndexer(cgt.Range[int8](-100, 100)),
		cgttest.TestIndexer(cgt.Range(math.MinInt, math.MaxInt)),
		cgttest.TestIndexer(cgt.Grid([3]int{300, 1, 7000})),
	}
	for _, g := range games {
		errs = append(errs, cgttest.TestGame(g, &cgt.Options[cgt.Heaps]{Representative: cgt.Heaps.Sorted, AppendParts: cgt.SplitHeaps}, cgt.NewHeaps(9, 0, 6)))
	}
	if err := errors.Join(errs...); err != nil {
		t.Error(err)
	}
}

// lastTwice has its last position under two numbers.
type lastTwice struct{ cgt.Indexer[int] }

func (x lastTwice) At(i int) (int, bool) { return min(i, x.Len()-2), true }

func TestWrongIndexer(t *testing.T) {
	for _, n := range []int{10, 1 << 30} {
		wantFault(t, cgttest.TestIndexer[int](lastTwice{cgt.Range(0, n)}), n-2, "Index must undo At")
	}
}
