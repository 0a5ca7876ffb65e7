package cgt

import (
	"context"
	"io"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/tablefile"
)

// Save writes what the table holds to w, by the numbers of ix, compressed and
// checksummed. Any table can be saved, but a held position with no number is
// [ErrInvalidGame], and then nothing is written. The name, of at most 65,535 bytes,
// is the caller's word for the rules; [Load] must be given the same one.
//
// The file is the same on every architecture, and every later version reads it.
func (t *Table[S]) Save(ctx context.Context, w io.Writer, ix Indexer[S], name string) error {
	return job.Run(ctx, job.Config{}, func(j *job.Job) {
		n := newNumbering(ix)
		if len(name) > tablefile.MaxName {
			job.Exceed("the name is longer than %d bytes", tablefile.MaxName)
		}
		used := t.usedNumbers(j, n)
		file, err := tablefile.NewWriter(w, tablefile.Header{Name: name, Cells: uint64(n.len)})
		check(err)
		chunk := make([]score.Score, min(n.len, tablefile.ChunkSize))
		for first := 0; first < n.len; first += len(chunk) {
			chunk = chunk[:min(len(chunk), n.len-first)]
			j.Poll()
			if !used.hasAny(first, len(chunk)) {
				check(file.WriteChunk(nil))
				continue
			}
			clear(chunk)
			for i := range chunk {
				if used.has(first + i) {
					j.Poll()
					chunk[i] = t.scoreAt(n, first+i)
				}
			}
			check(file.WriteChunk(chunk))
		}
	})
}

// A footprint has a bit for each run of 1<<shift numbers, set if a table holds any of them.
// It spares Save a search for each number that is not held.
type footprint struct {
	words []uint64
	shift int
}

const footprintBits = 25 // log2 of the most bits in one

func (f footprint) has(i int) bool { return f.words[i>>f.shift/64]>>(i>>f.shift%64)&1 != 0 }

// hasAny may err towards true.
func (f footprint) hasAny(first, count int) bool {
	return slices.Max(f.words[first>>f.shift/64:(first+count-1)>>f.shift/64+1]) != 0
}

// usedNumbers checks the number of each held position, and returns their footprint.
func (t *Table[S]) usedNumbers(j *job.Job, n *numbering[S]) footprint {
	f := footprint{shift: max(bits.Len(uint(max(n.len-1, 0)))-footprintBits, 0)}
	f.words = make([]uint64, n.len>>f.shift/64+1)
	for s := range t.held.All {
		j.Poll()
		i := n.index(s)
		if i == unnumbered {
			job.Fail(errorAt(s, ErrInvalidGame, "the table holds it, but the Indexer gives it no number"))
		}
		if back, ok := n.indexer.At(i); !ok || back != s {
			job.Fail(errorAt(s, ErrInvalidGame, "the Indexer's At does not give it back from its number"))
		}
		f.words[i>>f.shift/64] |= 1 << (i >> f.shift % 64)
	}
	return f
}

// scoreAt returns what the table holds under a number.
func (t *Table[S]) scoreAt(n *numbering[S], i int) score.Score {
	if s, ok := n.indexer.At(i); ok && n.index(s) == i {
		return t.held.Score(s)
	}
	return score.Unsolved
}
