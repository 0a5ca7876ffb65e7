package heapseq

// The sparse-space method, for games in which a take can split a heap.
//
// The values of the splits of a total m form a set, which serves every heap
// m + k whose take k splits. A ring holds the sets of the latest totals, as far
// as they are known. A heap's value is the first that is in none of its sets
// and is proved to be missing:
//
//   - A block of totals gets most of its values at once, from the heaps before it (bitslice.go).
//   - If rare heaps are few, a set gets every split with a rare part. A common
//     value that is not in it is then missing for certain (classes.go).
//   - For any other value, a scan of the splits decides (scan.go).
//
// So the space and all the estimates of cost affect the speed, never a value.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
)

const blockSize = vector.RunBits

type sparseMethod[T vector.Value] struct {
	*array[T]
	takes   []int  // those that split
	unsplit []Take // those that need not
	largest int    // of the values
	words   int    // in a set: enough for any XOR of values

	ring     []uint64
	ringMask int
	scratch  []uint8
	noted    []uint8 // for each value, whether a scan has passed it
	notedTo  int     // the first part that no scan for the current heap has reached

	block, blockEnd int  // the totals that the slicer has given sets
	near            int  // how many of its rare heaps have a partner within the block, and so need marks
	marked          int  // the first total whose set lacks its marks
	searchedAhead   bool // the slicer has tried the far parts for the next block

	plan
	slicer *bitSlicer
}

func newSparseMethod[T vector.Value](a *array[T]) *sparseMethod[T] {
	s := &sparseMethod[T]{array: a, takes: a.game.splitTakes(), largest: int(slices.Max(a.g)), slicer: &bitSlicer{work: &a.work}}
	for _, take := range a.game.Takes {
		if take.Leaves&^LeavesTwo != 0 {
			s.unsplit = append(s.unsplit, take)
		}
	}
	return s
}

func (s *sparseMethod[T]) set(total int) []uint64 { return s.ring[total&s.ringMask*s.words:][:s.words] }

// nextTotal returns the largest total that the next heap can be split into.
func (s *sparseMethod[T]) nextTotal() int { return len(s.g) - s.takes[0] }

// inBlock reports whether the next heap has its sets, and they have room for every value.
func (s *sparseMethod[T]) inBlock() bool {
	return s.nextTotal() < s.blockEnd && s.largest < s.slicer.rows
}

func (s *sparseMethod[T]) fill(j *job.Job, end int) bool {
	fitted := true
	for fitted && len(s.g) < end {
		if !s.inBlock() {
			s.startBlock(j, s.nextTotal())
		}
		if s.worthSearchingAhead(j, end) {
			fitted = s.fillAndSearchAhead(j, end)
		} else {
			fitted = s.fillBlock(j, end)
		}
	}
	return fitted
}

// startBlock gives sets to the totals from first on.
func (s *sparseMethod[T]) startBlock(j *job.Job, first int) {
	searched := s.searchedAhead && first == s.blockEnd
	s.searchedAhead = false
	s.blockEnd = first // a job that ends from here on leaves an empty block
	j.Poll()
	j.RaiseDone(len(s.g))
	if words := max(1<<bits.Len(uint(s.largest))/64, 1); words != s.words {
		s.widenSets(j, words, first)
	}
	newLayout := s.replan(j, first)
	enter(j, s.slicer, s.g)
	if searched && !newLayout {
		s.slicer.search(j, first, closeParts, nil)
	} else {
		s.slicer.search(j, first, farParts|closeParts, nil)
	}
	s.slicer.writeSets(j, first, s.words, s.ring)
	s.block, s.blockEnd = first, first+blockSize
	s.marked = first
	s.near = 0
}

// widenSets starts an empty ring. The sets before first are then true, but not complete.
func (s *sparseMethod[T]) widenSets(j *job.Job, words, first int) {
	size := 1 << bits.Len(uint(blockSize+s.takes[len(s.takes)-1]))
	reset(j, &s.work, &s.ring, size*words)
	reset(j, &s.work, &s.scratch, 64*words)
	reset(j, &s.work, &s.noted, 64*words)
	s.slicer.seekBelow(j, 64*words)
	s.ringMask = size - 1
	s.completeFrom = first
	s.words = words // last, so that all this is done again if it did not fit
}

// worthSearchingAhead reports whether other workers should search the next block while this one is filled.
func (s *sparseMethod[T]) worthSearchingAhead(j *job.Job, end int) bool {
	nextIsWanted := end-s.takes[0] > s.blockEnd
	return !s.searchedAhead && nextIsWanted && s.slicer.workersFor(j) > 1 && s.slicer.covers(s.blockEnd, len(s.g), s.largest)
}

// fillAndSearchAhead is fillBlock, which goes heap by heap, beside the search of the next block.
// The search reads only the bit slicer's rows, and the heaps of this block enter those later.
func (s *sparseMethod[T]) fillAndSearchAhead(j *job.Job, end int) (fitted bool) {
	s.slicer.search(j, s.blockEnd, farParts, func() { fitted = s.fillBlock(j, end) })
	s.searchedAhead = true
	return fitted
}

// fillBlock computes the heaps below end that are in the block, and reports whether the values fitted.
func (s *sparseMethod[T]) fillBlock(j *job.Job, end int) bool {
	for len(s.g) < end && s.inBlock() {
		// A rare heap is near from the total where its partner is in the block. So
		// the near ones are the same for all the heaps below stop.
		stop := min(end, s.blockEnd+s.takes[0])
		for ; s.near < s.sliced; s.near++ {
			if from := s.block + sizeOf(s.rare[s.near]); from > s.nextTotal() {
				stop = min(stop, from+s.takes[0])
				break
			}
		}
		if value, reached := s.fillCertain(j, stop); !reached && !s.fillByScans(j, value) {
			return false
		}
	}
	return true
}

// fillCertain computes heaps below stop for as long as the first value that their sets
// lack is missing for certain. Otherwise it returns that value for the next heap.
func (s *sparseMethod[T]) fillCertain(j *job.Job, stop int) (value int, reached bool) {
	near := s.rare[:s.near]
	hasLate := s.complete && s.sliced < len(s.rare)
	completeFrom := s.firstCompleteHeap()
	for n := len(s.g); n < stop; n++ {
		// Each heap brings one new total, unless an earlier call marked it and then stopped.
		if total := n - s.takes[0]; total == s.marked {
			if s.words == 1 {
				set := &s.ring[total&s.ringMask]
				*set = vector.MarkWord(*set, s.g, total, near)
			} else if len(near) > 0 {
				vector.Mark(s.set(total), s.scratch, s.g, total, near)
			}
			if hasLate {
				s.markLate(j, total)
			}
			if s.game.Unequal && total%2 == 0 {
				s.set(total)[0] &^= 1 // the value 0 may have come from two equal heaps
			}
			s.marked++
		}
		// A value above the largest so far may be too wide, or have no row.
		value = s.firstMissing(n, 0)
		if n < completeFrom || value > s.largest || !s.space.common(n, value) {
			return value, false
		}
		s.g = s.g[:n+1]
		s.g[n] = T(value)
	}
	return 0, true
}

// firstCompleteHeap returns the first heap whose sets all have every split with a rare part.
func (s *sparseMethod[T]) firstCompleteHeap() int {
	if !s.complete {
		return math.MaxInt
	}
	return s.completeFrom + s.takes[len(s.takes)-1]
}

// markLate adds to a set the splits with the rare parts that the bit slicer does not know.
func (s *sparseMethod[T]) markLate(j *job.Job, total int) {
	j.Poll()
	late := s.rare[s.sliced:]
	for len(late) > 0 && sizeOf(late[len(late)-1]) >= total {
		late = late[:len(late)-1]
	}
	if len(late) > 0 {
		vector.Mark(s.set(total), s.scratch, s.g, total, late)
		s.lateCycles += len(late) * s.lateCost
	}
}

// firstMissing returns the least value, not below from, that heap n is not known to have a move to.
func (s *sparseMethod[T]) firstMissing(n, from int) int {
	known := uint64(1)<<(from&63) - 1
	for w := from >> 6; w < s.words; w++ {
		for _, k := range s.takes {
			known |= s.ring[(n-k)&s.ringMask*s.words+w]
		}
		for _, take := range s.unsplit {
			if take.Unsplit(n) {
				if v := uint(s.g[n-take.Tokens]); int(v>>6) == w {
					known |= 1 << (v & 63)
				}
			}
		}
		if known != math.MaxUint64 {
			return 64*w + bits.TrailingZeros64(^known)
		}
		known = 0
	}
	return 64 * s.words
}

// fillByScans computes the next heap from the first value that its sets lack, by
// scanning where it must. It reports whether the heap's value fitted.
func (s *sparseMethod[T]) fillByScans(j *job.Job, value int) bool {
	n := len(s.g)
	complete := n >= s.firstCompleteHeap()
	s.notedTo = 0
	for ; value < 64*s.words; value = s.firstMissing(n, value+1) {
		// The bit slicer drops a value that has no row, so only a scan can rule that out.
		certain := complete && value < s.slicer.rows && s.space.common(n, value)
		if certain || !s.scan(j, n, value) {
			break
		}
	}
	// Nothing below can end the job, so the heap is recorded whole or not at all.
	if !s.push(value) {
		return false
	}
	s.largest = max(s.largest, value)
	if !s.space.common(n, value) {
		s.addRare(n, value)
	}
	return true
}
