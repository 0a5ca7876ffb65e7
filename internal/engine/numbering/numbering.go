// Package numbering has the indexers that come with cgt, and any indexer as the engines see it.
package numbering

import (
	"fmt"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	// MaxLen is the longest numbering that is taken, whatever the memory limit.
	MaxLen = min(1<<40, math.MaxInt-1<<24)
	// None is the number of a position that has none.
	None = -1
)

// An Indexer is what a cgt.Indexer is.
type Indexer[S comparable] interface {
	Len() int
	Index(s S) (int, bool)
	At(i int) (S, bool)
}

// A builtIn is an Indexer of this package. It keeps its laws, uses every number, and works
// on many positions in a call. No type that wraps one can inherit these methods.
type builtIn[S comparable] interface {
	// indexAll sets the numbers of the positions, and reports whether any is None.
	indexAll(numbers []int, positions []S) (outside bool)
	// fill sets the positions of the numbers from first on.
	fill(positions []S, first int)
}

var (
	_ builtIn[int]    = (*integers[int])(nil)
	_ builtIn[[1]int] = (*grid[[1]int])(nil)
	_ builtIn[[1]int] = (*sorted[[1]int])(nil)
)

// A Numbering is an Indexer that is checked, and of known length.
// Where the Indexer breaks a law, its methods end the job.
type Numbering[S comparable] struct {
	Indexer Indexer[S]
	Len     int
	// For a Range, a number is the distance from First, which has the bits of the first position.
	IsRange bool
	First   uint64

	builtIn builtIn[S] // nil for a user's own
}

// New checks the length of ix.
func New[S comparable](ix Indexer[S]) *Numbering[S] {
	if ix == nil {
		panic("cgt: nil Indexer")
	}
	n := &Numbering[S]{Indexer: ix, Len: ix.Len()}
	if n.Len < 0 {
		job.Fail(fmt.Errorf("%w: the Indexer's Len is %d", job.ErrInvalidGame, n.Len))
	}
	if n.Len > MaxLen {
		job.Exceed("the Indexer has more than %d numbers; use a tighter one, or Solve", MaxLen)
	}
	n.builtIn, _ = ix.(builtIn[S])
	if r, ok := ix.(interface{ first() S }); ok {
		first := r.first()
		n.IsRange, n.First = true, raw.Word(&first)
	}
	return n
}

// UsesAll reports whether every number is known to have a position.
func (n *Numbering[S]) UsesAll() bool { return n.builtIn != nil }

// Index returns the number of s, or None.
func (n *Numbering[S]) Index(s S) int {
	i, ok := n.Indexer.Index(s)
	if !ok {
		return None
	}
	if uint(i) >= uint(n.Len) {
		job.FailAt(s, job.ErrInvalidGame, fmt.Sprintf("Index gave %d, outside the %d numbers", i, n.Len))
	}
	return i
}

// IndexAll sets the numbers of the positions, and reports whether any is None.
func (n *Numbering[S]) IndexAll(j *job.Job, numbers []int, positions []S) (outside bool) {
	numbers = numbers[:len(positions)]
	if n.builtIn != nil {
		return n.builtIn.indexAll(numbers, positions)
	}
	for k, s := range positions {
		j.Poll()
		numbers[k] = n.Index(s)
		outside = outside || numbers[k] == None
	}
	return outside
}

// AtAll sets the positions of the numbers. It moves those that are in use to the
// front of both slices, and returns their count.
func (n *Numbering[S]) AtAll(j *job.Job, positions []S, numbers []int) (used int) {
	if first := n.First; n.IsRange {
		for k, i := range numbers {
			raw.SetWord(&positions[k], first+uint64(i))
		}
		return len(numbers)
	}
	for _, i := range numbers {
		j.Poll()
		if s, ok := n.Indexer.At(i); ok {
			positions[used], numbers[used] = s, i
			used++
		}
	}
	return used
}

// AtRun is AtAll for numbers that rise or fall by one. There must be at least one.
func (n *Numbering[S]) AtRun(j *job.Job, positions []S, numbers []int) (used int) {
	if n.builtIn == nil {
		return n.AtAll(j, positions, numbers)
	}
	first, last := numbers[0], numbers[len(numbers)-1]
	n.builtIn.fill(positions[:len(numbers)], min(first, last))
	if last < first {
		slices.Reverse(positions[:len(numbers)])
	}
	return len(numbers)
}

// FailUnused ends the job because a move leads to s, whose number holds no key.
func (n *Numbering[S]) FailUnused(s S, number int) {
	job.FailAt(s, job.ErrInvalidGame, fmt.Sprintf("Index gives it the number %d, for which At has no representative", number))
}

// A Cursor finds the positions of used numbers that mostly rise by one. The zero Cursor is ready.
type Cursor[S comparable] struct {
	first int
	run   []S
}

// At returns the position of number i.
func (c *Cursor[S]) At(n *Numbering[S], i int) S {
	const runLength = 64
	if n.builtIn == nil {
		s, _ := n.Indexer.At(i)
		return s
	}
	if uint(i-c.first) >= uint(len(c.run)) {
		c.first = i
		c.run = slices.Grow(c.run[:0], runLength)[:min(runLength, n.Len-i)]
		n.builtIn.fill(c.run, i)
	}
	return c.run[i-c.first]
}
