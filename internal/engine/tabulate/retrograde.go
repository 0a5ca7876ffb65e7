package tabulate

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/graph/distinct"
	"github.com/cgt/cgt/internal/graph/retro"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/bitset"
)

// analyse fills the table of a game whose moves run both ways: by retrograde
// analysis if there are unmoves, and otherwise as package cycles sees fit.
func (t *tabulation[S, O]) analyse() {
	j, n := t.job, t.numbering.Len
	g := &cyclic[S, O]{tabulation: t, filters: make([]*distinct.Filter, len(t.readers))}
	if t.unmoves == nil && n > cycles.MaxNodes {
		job.Exceed("moves that run both ways among more than %d numbers need Options.AppendUnmoves", cycles.MaxNodes)
	}
	if !t.numbering.UsesAll() || t.rules.Representative != nil { // some numbers may hold no key
		g.memory.Take(j.Budget, 8*int64(bitset.Words(n)))
		g.targeted = bitset.New(n)
	}
	if t.unmoves == nil {
		for _, r := range t.readers {
			r.seek(0, 0, 1)
		}
		cycles.Solve(j, t.cells, g.list)
	} else {
		g.analysis.Reset(j, n, len(t.readers))
		j.Each(n, 4*retro.BlockSize, g.seed)
		g.analysis.Run(g.predecessors, g)
	}
	t.held = g.countKeys()
}

// cyclic is a numbered game as a graph with cycles.
type cyclic[S comparable, O ~uint8] struct {
	*tabulation[S, O]
	analysis retro.Analysis
	filters  []*distinct.Filter // with unmoves each distinct move counts once, and they find it again

	targeted bitset.Set // if not nil, the numbers that moves lead to
	memory   job.Account
	steps    atomic.Int64
}

// list is a cycles.Lister. What is left of the reader's window is for the nodes that it is asked about next.
func (g *cyclic[S, O]) list(worker int, nodes []uint32) cycles.Batch {
	r := g.readers[worker]
	if r.from == r.to {
		r.slideTo(nodes)
	}
	r.numbers = nil
	if r.from < r.to {
		r.read()
		g.noteTargets(r.targets)
		if r.leaves {
			r.foldOutside()
		}
		g.report(len(r.numbers))
	}
	end := r.next
	if r.from < r.to {
		end = r.window[r.from]
	}
	moves := r.nodeBuffer.Sized(g.job.Budget, len(r.targets))[:0]
	ends, best, k, start := r.listed.Ends[:0], r.listed.Best[:0], 0, 0
	for _, node := range nodes {
		if int(node) >= end {
			break
		}
		outside := score.Unsolved
		if k < len(r.numbers) && r.numbers[k] == int(node) {
			for _, target := range r.targets[start:r.batch.Ends[k]] {
				if target != numbering.None {
					moves = append(moves, uint32(target))
				}
			}
			outside, start = r.batch.Best[k], r.batch.Ends[k]
			k++
		}
		ends, best = append(ends, len(moves)), append(best, outside)
	}
	r.listed = cycles.Batch{Moves: moves, Ends: ends, Best: best}
	return r.listed
}

// seed enters the positions from lo up to hi.
func (g *cyclic[S, O]) seed(worker, lo, hi int) {
	r := g.readers[worker]
	b := &r.batch
	for r.seek(lo, hi-lo, 1); r.read(); {
		g.noteTargets(r.targets)
		if r.leaves {
			r.foldOutside()
		}
		gaps, start := g.filter(worker).Strike(r.targets, b.Ends) || r.leaves, 0
		for k, end := range b.Ends {
			targets := r.targets[start:end]
			if gaps {
				targets = numbered(targets)
			}
			g.analysis.Seed(worker, r.numbers[k], b.Best[k], len(targets))
			start = end
		}
		g.report(len(b.Ends))
	}
}

// foldOutside folds the moves that leave the numbering into the best of each position of the batch.
func (r *reader[S, O]) foldOutside() {
	b, k := &r.batch, 0
	for i, target := range r.targets {
		for i >= b.Ends[k] {
			k++
		}
		if target == numbering.None {
			b.Best[k] = min(b.Best[k], r.outsideEnd(b.Positions[k], b.Moves[i]))
		}
	}
}

// numbered removes the targets that have no number or are struck, in place.
func numbered(targets []int) []int {
	return slices.DeleteFunc(targets, func(target int) bool { return target < 0 })
}

func (g *cyclic[S, O]) filter(worker int) *distinct.Filter {
	if g.filters[worker] == nil {
		g.filters[worker] = new(distinct.Filter)
	}
	return g.filters[worker]
}

// report counts progress. Listing the moves of a position and scoring it count half each.
func (g *cyclic[S, O]) report(steps int) {
	if g.job.Progress != nil {
		g.job.RaiseDone(int(min(g.steps.Add(int64(steps))/2, int64(g.numbering.Len))))
	}
}

// predecessors is a retro.Predecessors by the unmoves. It keeps them in the reader's memory.
func (g *cyclic[S, O]) predecessors(worker int, _, nodes []int, exact bool) ([]int, int) {
	r := g.readers[worker]
	numbers := r.resize(len(nodes))
	copy(numbers, nodes)
	g.numbering.AtAll(g.job, r.positions, numbers)
	r.batch.Gather(g.unmoves, r.positions)
	r.number(r.batch.Moves)
	// A repeat would close one move twice. That matters only where moves are counted down.
	if exact && g.filter(worker).Strike(r.targets, r.batch.Ends) || r.leaves {
		return numbered(r.targets), len(r.batch.Ends)
	}
	return r.targets, len(r.batch.Ends)
}

// Prepare implements retro.Recorder.
func (g *cyclic[S, O]) Prepare(node int, s score.Score) { g.cells.Prepare(g.job.Budget, node, s) }

// Record implements retro.Recorder.
func (g *cyclic[S, O]) Record(nodes []int, s score.Score) {
	g.cells.SetAll(nodes, s)
	g.report(len(nodes))
}

func (g *cyclic[S, O]) noteTargets(targets []int) {
	if g.targeted == nil {
		return
	}
	for _, target := range targets {
		if target != numbering.None {
			g.targeted.AddShared(target)
		}
	}
}

// countKeys returns how many numbers hold a key. It ends the job if a move leads to
// another, since such a move would never close, and its origin would pass for a draw.
func (g *cyclic[S, O]) countKeys() int {
	if g.targeted == nil {
		return g.numbering.Len
	}
	keys := 0
	for number := range g.numbering.Len {
		g.job.Poll()
		if g.cells.Get(number).Solved() {
			keys++
		} else if g.targeted.Has(number) {
			g.failTarget(number)
		}
	}
	return keys
}

func (g *cyclic[S, O]) failTarget(number int) {
	r := g.readers[0]
	for r.seekAll(1); r.read(); {
		if i := slices.Index(r.targets, number); i >= 0 {
			g.numbering.FailUnused(r.batch.Moves[i], number)
		}
	}
	job.Fail(fmt.Errorf("%w: the rules did not list the same moves twice", job.ErrInvalidGame))
}
