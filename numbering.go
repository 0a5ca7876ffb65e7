package cgt

import (
	"fmt"
	"math"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	// maxNumbers is the longest numbering that is taken, whatever the memory limit.
	maxNumbers = min(1<<40, math.MaxInt-1<<24)
	// unnumbered is the number of a position that has none.
	unnumbered = -1
)

// A numbering is an Indexer as the solvers see it: checked, and of known length.
// Where the Indexer breaks a law, its methods end the job.
type numbering[S comparable] struct {
	indexer Indexer[S]
	len     int
	// For a Range, a number is the distance from the first position, and takes no call.
	isRange bool
	first   uint64
}

func newNumbering[S comparable](ix Indexer[S]) *numbering[S] {
	if ix == nil {
		panic("cgt: nil Indexer")
	}
	n := &numbering[S]{indexer: ix, len: ix.Len()}
	if n.len < 0 {
		job.Fail(fmt.Errorf("%w: the Indexer's Len is %d", ErrInvalidGame, n.len))
	}
	if n.len > maxNumbers {
		job.Exceed("the Indexer has more than %d numbers; use a tighter one, or Solve", maxNumbers)
	}
	if r, ok := ix.(interface{ first() S }); ok {
		first := r.first()
		n.isRange, n.first = true, raw.Word(&first)
	}
	return n
}

func (n *numbering[S]) index(s S) int {
	i, ok := n.indexer.Index(s)
	if !ok {
		return unnumbered
	}
	if uint(i) >= uint(n.len) {
		job.Fail(errorAt(s, ErrInvalidGame, fmt.Sprintf("Index gave %d, outside the %d numbers", i, n.len)))
	}
	return i
}

// indexAll sets the numbers of the positions, and reports whether any is unnumbered.
func (n *numbering[S]) indexAll(j *job.Job, numbers []int, positions []S) (outside bool) {
	numbers = numbers[:len(positions)]
	if first, length := n.first, uint64(n.len); n.isRange {
		for k := range positions {
			i := raw.Truncate[S](raw.Word(&positions[k]) - first)
			if numbers[k] = int(i); i >= length {
				numbers[k], outside = unnumbered, true
			}
		}
		return outside
	}
	for k, s := range positions {
		j.Poll()
		numbers[k] = n.index(s)
		outside = outside || numbers[k] == unnumbered
	}
	return outside
}

// atAll sets the positions of the numbers. It moves those that are in use to the
// front of both slices, and returns their count.
func (n *numbering[S]) atAll(positions []S, numbers []int) (used int) {
	if first := n.first; n.isRange {
		for k, i := range numbers {
			raw.SetWord(&positions[k], first+uint64(i))
		}
		return len(numbers)
	}
	for _, i := range numbers {
		if s, ok := n.indexer.At(i); ok {
			positions[used], numbers[used] = s, i
			used++
		}
	}
	return used
}
