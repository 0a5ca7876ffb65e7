package tabulate

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/graph/distinct"
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/retro"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/bitset"
)

// analyse fills the table by retrograde analysis, through the unmoves or else through stored moves.
func (t *tabulation[S, O]) analyse() {
	j, n := t.job, t.numbering.Len
	g := &backward[S, O]{tabulation: t, filters: make([]*distinct.Filter, len(t.readers))}
	if t.unmoves == nil {
		if int64(n) > math.MaxUint32 {
			job.Exceed("the moves of more than %d positions cannot be stored; set Options.AppendUnmoves", math.MaxUint32)
		}
		g.lists.Reserve(n)
	}
	if !t.numbering.UsesAll() || t.rules.Representative != nil { // some numbers may hold no key
		g.memory.Take(j.Budget, 8*int64(bitset.Words(n)))
		g.targeted = bitset.New(n)
	}
	g.analysis.Reset(j, n, len(t.readers))
	j.Each(n, 4*retro.BlockSize, g.seed)
	if t.unmoves == nil {
		g.analysis.RunListed(g.lists.All, g.lists.Release, g)
	} else {
		g.analysis.Run(g.parents, g)
	}
	t.held = int(g.seeded.Load())
	g.checkTargets()
}

// backward is a numbered game as the graph of a retrograde analysis.
type backward[S comparable, O ~uint8] struct {
	*tabulation[S, O]
	analysis retro.Analysis

	// With unmoves each distinct move counts once, and they find it again. Otherwise the moves are stored.
	filters []*distinct.Filter
	lists   movelist.Lists

	targeted      bitset.Set // if not nil, the numbers that moves lead to
	memory        job.Account
	seeded, steps atomic.Int64
}

// seed enters the positions from lo up to hi.
func (g *backward[S, O]) seed(worker, lo, hi int) {
	r, seeded := g.readers[worker], 0
	b := &r.batch
	var stored []uint32
	for r.seek(lo, hi-lo, 1); r.read(); seeded += len(b.Ends) {
		g.noteTargets(r.targets)
		gaps := r.leaves
		if gaps {
			r.foldOutside()
		}
		if g.unmoves != nil && g.filter(worker).Strike(r.targets, b.Ends) {
			gaps = true
		}
		start := 0
		for k, end := range b.Ends {
			targets := r.targets[start:end]
			if gaps {
				targets = numbered(targets)
			}
			if g.unmoves == nil {
				stored = stored[:0]
				for _, target := range targets {
					stored = append(stored, uint32(target))
				}
				g.lists.Set(g.job, r.numbers[k], stored)
			}
			g.analysis.Seed(worker, r.numbers[k], b.Best[k], len(targets))
			start = end
		}
		g.report(len(b.Ends))
	}
	g.seeded.Add(int64(seeded))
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

func (g *backward[S, O]) filter(worker int) *distinct.Filter {
	if g.filters[worker] == nil {
		g.filters[worker] = new(distinct.Filter)
	}
	return g.filters[worker]
}

// report counts progress. Seeding a position and scoring it count half each.
func (g *backward[S, O]) report(steps int) {
	if g.job.Progress != nil {
		g.job.RaiseDone(int(g.steps.Add(int64(steps)) / 2))
	}
}

// parents is a retro.Parents by the unmoves. It keeps them in the reader's memory, not in the room.
func (g *backward[S, O]) parents(worker int, _, nodes []int, exact bool) ([]int, int) {
	r := g.readers[worker]
	numbers := r.room(len(nodes))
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
func (g *backward[S, O]) Prepare(node int, s score.Score) { g.cells.Prepare(g.job.Budget, node, s) }

// Record implements retro.Recorder.
func (g *backward[S, O]) Record(nodes []int, s score.Score) {
	g.cells.SetAll(nodes, s)
	g.report(len(nodes))
}

func (g *backward[S, O]) noteTargets(targets []int) {
	if g.targeted == nil {
		return
	}
	for _, target := range targets {
		if target != numbering.None {
			g.targeted.AddShared(target)
		}
	}
}

// checkTargets ends the job if a move leads to a number that holds no key. Such
// a move would never close, and its origin would pass for a draw.
func (g *backward[S, O]) checkTargets() {
	n := g.numbering.Len
	if g.targeted == nil || g.held == n {
		return
	}
	for number := g.targeted.Next(0, n); number < n; number = g.targeted.Next(number+1, n) {
		g.job.Poll()
		if !g.cells.Get(number).Solved() {
			g.failTarget(number)
		}
	}
}

func (g *backward[S, O]) failTarget(number int) {
	r := g.readers[0]
	for r.seekAll(1); r.read(); {
		if i := slices.Index(r.targets, number); i >= 0 {
			g.numbering.FailUnused(r.batch.Moves[i], number)
		}
	}
	job.Fail(fmt.Errorf("%w: the rules did not list the same moves twice", job.ErrInvalidGame))
}
