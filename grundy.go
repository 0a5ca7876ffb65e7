package cgt

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/exp/constraints"

	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/job"
)

// Grundy returns the Grundy value of s in an impartial game: the size of the Nim
// heap that plays like it, which is 0 exactly for a Loss. It visits all that s
// reaches, or with [Options.AppendParts] all that its parts reach.
//
// It fails with [ErrCycle] if it meets a cycle, and with [ErrNotNormalPlay] if it
// meets an end that is not a Loss.
func (v *Solver[S]) Grundy(ctx context.Context, s S) (int, error) {
	var value int
	err := v.ask(ctx, func(j *job.Job) { value = v.sums.grundy(j, s) })
	return value, err
}

// Mex returns the least number from 0 up that is not among the values. It ignores negative ones.
func Mex[T constraints.Integer](values ...T) int {
	seen := make([]bool, len(values)+1)
	for _, v := range values {
		if v >= 0 && uint64(v) < uint64(len(seen)) {
			seen[v] = true
		}
	}
	return slices.Index(seen, false)
}

// sums is the search behind Solver.Grundy. With appendParts it stores only parts.
type sums[S comparable] struct {
	explored[S]
	appendParts func(dst []S, s S) []S
	search      dfs.Grundy
	split       batch[S]
	parts       []uint32
}

func (g *sums[S]) grundy(j *job.Job, s S) (value int) {
	g.resume(j, &g.search.Values)
	for _, part := range slices.Clone(g.partsOf([]S{g.rules.key(s)})) {
		if part != dfs.EndOfMove {
			value ^= g.search.Value(j, g, part)
		}
	}
	return value
}

// Parts implements dfs.SumGraph.
func (g *sums[S]) Parts(node uint32) []uint32 {
	position := g.positions.Keys(node)
	if g.batch.expand(g.job, g.rules, position); len(g.batch.moves) == 0 {
		mustBeLost(position[0], resultOf(g.batch.best[0].Parent()).Outcome)
	}
	return g.partsOf(g.batch.moves)
}

// Cycle implements dfs.SumGraph.
func (g *sums[S]) Cycle(node uint32) error {
	return errorAt(g.positions.Keys(node)[0], ErrCycle, "play can return to it, so it has no Grundy value")
}

// partsOf numbers the parts of each key, with dfs.EndOfMove after each.
func (g *sums[S]) partsOf(keys []S) []uint32 {
	g.parts = g.parts[:0]
	if g.appendParts == nil {
		for _, number := range g.add(keys) {
			g.parts = append(g.parts, number, dfs.EndOfMove)
		}
		return g.parts
	}
	for ; len(keys) > 0; keys = keys[len(g.split.ends):] {
		g.split.gather(g.job, g.rules, g.appendLiveParts, keys[:min(len(keys), batchMoves)])
		numbers, start := g.add(g.split.moves), 0
		for _, end := range g.split.ends {
			g.parts, start = append(append(g.parts, numbers[start:end]...), dfs.EndOfMove), end
		}
	}
	return g.parts
}

// appendLiveParts is appendParts, with no parts where the game is over.
func (g *sums[S]) appendLiveParts(dst []S, s S) []S {
	if o, over := g.rules.over(s); over {
		mustBeLost(s, o)
		return dst
	}
	parts := g.appendParts(dst, s)
	if len(parts) == 0 {
		mustBeLost(s, g.rules.stuck)
	}
	return parts
}

func mustBeLost[S comparable](end S, o Outcome) {
	if o != Loss {
		job.Fail(errorAt(end, ErrNotNormalPlay, fmt.Sprintf("Grundy values need every end to be a loss, and this one's outcome is %v", o)))
	}
}

func (g *sums[S]) tidy(b *job.Budget, full bool) {
	g.split.release(b)
	if cap(g.parts) > 4*batchMoves {
		g.parts = nil
	}
	g.rest(b, full)
}
