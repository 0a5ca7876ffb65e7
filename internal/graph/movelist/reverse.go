package movelist

import (
	"iter"
	"math"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

const maxMoves = min(math.MaxUint32, math.MaxInt)

// Reversed holds, for each position, those that move to it.
type Reversed struct {
	start   paged.Array[uint32]
	parents paged.Array[uint32]
}

// Build reverses the moves of the positions below n, reusing its memory. It ranges over lists twice.
func (r *Reversed) Build(j *job.Job, n int, lists iter.Seq2[uint32, []uint32]) {
	r.start.Clear(0, min(n+1, r.start.Len()))
	r.start.Reserve(j, n+1)
	var total int64
	for _, moves := range lists {
		j.Poll()
		for _, to := range moves {
			*r.start.At(int(to))++
		}
		total += int64(len(moves))
	}
	if total > maxMoves {
		job.Exceed("more than %d moves would have to be stored; use Tabulate with Options.AppendUnmoves", maxMoves)
	}
	// Each start becomes the end of its list, and falls back as the list is filled.
	for i := range n {
		j.Poll()
		*r.start.At(i + 1) += *r.start.At(i)
	}
	r.parents.Reserve(j, int(total))
	for from, moves := range lists {
		j.Poll()
		for _, to := range moves {
			at := r.start.At(int(to))
			*at--
			*r.parents.At(int(*at)) = from
		}
	}
}

// Parents lists the origin of each move to the first positions, about a thousand
// in all, in the memory of room. It returns how many positions it dealt with.
func (r *Reversed) Parents(room, positions []int) ([]int, int) {
	const enough = 1024
	dst := room[:0]
	for i, position := range positions {
		for at, end := *r.start.At(position), *r.start.At(position + 1); at < end; at++ {
			dst = append(dst, int(*r.parents.At(int(at))))
		}
		if len(dst) >= enough {
			return dst, i + 1
		}
	}
	return dst, len(positions)
}

// Release gives the memory back to the budget.
func (r *Reversed) Release(b *job.Budget) {
	r.start.Release(b)
	r.parents.Release(b)
}
