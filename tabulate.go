package cgt

import (
	"context"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
)

// Tabulate returns a table of every position that ix numbers.
// It is [Solver.Tabulate] with the default options.
func Tabulate[S comparable](ctx context.Context, g Game[S], ix Indexer[S]) (*Table[S], error) {
	return NewSolver(g, nil).Tabulate(ctx, ix)
}

// Tabulate returns a table of every position that ix numbers. The table takes a
// byte for each number while there are at most 255 distinct results, and two or four
// where it needs more.
//
// Any numbering works. If all moves run one way in it, one sweep solves the game.
// Otherwise retrograde analysis does, which needs under two more bytes a number with
// [Options.AppendUnmoves], and eight to ten bytes a move without.
//
// A move may leave the numbered positions only for an end; otherwise the error is
// [ErrInvalidGame]. [ErrLimit] comes at once if a byte a number would not fit.
func (v *Solver[S]) Tabulate(ctx context.Context, ix Indexer[S]) (*Table[S], error) {
	return v.tableOf(ctx, func(j *job.Job) holdings[S] {
		t := newTabulated(j, ix)
		j.SetTotal(t.numbering.len)
		readers := newReaders(j, v.rules, t.numbering)
		if !t.sweep(j, readers, 1) && !t.sweep(j, readers, -1) {
			t.analyse(j, readers, v.options.AppendUnmoves)
		}
		return t
	})
}

// tabulated is what a table from Tabulate or Load holds.
type tabulated[S comparable] struct {
	numbering *numbering[S]
	cells     *cells.Array
	held      int
}

func newTabulated[S comparable](j *job.Job, ix Indexer[S]) *tabulated[S] {
	n := newNumbering(ix)
	return &tabulated[S]{numbering: n, cells: cells.New(j.Budget, n.len)}
}

// clear forgets every score.
func (t *tabulated[S]) clear(j *job.Job) {
	t.cells.Release(j.Budget)
	t.cells, t.held = cells.New(j.Budget, t.numbering.len), 0
}

func (t *tabulated[S]) Len() int { return t.held }

func (t *tabulated[S]) Score(key S) score.Score {
	if i := t.numbering.index(key); i != unnumbered {
		return t.cells.Get(i)
	}
	return score.Unsolved
}

func (t *tabulated[S]) All(yield func(S, score.Score) bool) {
	for i := range t.numbering.len {
		if known := t.cells.Get(i); known.Solved() {
			if s, _ := t.numbering.indexer.At(i); !yield(s, known) {
				return
			}
		}
	}
}
