package dfs_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// relisted lists each move of a graph many times over, in a new order at each call,
// so that a small budget makes a search drop its lists.
type relisted struct {
	testgames.Graph
	copies int
	rng    *rand.Rand
	calls  int
}

func (g *relisted) Expand(node uint32) (best score.Score, moves []uint32) {
	g.calls++
	if outcome, over := g.Over(int(node)); over {
		return score.OfEnd(outcome).EndMove(), nil
	}
	for _, move := range slices.Repeat(g.Moves[node], g.copies) {
		moves = append(moves, uint32(move))
	}
	g.rng.Shuffle(len(moves), func(a, b int) { moves[a], moves[b] = moves[b], moves[a] })
	return score.LostEnd, moves
}

func (g *relisted) Parts(node uint32) []uint32 {
	_, parts := g.Expand(node)
	for i := range parts {
		parts[i] |= dfs.LastPart
	}
	return parts
}

func (*relisted) FailCycle(uint32) { job.Fail(job.ErrCycle) }

func (*relisted) Solved(uint32) {}

func smallJob() *job.Job { return &job.Job{Config: job.Config{Budget: job.NewBudget(192<<10, "")}} }

func checkSearch(t testkit.Reporter, g *relisted, lazy bool) {
	t.Helper()
	j, want := smallJob(), testgames.SlowScores(g.Graph)
	s := &dfs.Search{Lazy: lazy, MaxBackMoves: math.MaxInt}
	s.Scores.Grow(j, len(want))
	for node := len(want) - 1; node >= 0; node-- {
		got := *s.Scores.At(node)
		if !got.Solved() {
			got = s.Solve(j, g, uint32(node))
		}
		if lazy && (score.OutcomeOf[uint8](got) != score.OutcomeOf[uint8](want[node]) || got.Plies() < want[node].Plies()) || !lazy && got != want[node] {
			t.Fatalf("node %d has the rank %d, want %d", node, got.Rank(), want[node].Rank())
		}
	}
}

func TestSearchAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		copies := rapid.SampledFrom([]int{1, 200}).Draw(t, "copies")
		checkSearch(t, &relisted{Graph: testgames.DrawGraph(t), copies: copies, rng: testkit.Seeded(1)}, rapid.Bool().Draw(t, "lazy"))
	})
}

// The moves of these would take more than the whole budget, on the stack or in a component.
func TestDroppedListsAgainstDefinition(t *testing.T) {
	for seed := range uint64(testkit.Size(40, 4)) {
		g := &relisted{Graph: testgames.RandomGraph(seed, 300, 5, int(seed%4), 6), copies: 180, rng: testkit.Seeded(seed)}
		checkSearch(t, g, seed >= uint64(testkit.Size(20, 2)))
	}
}

func TestGrundyAgainstDefinition(t *testing.T) {
	for seed := range uint64(testkit.Size(20, 2)) {
		g := &relisted{Graph: testgames.RandomGraph(seed, 500, 8, 0, 4), copies: 180, rng: testkit.Seeded(seed)}
		j, want := smallJob(), testgames.SlowGrundy(g.Graph)
		var s dfs.Grundy
		s.Values.Grow(j, len(want))
		for node := len(want) - 1; node >= 0; node-- {
			testkit.Equal(t, fmt.Sprint("node ", node), s.Value(j, g, uint32(node)), want[node])
		}
		if g.calls > 2*len(want) {
			t.Errorf("%d listings for %d nodes", g.calls, len(want))
		}
	}
}
