package table

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/bitset"
	"github.com/cgt/cgt/internal/tablefile"
)

// Save writes a table by the numbers of ix. It writes nothing if they do not fit the table.
func Save[S comparable, O ~uint8](j *job.Job, r *rules.Rules[S, O], held Holdings[S], w io.Writer, ix numbering.Indexer[S], name string) {
	n := numbering.New(ix)
	if len(name) > tablefile.MaxName {
		job.Exceed("the name is longer than %d bytes", tablefile.MaxName)
	}
	numbers := ascending(j, n.Len, held.Len(), func(yield func(int) bool) {
		for s := range held.All {
			j.Poll()
			if i := savedNumber(r, n, s); i != numbering.None && !yield(i) {
				return
			}
		}
	})
	job.Check(tablefile.Write(j, w, tablefile.Header{Name: name, Cells: uint64(n.Len)}, func(yield func(int, score.Score) bool) {
		var cursor numbering.Cursor[S]
		for i := range numbers {
			j.Poll()
			if !yield(i, held.Score(cursor.At(n, i))) {
				return
			}
		}
	}))
}

// savedNumber returns the number of a held position, or None for an end that has none: the rules answer that.
func savedNumber[S comparable, O ~uint8](r *rules.Rules[S, O], n *numbering.Numbering[S], s S) int {
	i := n.Index(s)
	if i == numbering.None {
		if !r.End(s).Solved() {
			job.FailAt(s, job.ErrInvalidGame, "the table holds it and it is not an end, but the Indexer gives it no number")
		}
		return i
	}
	if n.UsesAll() {
		return i
	}
	if back, ok := n.Indexer.At(i); !ok || back != s {
		job.FailAt(s, job.ErrInvalidGame, "the Indexer's At does not give it back from its number")
	}
	return i
}

// ascending takes in at most count distinct numbers below n, and returns them in order.
// It keeps them as bits or as a list, whichever is smaller.
func ascending(j *job.Job, n, count int, numbers iter.Seq[int]) iter.Seq[int] {
	if count < bitset.Words(n) {
		list := slices.AppendSeq(make([]int, 0, count), numbers)
		slices.SortFunc(list, func(a, b int) int {
			j.Poll()
			return cmp.Compare(a, b)
		})
		return slices.Values(list)
	}
	set := bitset.New(n)
	for i := range numbers {
		set.Add(i)
	}
	return func(yield func(int) bool) {
		for i := set.Next(0, n); i < n; i = set.Next(i+1, n) {
			if !yield(i) {
				return
			}
		}
	}
}
