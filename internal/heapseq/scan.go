package heapseq

import (
	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A scan takes the splits in stretches that double in length. The takes have
// turns at each stretch, since one alone may never give the value.
const (
	firstSearch = 512
	firstNoting = 16
	longStretch = 1 << 18
)

// scan reports whether a split of heap n has a value.
//
// A vector kernel searches for just that value. Without one, noting every value on
// the way costs no more, and the heap's next scan can go on from where this one stops.
func (s *sparseMethod[T]) scan(j *job.Job, n, value int) bool {
	if int(T(value)) != value {
		return false // an XOR is no wider than its operands
	}
	noting := !vector.Accelerated()
	first, size := 1, firstSearch
	if noting {
		if s.notedTo == 0 {
			clear(s.noted)
		} else if s.noted[value] != 0 {
			return true
		}
		first = max(s.notedTo, 1)
		size = firstNoting + min(first/8, longStretch)
	}
	for lo := first; lo <= s.game.largestPart(n-s.takes[0]); {
		// The smaller part runs from lo, and the larger down from total-lo.
		found := false
		for _, k := range s.takes {
			j.Poll()
			total := n - k
			hi := min(lo+size, s.game.largestPart(total)+1)
			if lo >= hi {
				break // the later takes leave less still
			}
			front, back := s.g[lo:hi], s.g[total-hi+1:total-lo+1]
			if noting {
				// Every take must finish the stretch, since the next scan starts after it.
				vector.Note(s.noted, front, back)
				found = s.noted[value] != 0
				s.notedTo = lo + size
			} else if vector.Find(front, back, T(value)) {
				found = true
				s.set(total)[value/64] |= 1 << (value % 64) // for the heaps that reach this total by another take
				break
			}
		}
		if found {
			s.slicer.missed[value] += scanCost(len(s.takes)*(lo+size/2-first), raw.Size[T]())
			return true
		}
		next := min(2*size, firstSearch+lo/4, longStretch)
		lo += size
		size = next
	}
	return false
}
