package retro_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/graph/retro"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

type recorder []score.Score

func (recorder) Prepare(int, score.Score) {}

func (r recorder) Record(nodes []int, s score.Score) {
	for _, node := range nodes {
		r[node] = s
	}
}

// analyse solves a graph of which some nodes have their scores already, and count as lying outside it.
func analyse(j *job.Job, a *retro.Analysis, g testgames.Graph, scores recorder) {
	a.Reset(j, len(g.Moves), j.WorkerCount())
	origins := make([][]int, len(g.Moves))
	for node := range g.Moves {
		if scores[node].Solved() {
			continue
		}
		best, open := score.LostEnd, 0
		if outcome, over := g.Over(node); over {
			best = score.OfEnd(outcome).EndMove()
		}
		for _, move := range g.LiveMoves(node) {
			if scores[move].Solved() {
				best = min(best, scores[move])
			} else {
				origins[move] = append(origins[move], node)
				open++
			}
		}
		a.Seed(0, node, best, open)
	}
	a.Run(func(_ int, buffer, nodes []int, _ bool) ([]int, int) {
		return append(buffer[:0], origins[nodes[0]]...), 1
	}, scores)
}

func TestAgainstDefinition(t *testing.T) {
	var a retro.Analysis
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		want, got := testgames.SlowScores(g), make(recorder, len(g.Moves))
		for _, given := range rapid.SliceOfN(rapid.IntRange(0, len(got)-1), 0, 8).Draw(t, "given") {
			got[given] = want[given]
		}
		analyse(new(job.Job), &a, g, got)
		testkit.Equal(t, "the scores", got, want)
	})
}

func TestWorkersAgainstDefinition(t *testing.T) {
	g := testgames.RandomGraph(1, 150_000, 3, 2, 150_000)
	got := make(recorder, len(g.Moves))
	testkit.Must(0, job.Run(t.Context(), job.Config{Workers: 3}, func(j *job.Job) { analyse(j, new(retro.Analysis), g, got) }))
	if !slices.Equal(got, testgames.SlowScores(g)) {
		t.Error("the scores differ")
	}
}

func TestIsCharged(t *testing.T) {
	const n = 500_000
	testkit.Charged(t, func(j *job.Job) *retro.Analysis {
		a := new(retro.Analysis)
		a.Reset(j, n, 1)
		for node := range n {
			a.Seed(0, node, score.LostEnd, node%300)
		}
		return a
	})
}
