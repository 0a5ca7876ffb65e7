package cgt

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/graph/distinct"
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/retro"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// analyse fills the table by retrograde analysis, through the unmoves or else through stored moves.
func (t *tabulated[S]) analyse(j *job.Job, readers []*reader[S], appendUnmoves func(dst []S, s S) []S) {
	n := t.numbering.len
	g := &backward[S]{tabulated: t, job: j, readers: readers, appendUnmoves: appendUnmoves}
	g.filters = make([]*distinct.Filter, len(readers))
	if appendUnmoves == nil {
		if int64(n) > math.MaxUint32 {
			job.Exceed("the moves of more than %d positions cannot be stored; set Options.AppendUnmoves", math.MaxUint32)
		}
		g.lists.Reserve(n)
	}
	if !t.numbering.isRange || readers[0].rules.representative != nil { // some numbers may hold no key
		g.targeted.Grow(j, n/64+1)
	}
	g.analysis.Reset(j, n, len(readers))
	j.Each(n, 4*retro.BlockSize, g.seed)
	if appendUnmoves == nil {
		g.reversed.Build(j, n, g.lists.All)
		g.lists.Release(j.Budget)
	}
	g.analysis.Run(g)
	t.held = int(g.seeded.Load())
	g.checkTargets()
}

// backward is a numbered game as the graph of a retrograde analysis.
type backward[S comparable] struct {
	*tabulated[S]
	job      *job.Job
	readers  []*reader[S]
	analysis retro.Analysis

	// Either each distinct move counts once, and the unmoves find it again,
	appendUnmoves func(dst []S, s S) []S
	filters       []*distinct.Filter
	// or the moves are stored.
	lists    movelist.Lists
	reversed movelist.Reversed

	targeted      paged.Array[atomic.Uint64] // if not empty, a bit for each number that a move leads to
	seeded, steps atomic.Int64
}

// seed enters the positions from lo up to hi.
func (g *backward[S]) seed(worker, lo, hi int) {
	r, seeded := g.readers[worker], 0
	var stored []uint32
	for r.seek(lo, hi-lo, 1); r.read(); seeded += len(r.ends) {
		g.noteTargets(r.targets)
		gaps := r.leaves
		if gaps {
			foldOutside(r)
		}
		if g.appendUnmoves != nil && g.filter(worker).Strike(r.targets, r.ends) {
			gaps = true
		}
		start := 0
		for k, end := range r.ends {
			targets := r.targets[start:end]
			if gaps {
				targets = numbered(targets)
			}
			if g.appendUnmoves == nil {
				stored = stored[:0]
				for _, target := range targets {
					stored = append(stored, uint32(target))
				}
				g.lists.Set(g.job, r.numbers[k], stored)
			}
			g.analysis.Seed(worker, r.numbers[k], r.best[k], len(targets))
			start = end
		}
		g.advance(len(r.ends))
	}
	g.seeded.Add(int64(seeded))
}

// foldOutside folds the moves that leave the numbering into the best of each position of a batch.
func foldOutside[S comparable](r *reader[S]) {
	k := 0
	for i, target := range r.targets {
		for i >= r.ends[k] {
			k++
		}
		if target == unnumbered {
			r.job.Poll()
			r.best[k] = min(r.best[k], endScores[r.rules.outsideEnd(r.positions[k], r.moves[i])])
		}
	}
}

// numbered removes the targets that are unnumbered or struck, in place.
func numbered(targets []int) []int {
	return slices.DeleteFunc(targets, func(target int) bool { return target < 0 })
}

func (g *backward[S]) filter(worker int) *distinct.Filter {
	if g.filters[worker] == nil {
		g.filters[worker] = new(distinct.Filter)
	}
	return g.filters[worker]
}

// advance reports progress. Seeding a position and scoring it count half each.
func (g *backward[S]) advance(steps int) {
	if g.job.Progress != nil {
		g.job.RaiseDone(int(g.steps.Add(int64(steps)) / 2))
	}
}

// Parents implements retro.Graph.
func (g *backward[S]) Parents(worker int, room, nodes []int, exact bool) ([]int, int) {
	if g.appendUnmoves == nil {
		return g.reversed.Parents(room, nodes)
	}
	r := g.readers[worker]
	numbers := r.window[:copy(r.window[:], nodes)]
	r.keys = resized(r.keys, len(numbers))
	g.numbering.atAll(r.keys, numbers)
	r.gather(g.job, r.rules, g.appendUnmoves, r.keys)
	parents := resized(room, len(r.moves))
	if leaves := g.numbering.indexAll(g.job, parents, r.moves); exact && g.filter(worker).Strike(parents, r.ends) || leaves {
		parents = numbered(parents)
	}
	return parents, len(r.ends)
}

// Prepare implements retro.Graph.
func (g *backward[S]) Prepare(node int, s score.Score) { g.cells.Prepare(g.job.Budget, node, s) }

// Record implements retro.Graph.
func (g *backward[S]) Record(nodes []int, s score.Score) {
	g.cells.SetAll(nodes, s)
	g.advance(len(nodes))
}

func (g *backward[S]) noteTargets(targets []int) {
	if g.targeted.Len() == 0 {
		return
	}
	for _, target := range targets {
		if target == unnumbered {
			continue
		}
		if word, bit := g.targeted.At(target/64), uint64(1)<<(target%64); word.Load()&bit == 0 {
			word.Or(bit)
		}
	}
}

// checkTargets ends the job if a move leads to a number that holds no key. Such
// a move would never close, and its origin would pass for a draw.
func (g *backward[S]) checkTargets() {
	for word := 0; word < g.targeted.Len() && g.held < g.numbering.len; word++ {
		g.job.Poll()
		for left := g.targeted.At(word).Load(); left != 0; left &= left - 1 {
			if number := 64*word + bits.TrailingZeros64(left); !g.cells.Get(number).Solved() {
				g.failTarget(number)
			}
		}
	}
}

func (g *backward[S]) failTarget(number int) {
	r := g.readers[0]
	for r.seek(0, g.numbering.len, 1); r.read(); {
		if i := slices.Index(r.targets, number); i >= 0 {
			job.Fail(errorAt(r.moves[i], ErrInvalidGame, fmt.Sprintf("Index gives it the number %d, for which At has no representative", number)))
		}
	}
	job.Fail(fmt.Errorf("%w: the rules did not list the same moves twice", ErrInvalidGame))
}
