package table

import (
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/tablefile"
)

// sampleSize is how many positions Load checks against the rules.
const sampleSize = 4096

// A file's chunks are the table's pages.
var _ [cells.PageSize]struct{} = [tablefile.ChunkSize]struct{}{}

// Load reads a table that Save wrote. Only the table is charged to the budget, and not the
// buffers for one chunk: what was made within a limit must load within it.
func Load[S comparable, O ~uint8](j *job.Job, r *rules.Rules[S, O], from io.Reader, ix numbering.Indexer[S], name string) Holdings[S] {
	n := numbering.New(ix)
	j.SetTotal(n.Len)
	file, err := tablefile.NewReader(j, from)
	job.Check(err)
	if file.Name != name {
		job.Fail(fmt.Errorf("%w: the file's name is %.100q, not %.100q", job.ErrBadFile, file.Name, name))
	}
	if file.Cells != uint64(n.Len) {
		job.Fail(fmt.Errorf("%w: the file's size is %d numbers, but the Indexer's is %d", job.ErrBadFile, file.Cells, n.Len))
	}
	packed := new(cells.Packed)
	for first := 0; first < n.Len; first += cells.PageSize {
		size := min(cells.PageSize, n.Len-first)
		solved, err := file.ReadChunk(size)
		job.Check(err)
		if solved != nil {
			packed.AddPage(j.Budget, first, size, solved)
		}
		j.AddDone(size)
	}
	t := &numbered[S]{n, packed, packed.Len()}
	// The sample is one number at random from each of equal runs, the same for the same file.
	rng, run := rand.New(rand.NewPCG(1, 1)), (t.count-1)/sampleSize+1
	seen, chosen := 0, 0
	for i, known := range packed.All {
		j.Poll()
		if seen%run == 0 {
			chosen = seen + rng.IntN(min(run, t.count-seen))
		}
		if seen == chosen {
			checkLoaded(j, r, t, i, known)
		}
		seen++
	}
	return t
}

// checkLoaded ends the job unless the score of a number follows from the rules and the scores of its moves.
func checkLoaded[S comparable, O ~uint8](j *job.Job, r *rules.Rules[S, O], t *numbered[S], i int, got score.Score) {
	const disagrees = "the file disagrees with the rules: "
	s, ok := t.numbering.Indexer.At(i)
	if !ok {
		job.Fail(fmt.Errorf("%w: "+disagrees+"it holds number %d, which the Indexer does not use", job.ErrBadFile, i))
	}
	if r.Key(s) != s {
		job.FailAt(s, job.ErrBadFile, disagrees+"it holds a position that is not a representative")
	}
	moves, want := r.Moves(s)
	if !want.Solved() {
		best := score.LostEnd
		for _, move := range moves {
			j.Poll()
			best = min(best, ScoreOf(r, t, move))
		}
		if !best.Solved() {
			job.FailAt(s, job.ErrBadFile, disagrees+"it does not hold every move; was it saved with another Representative?")
		}
		want = best.Parent()
	}
	if got != want {
		job.FailAt(s, job.ErrBadFile, fmt.Sprintf(disagrees+"it has a %v in %d plies where they give a %v in %d",
			score.OutcomeOf[O](got), got.Plies(), score.OutcomeOf[O](want), want.Plies()))
	}
}
