package minimax_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/minimax"
)

func TestEndsAndHorizons(t *testing.T) {
	g := graph{Moves: [][]int{nil, {0}, {0}, {2}, {2, 0}}, Ends: map[int]cgt.Outcome{1: cgt.Win, 2: cgt.Unknown}}
	e := minimax.New(g, &options{Evaluate: func(int) int { return minimax.MaxScore }})
	for n, want := range []answer{
		{Score: -minimax.MaxScore, Exact: true, Outcome: cgt.Loss},
		{Score: minimax.MaxScore, Exact: true, Outcome: cgt.Win},
		{Score: minimax.MaxScore / 2},
	} {
		testkit.Equal(t, "Think", must(e.Think(ctx, n, minimax.Limit{})), want)
		testkit.WantError(t, testkit.ErrOf(e.Player(minimax.Limit{})(ctx, n)), cgt.ErrGameOver)
		if want.Exact {
			testkit.Equal(t, "Solve", must(e.Solve(ctx, n)), want)
			testkit.Equal(t, "Outcome", must(e.Outcome(ctx, n)), want.Outcome)
		}
	}
	for _, err := range []error{testkit.ErrOf(e.Solve(ctx, 2)), testkit.ErrOf(e.Outcome(ctx, 2)), testkit.ErrOf(e.Solve(ctx, 3))} {
		testkit.WantError(t, err, cgt.ErrNotSolved)
		if !strings.Contains(err.Error(), "Think") || !strings.Contains(err.Error(), "cgt.Solve") {
			t.Errorf("no advice in %q", err)
		}
	}
	testkit.Equal(t, "a horizon a move away", must(e.Think(ctx, 3, minimax.Limit{})).Score, -minimax.MaxScore/2)
	testkit.Equal(t, "a win beside a horizon", must(e.Solve(ctx, 4)).Plies, 1)
}

func TestAQuickWinBehindAnEndlessMove(t *testing.T) {
	g := cgt.NormalPlay(func(dst []int64, n int64) []int64 {
		switch {
		case n == 1:
			return append(dst, 2, -2)
		case n > 1 && n < 1<<61:
			return append(dst, 2*n, 2*n+1)
		case n < 0:
			return append(dst, n+1)
		}
		return dst
	})
	testkit.Equal(t, "the line", must(minimax.New(g, nil).Solve(ctx, 1)).Line, []int64{-2, -1, 0})
}

func TestProofsGiveUpAmongCycles(t *testing.T) {
	maze := cgt.NormalPlay(func(dst []int, n int) []int { return append(dst, (n+1)%101, (2*n+7)%101, (5*n+3)%101) })
	e := minimax.New(maze, &options{MaxMemory: leastMemory, Workers: 2})
	testkit.WantError(t, testkit.ErrOf(e.Outcome(ctx, 0)), cgt.ErrCycle)
	if got := must(e.Think(ctx, 0, minimax.Limit{Depth: 30})); got.Exact || got.Depth != 30 {
		t.Errorf("Think gives %+v", got)
	}
}

func TestInvalidGames(t *testing.T) {
	const most = minimax.MaxScore
	line := func(moves ...move) scoredGraph {
		g := scoredGraph{Moves: make([][]move, len(moves)+1)}
		for i, m := range moves {
			m.To = i + 1
			g.Moves[i] = []move{m}
		}
		return g
	}
	solve := func(g scoredGraph, opts *options) error {
		return testkit.ErrOf(minimax.NewScored(g, opts).Solve(ctx, 0))
	}
	bounds := func(lo, hi int) *options { return &options{Bounds: func(int) (int, int) { return lo, hi }} }
	toNaN := cgt.NormalPlay(func(dst []float64, _ float64) []float64 { return append(dst, math.NaN()) })
	for want, err := range map[string]error{
		"Over gave the score":   solve(scoredGraph{Moves: line(move{}).Moves, Ends: map[int]int{1: most + 1}}, nil),
		"the gain 1073741825":   solve(line(move{Gain: most + 1}, move{Gain: 9}), nil),
		"add up to 1073741825":  solve(line(move{Gain: most, Again: true}, move{Gain: 1}), nil),
		"add up to -2147483648": solve(line(move{Gain: -most}, move{Gain: most}), nil),
		"Bounds gave 1 and 0":   solve(line(move{}), bounds(1, 0)),
		"and 1073741825":        solve(line(move{}), bounds(0, most+1)),
		"attains the score":     solve(line(move{}), bounds(3, 3)),
		"its Representative":    solve(scoredGraph{Moves: [][]move{{{To: 2}}, {{To: 2, Gain: 1}}, nil}}, &options{Representative: func(n int) int { return max(n, 1) }}),
		"Evaluate gave":         testkit.ErrOf(minimax.New(countdown, &options{Evaluate: func(int) int { return -most - 1 }}).Think(ctx, 9, minimax.Limit{})),
		"four outcomes":         testkit.ErrOf(minimax.New(graph{[][]int{{1}}, map[int]cgt.Outcome{1: 7}}, nil).Outcome(ctx, 0)),
		"NaN":                   testkit.ErrOf(minimax.New(toNaN, nil).Solve(ctx, 0)),
	} {
		if _, named := errors.AsType[*cgt.PositionError](err); !named || !errors.Is(err, cgt.ErrInvalidGame) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	g := line(move{Gain: most, Again: true}, move{Gain: -most, Again: true}, move{Gain: most})
	for _, opts := range []*options{nil, bounds(-most, most)} {
		testkit.Equal(t, "the largest score", must(minimax.NewScored(g, opts).Solve(ctx, 0)).Score, most)
	}
}

func TestPanicsAndRefusals(t *testing.T) {
	for _, f := range []func(){func() { minimax.New[int](nil, nil) }, func() { minimax.NewScored[int](nil, nil) }} {
		if p := fmt.Sprint(testkit.PanicOf(f)); !strings.HasPrefix(p, "cgt:") {
			t.Errorf("a nil game panics with %q", p)
		}
	}
	g := layeredScoredGraph(1, 22, 400, 9, true)
	score := slowScores(g, nil)
	for _, workers := range []int{1, 3} {
		var calls atomic.Int64
		var thrown any
		e := minimax.NewScored(scoredFunc[int](func(dst []move, n int) []move {
			if calls.Add(1)%2500 == 0 && thrown != nil {
				panic(thrown)
			}
			if end, over := g.Over(n); over {
				return append(dst, move{To: -1, Gain: int32(end)})
			} else if n < 0 {
				return dst
			}
			return g.AppendMoves(dst, n)
		}), &options{Workers: workers})
		thrown = "a bug"
		testkit.Equal(t, "the panic", testkit.PanicOf(func() { must(e.Solve(ctx, 0)) }), thrown)
		thrown = fmt.Errorf("too large: %w", cgt.ErrLimit)
		testkit.WantError(t, testkit.ErrOf(e.Think(ctx, 0, minimax.Limit{Time: time.Hour})), cgt.ErrLimit)
		thrown = nil
		testkit.Equal(t, "the score afterwards", must(e.Solve(ctx, 0)).Score, score(0, -1))
	}
}

func TestSolveStoppedAtAnyPollLeavesTheTableSound(t *testing.T) {
	g := layeredScoredGraph(2, 11, 30, 9, true)
	score := slowScores(g, nil)
	for k := 1; ; k += 1 + k/100 {
		e := minimax.NewScored(speltScored[string]{asString, g}, &minimax.Options[string]{MaxMemory: leastMemory})
		_, err := e.Solve(stopAt(k), asString.write(0))
		checkScored(t, g, score, 0, asString.respell(must(e.Solve(ctx, asString.write(0)))), true)
		if err == nil {
			break
		}
		testkit.WantError(t, err, context.Canceled)
	}
}

// slowTree is endlessTree with rules that take some time, on the fake clock of a synctest bubble.
func slowTree(each time.Duration) cgt.Game[uint64] {
	return cgt.NormalPlay(func(dst []uint64, n uint64) []uint64 {
		time.Sleep(each)
		return endlessTree.AppendMoves(dst, n)
	})
}

func TestThinkKeepsItsTime(t *testing.T) {
	for _, each := range []time.Duration{20 * time.Microsecond, time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			const limit = 50 * time.Millisecond
			start := time.Now()
			got := must(minimax.New(slowTree(each), nil).Think(ctx, 0, minimax.Limit{Time: limit}))
			if took := time.Since(start); took < limit-time.Millisecond || took > limit+each || got.Depth < 2 {
				t.Errorf("%v a position: depth %d after %v", each, got.Depth, took)
			}
			sooner, cancel := context.WithTimeout(ctx, limit/2)
			defer cancel()
			got, err := minimax.New(slowTree(each), nil).Think(sooner, 0, minimax.Limit{Time: limit})
			if !errors.Is(err, context.DeadlineExceeded) || got.Depth < 1 {
				t.Errorf("the context ends first: %+v, %v", got, err)
			}
		})
	}
}

func TestProofsReportTheirNodes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reports []int64
		e := minimax.New(slowTree(time.Millisecond), &minimax.Options[uint64]{Progress: func(a minimax.Answer[uint64]) { reports = append(reports, a.Nodes) }})
		second, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		testkit.WantError(t, testkit.ErrOf(e.Outcome(second, 0)), context.DeadlineExceeded)
		if n := len(reports); n < 8 || n > 10 || reports[n-1] <= reports[0] {
			t.Errorf("the reports of a second: %v", reports)
		}
	})
}

func TestTheSameCallsGiveTheSameAnswers(t *testing.T) {
	g := speltScored[string]{asString, layeredScoredGraph(1, 16, 200, 9, true)}
	calls := func(e *minimax.Engine[string]) []minimax.Answer[string] {
		return []minimax.Answer[string]{
			must(e.Think(ctx, asString.write(0), minimax.Limit{Nodes: 3000})),
			must(e.Solve(ctx, asString.write(1))),
			must(e.Solve(ctx, asString.write(1))),
		}
	}
	opts := &minimax.Options[string]{MaxMemory: leastMemory}
	e := minimax.NewScored(g, opts)
	first := calls(e)
	testkit.Equal(t, "on a new engine", calls(minimax.NewScored(g, opts)), first)
	e.Reset()
	testkit.Equal(t, "after Reset", calls(e), first)
	if first[2].Nodes > first[1].Nodes/2 {
		t.Errorf("%d nodes, and %d to answer again", first[1].Nodes, first[2].Nodes)
	}
}

func TestManyMoves(t *testing.T) {
	g := scoredFunc[int](func(dst []move, n int) []move {
		for to := 1; n == 0 && to <= 20_000; to++ {
			dst = append(dst, move{To: to, Gain: int32(to % 15_000)})
		}
		return dst
	})
	e := minimax.NewScored(g, &options{Evaluate: noise})
	testkit.Equal(t, "Think", must(e.Think(ctx, 0, minimax.Limit{Depth: 2})).Line, []int{14_999})
	testkit.Equal(t, "Solve", must(e.Solve(ctx, 0)).Line, []int{14_999})
}
