// Package heapseq computes the Grundy values of heap games, and proves their periods.
//
// A job may end at any poll, at any charge to its budget and in any call of the
// game's function. What outlives the job is sound at each of those points.
package heapseq

import (
	"math"

	"github.com/cgt/cgt/internal/job"
)

// pollEvery is how many steps of a few cycles each are taken between two polls.
const pollEvery = 1 << 10

// A Sequence is the values of the heaps from 0 up. Every job on it must have the same budget.
type Sequence struct {
	values values
	length int // the heaps that were asked for and computed; values may hold more
	search periodSearch
}

// values is an array of any width.
type values interface {
	Len() int
	// At returns the value of a heap below Len.
	At(heap int) int
	// reserve makes room for another heap, and for more as far as last and the budget allow.
	reserve(j *job.Job, last int)
	// fill computes the heaps below end, as far as there is room. It stops, and reports false, at a value that is too wide.
	fill(j *job.Job, end int) bool
	// widened moves the values to a wider array.
	widened(j *job.Job) values
	// dropMethod frees all but the values.
	dropMethod(b *job.Budget)
	earlierMatch(j *job.Job, length, from int) (shift, matches int)
}

// New returns the sequence of a game, with heap 0 computed.
func New(g *Game) *Sequence {
	return &Sequence{values: &array[uint8]{game: g, g: make([]uint8, 1)}, length: 1, search: newPeriodSearch(g)}
}

// Len returns the number of heaps computed.
func (s *Sequence) Len() int { return s.length }

// At returns the value of a heap below Len.
func (s *Sequence) At(heap int) int { return s.values.At(heap) }

// Period returns the least start and length of a period that the heaps below Len prove, or a length of 0.
func (s *Sequence) Period() (start, length int) {
	if s.length < s.search.provedBy {
		return 0, 0
	}
	return s.search.start, s.search.period
}

// Extend computes the heaps up to last, unless it proves a period first.
func (s *Sequence) Extend(j *job.Job, last int) {
	if last < math.MaxInt {
		j.SetTotal(last + 1)
	}
	defer func() { s.length = max(s.length, min(s.values.Len()-1, last)+1) }()
	for s.search.period == 0 {
		n := s.values.Len()
		j.RaiseDone(min(n-1, last) + 1)
		switch {
		case n >= s.search.due:
			s.search.run(j, s.values)
		case n <= last:
			s.values.reserve(j, last)
			if !s.values.fill(j, min(s.search.due-1, last)+1) {
				s.values = s.values.widened(j)
			}
		case last < s.search.noProofTo:
			return
		default:
			// A search reads the whole sequence. So a call that adds little computes some
			// heaps ahead, in the room that is there, and its search serves the next calls too.
			if ahead := n / 8; n-s.length < ahead {
				s.values.fill(j, n+min(ahead, math.MaxInt-n))
			}
			s.search.run(j, s.values)
		}
	}
	s.values.dropMethod(j.Budget)
}
