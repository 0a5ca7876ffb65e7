package heapseq

// Games in which a take can split a heap.
//
// The values of the splits of a total m form a set, which serves every heap
// m + k whose take k splits. A ring holds the sets of the latest totals, as far
// as they are known. A heap's value is the first that is in none of its sets
// and is proved to be missing:
//
//   - A block of totals gets most of its values at once, from the heaps before it (slicer.go).
//   - If rare heaps are few, a set gets every split with a rare part. A common
//     value that is not in it is then missing for certain (space.go).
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

type splitter[T vector.Value] struct {
	*table[T]
	takes   []int  // those that split
	unsplit []Take // those that need not
	largest int    // of the values
	words   int    // in a set: enough for any XOR of values

	ring     []uint64
	ringMask int
	scratch  []uint8
	noted    []uint8 // for each value, whether a scan has passed it
	notedTo  int     // the first part that no scan for the current heap has reached

	block, blockEnd int // the totals that the slicer has given sets
	marked          int // the first total whose set lacks its near splits

	rarity
	slicer           slicer
	share, rareShare job.Account
}

func newSplitter[T vector.Value](t *table[T]) *splitter[T] {
	s := &splitter[T]{table: t, takes: t.game.splitTakes(), largest: int(slices.Max(t.g))}
	for _, take := range t.game.Takes {
		if take.Leaves&^LeavesTwo != 0 {
			s.unsplit = append(s.unsplit, take)
		}
	}
	return s
}

func (s *splitter[T]) release(b *job.Budget) {
	s.share.Resize(b, 0)
	s.rareShare.Resize(b, 0)
	s.slicer.share.Resize(b, 0)
}

func (s *splitter[T]) set(total int) []uint64 { return s.ring[total&s.ringMask*s.words:][:s.words] }

// fill computes the heaps below end, and reports whether the values fitted.
func (s *splitter[T]) fill(j *job.Job, end int) bool {
	for len(s.g) < end {
		total := len(s.g) - s.takes[0]
		if total >= s.blockEnd || s.largest >= s.slicer.rows {
			s.startBlock(j, total)
		}
		// Each stretch has the same near parts, and ends early at a heap that is not routine.
		stop := min(end, s.blockEnd+s.takes[0])
		for ; s.near < s.sliced; s.near++ {
			if next := s.block - int(s.rare[s.near][0]); next > total {
				stop = min(stop, next+s.takes[0])
				break
			}
		}
		if value, routine := s.routine(stop); !routine && !s.decide(j, value) {
			return false
		}
	}
	return true
}

// startBlock gives sets to the totals from first on.
func (s *splitter[T]) startBlock(j *job.Job, first int) {
	j.Poll()
	j.RaiseDone(len(s.g))
	s.blockEnd = first
	if words := max(1<<bits.Len(uint(s.largest))/64, 1); words != s.words {
		size := 1 << bits.Len(uint(blockSize+s.takes[len(s.takes)-1]))
		s.share.Resize(j.Budget, 8*int64(size+16)*int64(words))
		s.words, s.ring, s.ringMask = words, make([]uint64, size*words), size-1
		s.scratch, s.completeFrom = make([]uint8, 64*words), first
		s.noted = make([]uint8, 64*words)
	}
	s.plan(j, first)
	enter(&s.slicer, s.g)
	s.slicer.slice(j, first, s.words, s.ring)
	s.block, s.blockEnd, s.marked, s.near = first, first+blockSize, first, 0
}

// routine computes heaps below stop for as long as the first value that their sets
// lack is missing for certain. Otherwise it returns that value for the next heap.
func (s *splitter[T]) routine(stop int) (value int, done bool) {
	near, trustedFrom := s.rare[:s.near], math.MaxInt
	if s.complete {
		trustedFrom = s.completeFrom + s.takes[len(s.takes)-1]
	}
	special := s.game.Unequal || s.complete && s.sliced < len(s.rare)
	for n := len(s.g); n < stop; n++ {
		if total := n - s.takes[0]; total == s.marked {
			if s.words == 1 {
				set := &s.ring[total&s.ringMask]
				*set = vector.MarkWord(*set, s.g, total, near)
			} else if len(near) > 0 {
				vector.Mark(s.set(total), s.scratch, s.g, total, near)
			}
			if s.marked++; special {
				s.markSpecial(total)
			}
		}
		value = s.firstMissing(n, 0)
		if n < trustedFrom || value > s.largest || !s.space.common(n, value) {
			return value, false
		}
		s.g = s.g[:n+1]
		s.g[n] = T(value)
	}
	return 0, true
}

// markSpecial finishes a set with the rare parts that the slicer does not know.
func (s *splitter[T]) markSpecial(total int) {
	set, late := s.set(total), s.rare[s.sliced:]
	for len(late) > 0 && s.complete && -int(late[len(late)-1][0]) >= total {
		late = late[:len(late)-1]
	}
	if len(late) > 0 && s.complete {
		vector.Mark(set, s.scratch, s.g, total, late)
		s.debt += len(late) * s.lateCost
	}
	if s.game.Unequal && total%2 == 0 {
		set[0] &^= 1 // it may have come from two equal heaps
	}
}

// firstMissing returns the least value, not below from, that heap n is not known to have a move to.
func (s *splitter[T]) firstMissing(n, from int) int {
	known := uint64(1)<<(from&63) - 1
	for w := from >> 6; w < s.words; w, known = w+1, 0 {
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
	}
	return 64 * s.words
}

// decide computes the next heap from the first value that its sets lack, by
// scanning where it must. It reports whether the heap's value fitted.
func (s *splitter[T]) decide(j *job.Job, value int) bool {
	n := len(s.g)
	trusted := s.complete && n-s.takes[len(s.takes)-1] >= s.completeFrom
	for s.notedTo = 0; value < 64*s.words; value = s.firstMissing(n, value+1) {
		if trusted && value < s.slicer.rows && s.space.common(n, value) || !s.scan(j, n, value) {
			break
		}
	}
	if !s.push(value) {
		return false
	}
	if s.largest = max(s.largest, value); !s.space.common(n, value) {
		s.addRare(n, value)
	}
	return true
}
