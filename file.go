package cgt

import (
	"context"
	"errors"
	"io"

	"github.com/cgt/cgt/internal/engine/table"
	"github.com/cgt/cgt/internal/job"
)

// Save writes what the table holds to w, by the numbers of ix, compressed and
// checksummed. Any table can be saved. An end with no number is left out, since the rules
// answer it; any other held position with no number is [ErrInvalidGame], and then nothing
// is written. The name, of at most 65,535 bytes, is the caller's word for the rules;
// [Load] must be given the same one.
//
// The file is the same on every architecture, and every later version reads it.
func (t *Table[S]) Save(ctx context.Context, w io.Writer, ix Indexer[S], name string) error {
	t.mustBeMade()
	return job.Run(ctx, job.Config{}, func(j *job.Job) { table.Save(j, t.rules, t.held, w, ix, name) })
}

// MarshalJSON returns an error, so that a table is never lost in silence: it cannot
// be read back without its rules. Use [Table.Save], or marshal what [Table.All] yields.
func (Table[S]) MarshalJSON() ([]byte, error) {
	return nil, errors.New("cgt: a Table has no JSON form; use Table.Save, or marshal what Table.All yields")
}

// Load reads a table that [Table.Save] wrote. It is [Solver.Load] with the default options.
func Load[S comparable](ctx context.Context, r io.Reader, g Game[S], ix Indexer[S], name string) (*Table[S], error) {
	return NewSolver(g, nil).Load(ctx, r, ix, name)
}

// Load reads a table that [Table.Save] wrote, and no byte past it. The new table
// holds exactly what was saved, so the Solver needs the same Representative. A table
// that was made within a MaxMemory loads within it, however sparse its numbers.
//
// The error is [ErrBadFile], and says why, if the file is damaged, cut short, of a
// newer format, of another name or size, or disagrees with the rules on a sample of
// a few thousand positions. An error of r's own is returned as it is.
func (v *Solver[S]) Load(ctx context.Context, r io.Reader, ix Indexer[S], name string) (*Table[S], error) {
	return v.makeTable(ctx, job.RaiseLimit, func(j *job.Job) table.Holdings[S] { return table.Load(j, v.rules, r, ix, name) })
}
