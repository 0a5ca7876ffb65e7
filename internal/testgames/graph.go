// Package testgames has the games that the tests of several packages share, and slow, obvious solvers for them.
package testgames

import (
	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
)

// Graph is a game written out in full: node i is over if ends has it.
type Graph struct {
	Moves [][]int
	Ends  map[int]cgt.Outcome
}

// Over implements cgt.Game.
func (g Graph) Over(n int) (cgt.Outcome, bool) {
	o, over := g.Ends[n]
	return o, over
}

// AppendMoves returns a slice of the game's own, which the library may not write to.
func (g Graph) AppendMoves(_ []int, n int) []int { return g.Moves[n] }

// Unmoves returns an AppendUnmoves with all that its law allows: repeats, ends and strays.
func (g Graph) Unmoves() func(dst []int, n int) []int {
	parents := make([][]int, len(g.Moves))
	for from, moves := range g.Moves {
		for _, to := range moves {
			parents[to] = append(parents[to], from, -7, from)
		}
	}
	return func(dst []int, n int) []int { return append(dst, parents[n]...) }
}

// RandomGraph makes n nodes with up to so many moves, of which one in backEvery may close a cycle.
func RandomGraph(seed uint64, n, degree, backEvery, reach int) Graph {
	rng, g := testkit.Seeded(seed), Graph{Moves: make([][]int, n), Ends: map[int]cgt.Outcome{}}
	kinds := []cgt.Outcome{cgt.Loss, cgt.Win, cgt.Draw, cgt.Unknown}[:1+rng.IntN(4)]
	for i := range n {
		if rng.IntN(12) == 0 {
			g.Ends[i] = kinds[rng.IntN(len(kinds))]
		}
		for range min(1+rng.IntN(degree), rng.IntN(20*degree)) {
			if back := backEvery > 0 && rng.IntN(backEvery) == 0; back {
				g.Moves[i] = append(g.Moves[i], min(i+rng.IntN(reach), n-1))
			} else if i > 0 {
				g.Moves[i] = append(g.Moves[i], max(i-1-rng.IntN(reach), 0))
			}
		}
	}
	return g
}

// DrawGraph draws up to 40 nodes. Its moves lead to lower nodes, except for some that may close cycles.
func DrawGraph(t *rapid.T) Graph {
	return drawGraph(t, rapid.IntRange(0, 3).Draw(t, "upward moves in 8"), []cgt.Outcome{cgt.Loss, cgt.Win, cgt.Draw, cgt.Unknown})
}

// DrawImpartial draws a graph with no cycle, in which every end is a loss.
func DrawImpartial(t *rapid.T) Graph { return drawGraph(t, 0, []cgt.Outcome{cgt.Loss}) }

func drawGraph(t *rapid.T, upward int, ends []cgt.Outcome) Graph {
	type node struct {
		Steps []int // down, less one; up if negative
		End   int   // an index of ends, or else not an end
	}
	step := rapid.Custom(func(t *rapid.T) int {
		size := rapid.IntRange(0, 12).Draw(t, "size")
		if rapid.IntRange(0, 7).Draw(t, "direction") >= 8-upward {
			return ^size
		}
		return size
	})
	nodes := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) node {
		return node{rapid.SliceOfN(step, 0, 6).Draw(t, "steps"), 30 - rapid.IntRange(0, 30).Draw(t, "end")}
	}), rapid.IntRange(1, 30).Draw(t, "least"), 40).Draw(t, "nodes")
	g := Graph{Moves: make([][]int, len(nodes)), Ends: map[int]cgt.Outcome{}}
	for i, n := range nodes {
		if n.End < len(ends) {
			g.Ends[i] = ends[n.End]
		}
		for _, step := range n.Steps {
			if step < 0 || i > 0 {
				g.Moves[i] = append(g.Moves[i], min(max(i-1-step, 0), len(nodes)-1))
			}
		}
	}
	return g
}
