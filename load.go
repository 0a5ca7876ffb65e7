package cgt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/tablefile"
)

// loadSample is about how many positions Load checks against the rules.
const loadSample = 4096

// Load reads a table that [Table.Save] wrote. It is [Solver.Load] with the default options.
func Load[S comparable](ctx context.Context, r io.Reader, g Game[S], ix Indexer[S], name string) (*Table[S], error) {
	return NewSolver(g, nil).Load(ctx, r, ix, name)
}

// Load reads a table that [Table.Save] wrote, and no byte past it. The new table
// holds exactly what the saved one held, so the Solver needs the same Representative.
//
// The error is [ErrBadFile], and says why, if the file is damaged, cut short, of a
// newer format, of another name or size, or disagrees with the rules on a sample of
// a few thousand positions. An error of r's own is returned as it is.
func (v *Solver[S]) Load(ctx context.Context, r io.Reader, ix Indexer[S], name string) (*Table[S], error) {
	return v.tableOf(ctx, func(j *job.Job) holdings[S] {
		t := newTabulated(j, ix)
		n := t.numbering.len
		j.SetTotal(n)
		j.Budget.Take(tablefile.WorkingBytes(n))
		file, err := tablefile.NewReader(r)
		checkFile(err)
		if file.Name != name {
			checkFile(tablefile.Fault(fmt.Sprintf("the file's name is %.100q, not %.100q", file.Name, name)))
		}
		if file.Cells != uint64(n) {
			checkFile(tablefile.Fault(fmt.Sprintf("the file's size is %d numbers, but the Indexer's is %d", file.Cells, n)))
		}
		table := &Table[S]{rules: v.rules, held: t}
		for _, i := range t.read(j, file) {
			j.Poll()
			table.checkLoaded(t, i)
		}
		return t
	})
}

// read fills the table, and returns a sample of the numbers held: the same for the same file.
func (t *tabulated[S]) read(j *job.Job, file *tablefile.Reader) (sample []int) {
	n, rng := t.numbering.len, rand.New(rand.NewPCG(1, 1))
	chunk := make([]score.Score, min(n, tablefile.ChunkSize))
	for first := 0; first < n; first += len(chunk) {
		j.Poll()
		chunk = chunk[:min(len(chunk), n-first)]
		checkFile(file.ReadChunk(chunk))
		for i, known := range chunk {
			if !known.Solved() {
				continue
			}
			t.cells.Set(j.Budget, first+i, known)
			if t.held++; len(sample) < loadSample {
				sample = append(sample, first+i)
			} else if k := rng.Uint64N(uint64(t.held)); k < loadSample {
				sample[k] = first + i
			}
		}
		j.AddDone(len(chunk))
	}
	return sample
}

// checkLoaded ends the job unless the score of a number follows from the rules and the scores of its moves.
func (t *Table[S]) checkLoaded(loaded *tabulated[S], i int) {
	const disagrees = "the file disagrees with the rules: "
	s, ok := loaded.numbering.indexer.At(i)
	if !ok {
		checkFile(tablefile.Fault(fmt.Sprintf(disagrees+"it holds number %d, which the Indexer does not use", i)))
	}
	if t.rules.key(s) != s {
		job.Fail(errorAt(s, ErrBadFile, disagrees+"it holds a position that is not a representative"))
	}
	moves, o := t.rules.moves(s)
	best := score.LostEnd
	if len(moves) == 0 {
		best = endMoves[o]
	}
	for _, move := range moves {
		best = min(best, t.find(move))
	}
	if !best.Solved() {
		job.Fail(errorAt(s, ErrBadFile, disagrees+"it does not hold every move; was it saved with another Representative?"))
	}
	if got, want := loaded.cells.Get(i), best.Parent(); got != want {
		job.Fail(errorAt(s, ErrBadFile, fmt.Sprintf(disagrees+"it has %v where they give %v", resultOf(got), resultOf(want))))
	}
}

// checkFile ends the job if there is an error, with ErrBadFile if the file is at fault.
func checkFile(err error) {
	if fault, ok := errors.AsType[tablefile.Fault](err); ok {
		err = fmt.Errorf("%w: %s", ErrBadFile, string(fault))
	}
	check(err)
}
