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
func (s *splitter[T]) scan(j *job.Job, n, value int) bool {
	if int(T(value)) != value {
		return false
	}
	noting, lo, size := !vector.Accelerated(), 1, firstSearch
	if noting {
		if s.notedTo == 0 {
			clear(s.noted)
		} else if s.noted[value] != 0 {
			return true
		}
		lo = max(s.notedTo, 1)
		size = firstNoting + min(lo/8, longStretch)
	}
	for first := lo; lo <= s.game.largestPart(n-s.takes[0]); lo, size = lo+size, min(2*size, firstSearch+lo/4, longStretch) {
		found := false
		for _, k := range s.takes {
			j.Poll()
			total := n - k
			hi := min(lo+size, s.game.largestPart(total)+1)
			if lo >= hi {
				break
			}
			if front, back := s.g[lo:hi], s.g[total-hi+1:total-lo+1]; noting {
				vector.Note(s.noted, front, back)
				found, s.notedTo = s.noted[value] != 0, lo+size
			} else if found = vector.Find(front, back, T(value)); found {
				s.set(total)[value/64] |= 1 << (value % 64)
				break
			}
		}
		if found {
			s.slicer.missed(value, scanCost(len(s.takes)*(lo+size/2-first), raw.Size[T]()))
			return true
		}
	}
	return false
}
