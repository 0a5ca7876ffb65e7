// The faults that other engines have shipped.

package minimax_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/minimax"
)

func TestABoundIsNotServedAsAScore(t *testing.T) {
	// Outcome stops at the first move of 1, which is enough to win but not the best.
	g := scoredGraph{Moves: [][]move{{{To: 1, Again: true}}, {{To: 2, Gain: 1}, {To: 2, Gain: 7}}, nil}}
	e := minimax.NewScored(g, nil)
	testkit.Equal(t, "the outcome", must(e.Outcome(ctx, 0)), cgt.Win)
	testkit.Equal(t, "the score below", must(e.Solve(ctx, 1)).Score, 7)
	testkit.Equal(t, "the score", must(e.Solve(ctx, 0)).Score, 7)
}

func TestPliesDoNotDependOnWhereAPositionWasMet(t *testing.T) {
	e := minimax.New(countdown, nil)
	for _, n := range []int{41, 7, 90, 40, 91, 0} {
		testkit.Equal(t, "Solve's plies", must(e.Solve(ctx, n)).Plies, n)
		testkit.Equal(t, "Think's plies", must(e.Think(ctx, n+3, minimax.Limit{})).Plies, n+3)
	}
	// 3 is met first after three plies, and then after one.
	g := graph{Moves: [][]int{{1, 3}, {2}, {3}, {4}, {5}, nil}}
	testkit.Equal(t, "the quickest win", must(minimax.New(g, nil).Solve(ctx, 0)).Line, []int{3, 4, 5})
}

func TestARepetitionSpoilsNothing(t *testing.T) {
	// From 0, the only move of 1 repeats 0. But 0 is won, through 2, and so 1 is lost and 6 is won.
	g := graph{Moves: [][]int{{1, 2}, {0}, {3}, {4}, nil, nil, {1}}}
	table := solveAll(g)
	for depth := 1; depth <= 6; depth++ {
		e := minimax.New(g, nil)
		must(e.Think(ctx, 0, minimax.Limit{Depth: depth}))
		checkExact(t, g, table, 6, must(e.Think(ctx, 6, minimax.Limit{Depth: 5})), true)
		checkExact(t, g, table, 1, must(e.Solve(ctx, 1)), true)
	}
}

func TestARepetitionIsEstimatedAtZeroAndForgotten(t *testing.T) {
	// 0 and 1 are a cycle, and 2 leads into it at 1.
	g := scoredGraph{Moves: [][]move{{{To: 1}}, {{To: 0}}, {{To: 1}}}}
	e := minimax.NewScored(g, &options{Evaluate: func(int) int { return 50 }})
	for _, depth := range []int{2, 9} {
		got := must(e.Think(ctx, 0, minimax.Limit{Depth: depth}))
		testkit.Equal(t, "the cycle", got, answer{Line: []int{1, 0}, Depth: depth, Nodes: got.Nodes})
	}
	testkit.Equal(t, "a line that does not repeat yet", must(e.Think(ctx, 2, minimax.Limit{Depth: 2})).Score, 50)
	if got := must(e.Think(ctx, 0, minimax.Limit{})); got.Exact || got.Score != 0 {
		t.Errorf("with no limit: %+v", got)
	}
	testkit.WantError(t, testkit.ErrOf(e.Solve(ctx, 0)), cgt.ErrCycle)
}

func TestAnExtraTurnKeepsTheSign(t *testing.T) {
	g := scoredGraph{
		Moves: [][]move{{{To: 1, Gain: 1, Again: true}}, {{To: 2, Gain: 10}}, {{To: 3, Gain: 100, Again: true}}, nil},
		Ends:  map[int]int{3: 1000},
	}
	testkit.Equal(t, "Solve", must(minimax.NewScored(g, nil).Solve(ctx, 0)).Score, 1+10-100-1000)
	e := minimax.NewScored(g, &options{Evaluate: func(int) int { return 5 }})
	testkit.Equal(t, "after the extra turn", must(e.Think(ctx, 0, minimax.Limit{Depth: 1})).Score, 1+5)
	testkit.Equal(t, "after the turn passes", must(e.Think(ctx, 0, minimax.Limit{Depth: 2})).Score, 1+10-5)
}

func TestThereIsAMoveHoweverShortTheLimit(t *testing.T) {
	e := minimax.New(endlessTree, nil)
	for _, limit := range []minimax.Limit{{Time: 1}, {Time: -1}, {Nodes: 1}, {Nodes: -1}, {Depth: -1}} {
		got, err := e.Think(ctx, 0, limit)
		if err != nil || len(got.Line) == 0 || got.Line[0] < 1 || got.Line[0] > 3 || got.Exact {
			t.Errorf("%+v gives %+v, %v", limit, got, err)
		}
	}
	ended, cancel := context.WithCancel(ctx)
	cancel()
	got, err := e.Think(ended, 0, minimax.Limit{Time: 1})
	testkit.WantError(t, err, context.Canceled)
	testkit.Equal(t, "the line with an ended context", got.Line, []uint64{1})
}

// stopAt returns a context that is cancelled at a job's k-th poll.
func stopAt(k int) context.Context {
	stoppable, cancel := context.WithCancel(ctx)
	return job.Watch(stoppable, func() {
		if k--; k == 0 {
			cancel()
		}
	})
}

func TestAHalfSearchedDepthChangesNothing(t *testing.T) {
	g := layeredScoredGraph(3, 7, 6, 9, false)
	var finished []answer
	opts := &options{Evaluate: noise, Progress: func(a answer) { finished = append(finished, a) }}
	score := slowScores(g, noise)
	check := func(got answer) {
		if len(finished) > 0 && !got.Exact {
			want := finished[len(finished)-1]
			want.Nodes = got.Nodes
			testkit.Equal(t, "the answer", got, want)
			testkit.Equal(t, "its depth", got.Depth, len(finished))
			testkit.Equal(t, "its score", got.Score, score(0, got.Depth))
		}
		finished = nil
	}
	for k := 1; ; k++ {
		limited := must(minimax.NewScored(g, opts).Think(ctx, 0, minimax.Limit{Nodes: int64(k)}))
		if limited.Nodes > int64(k) {
			t.Fatalf("%d nodes within a limit of %d", limited.Nodes, k)
		}
		check(limited)

		e := minimax.NewScored(g, opts)
		got, err := e.Think(stopAt(k), 0, minimax.Limit{})
		check(got)
		checkScored(t, g, score, 0, must(e.Solve(ctx, 0)), true) // the table is still sound
		if err == nil {
			break
		}
		testkit.WantError(t, err, context.Canceled)
	}
}

func TestAWonGameEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGraph(t, true)
		table := solveAll(g)
		depth := rapid.IntRange(1, 14).Draw(t, "depth")
		player := minimax.New(g, &options{Evaluate: noise}).Player(minimax.Limit{Depth: depth})
		for from := range g.Moves {
			if r := table.Result(from); r.Outcome == cgt.Win && r.Plies <= depth {
				record := must(cgt.Play(ctx, g, from, player, table.Opponent(nil, math.MaxInt)))
				testkit.Equal(t, "the game", cgt.Result{Outcome: record.Outcome, Plies: len(record.Positions) - 1}, r)
			}
		}
	})
}

func TestAWinSeenPastTheDepthIsTaken(t *testing.T) {
	// The winner, at an odd position, may step back or go on. Only the table knows that both win.
	shuffle := cgt.NormalPlay(func(dst []int, n int) []int {
		switch {
		case n == 0:
			return dst
		case n%2 == 1 && n < 41:
			dst = append(dst, n+1)
		}
		return append(dst, n-1)
	})
	e := minimax.New(shuffle, nil)
	testkit.Equal(t, "the plies", must(e.Solve(ctx, 41)).Plies, 41)
	player := e.Player(minimax.Limit{Depth: 3})
	record := must(cgt.Play(ctx, shuffle, 41, player, cgt.RandomPlayer(shuffle, nil)))
	if record.Outcome != cgt.Win || !slices.IsSortedFunc(record.Positions, func(a, b int) int { return b - a }) {
		t.Errorf("the game went %v", record)
	}
}

// Both zeros are one position, whatever their hashes. That two
// positions with one hash stay apart is tested in internal/transposition.
func TestEqualPositionsWithDifferentBits(t *testing.T) {
	g := scoredFunc[float64](func(dst []minimax.Move[float64], x float64) []minimax.Move[float64] {
		if x == 0 {
			return append(dst, minimax.Move[float64]{To: -1, Gain: 3})
		} else if x > 0 {
			return append(dst, minimax.Move[float64]{To: 0}, minimax.Move[float64]{To: math.Copysign(0, -1), Gain: 1})
		}
		return dst
	})
	testkit.Equal(t, "the score", must(minimax.NewScored(g, nil).Solve(ctx, 1)).Score, -2)
}
