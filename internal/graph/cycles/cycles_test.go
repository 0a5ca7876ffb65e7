package cycles_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// A problem is a graph with its scores. Some nodes lie outside it, and some are given.
type problem struct {
	testgames.Graph
	want           []score.Score
	outside, given func(node int) bool
	listed         atomic.Int64
}

func never(int) bool { return false }

func (p *problem) list(_ int, nodes []uint32) (b cycles.Batch) {
	for _, node := range nodes[:min(len(nodes), 50)] {
		best := score.LostEnd
		if outcome, over := p.Over(int(node)); over {
			best = score.OfEnd(outcome).EndMove()
		}
		for _, move := range p.LiveMoves(int(node)) {
			if p.outside(int(node)) {
				break
			}
			if p.outside(move) {
				best = min(best, p.want[move])
			} else {
				b.Moves = append(b.Moves, uint32(move))
			}
		}
		if p.outside(int(node)) {
			best = score.Unsolved
		}
		b.Ends, b.Best = append(b.Ends, len(b.Moves)), append(b.Best, best)
	}
	p.listed.Add(int64(len(b.Ends)))
	return b
}

// solve checks the scores and the memory given back, unless the limit is too low.
func (p *problem) solve(t testkit.Reporter, workers int, limit int64) (fits bool) {
	t.Helper()
	p.listed.Store(0)
	budget := job.NewBudget(limit, "")
	var scores *cells.Array
	err := job.Run(context.Background(), job.Config{Workers: workers, Budget: budget}, func(j *job.Job) {
		scores = cells.New(budget, len(p.want))
		for node, known := range p.want {
			if p.given(node) && !p.outside(node) {
				scores.Set(budget, node, known)
			}
		}
		cycles.Solve(j, scores, p.list)
	})
	if errors.Is(err, job.ErrLimit) {
		return false
	}
	testkit.Must(0, err)
	for node, want := range p.want {
		if p.outside(node) {
			want = score.Unsolved
		}
		if got := scores.Get(node); got != want {
			t.Fatalf("in %d bytes on %d workers, node %d has the rank %d, want %d", limit, workers, node, got.Rank(), want.Rank())
		}
	}
	scores.Release(budget)
	testkit.Equal(t, "the free bytes", budget.Free(), limit)
	return true
}

func TestAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		some := func(label string) func(int) bool {
			nodes := rapid.SliceOfN(rapid.IntRange(0, len(g.Moves)-1), 0, 8).Draw(t, label)
			return func(node int) bool { return slices.Contains(nodes, node) }
		}
		p := &problem{Graph: g, want: testgames.SlowScores(g), outside: some("outside"), given: some("given")}
		for _, limit := range []int64{16 << 10, 1 << 30} { // with no cache, and with the analysis
			testkit.Equal(t, "it fits", p.solve(t, 1, limit), true)
		}
	})
}

func TestEveryLimitAgainstDefinition(t *testing.T) {
	const n = 12_000
	for seed := range uint64(testkit.Size(12, 3)) {
		g := testgames.RandomGraph(seed, n, 3+3*int(seed%2), 2+int(seed%3), []int{20, 300, n}[seed/2%3])
		p := &problem{Graph: g, want: testgames.SlowScores(g), given: never, outside: func(node int) bool { return seed%4 == 3 && node%7 == 0 }}
		workers, limit := 1+int(seed%3), int64(2<<20)
		for p.solve(t, workers, limit) {
			limit = limit * 3 / 4
		}
		if least := int64(2*n + workers*(128<<10)); limit > least {
			t.Errorf("seed %d does not fit in %d bytes, though %d should do", seed, limit, least)
		}
	}
}

func TestWorkersAnalyseALargeGraph(t *testing.T) {
	g := testgames.Chase{SideBits: 3}
	results, n := testgames.AnalyseByLoop(g)
	p := &problem{Graph: testgames.Graph{Moves: make([][]int, n), Ends: map[int]cgt.Outcome{}}, outside: never, given: never}
	for node, r := range results {
		p.Moves[node] = g.AppendMoves(nil, node)
		if outcome, over := g.Over(node); over {
			p.Ends[node] = outcome
		}
		p.want = append(p.want, testgames.ScoreOf(cgt.Result{Outcome: r.Outcome, Plies: int(r.Plies)}))
	}
	testkit.Equal(t, "it fits", p.solve(t, 3, 1<<30), true)
	testkit.Equal(t, "the nodes listed", p.listed.Load(), int64(n))
}

// A pass for each ply would list some hundred million nodes.
func TestALongLineTakesFewPassesWithNoCache(t *testing.T) {
	const n = 20_000
	for _, place := range []func(int) int{func(i int) int { return i }, func(i int) int { return n - 1 - i }} {
		p := &problem{Graph: testgames.Graph{Moves: make([][]int, n)}, want: make([]score.Score, n), outside: never, given: never}
		for i := range n {
			p.want[place(i)] = score.Loss(i)
			if i%2 == 1 {
				p.want[place(i)], p.Moves[place(i)] = score.Win(i), []int{place(min(i+1, n-1))}
			}
			if i > 0 {
				p.Moves[place(i)] = append(p.Moves[place(i)], place(i-1))
			}
		}
		if !p.solve(t, 2, 320<<10) || p.listed.Load() > 8*n {
			t.Errorf("it does not fit, or lists %d nodes", p.listed.Load())
		}
	}
}
