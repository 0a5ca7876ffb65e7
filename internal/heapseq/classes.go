package heapseq

import (
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// A sparseSpace divides heaps into common and rare, so that a split into two common
// heaps has a value that would make the heap itself rare (Gangolli and Plambeck).
// Hence only the splits with a rare part can give a common value.
//
// A value is common if it has an odd number of the mask's bits. If flip is 1, the
// classes swap on heaps whose parity is not phase (Flammenkamp).
type sparseSpace struct{ mask, flip, phase int }

func (s sparseSpace) common(heap, value int) bool {
	return (bits.OnesCount(uint(value&s.mask))+s.flip&(heap+s.phase))&1 != 0
}

// bestSpace returns the space with the fewest rare heaps, and how many there are with heap 0.
func (s *sparseMethod[T]) bestSpace(j *job.Job) (best sparseSpace, rare int) {
	best = sparseSpace{flip: 1, phase: s.takes[0] & 1}
	if s.game.Unequal || slices.ContainsFunc(s.takes, func(k int) bool { return k&1 != best.phase }) {
		best.flip = 0
	}
	// Count each value, with the parity as its top bit. The Walsh-Hadamard transform
	// of the counts then gives, for every mask at once, the rare heaps less the common.
	limit := 64 * s.words
	reset(j, &s.work, &s.excess, limit<<best.flip)
	excess := s.excess
	for heap, v := range s.g {
		pollAt(j, heap)
		excess[best.flip&(heap+best.phase)*limit+int(v)]++
	}
	for half := 1; half < len(excess); half *= 2 {
		for i := 0; i < len(excess); i = (i + half + 1) &^ half {
			excess[i], excess[i+half] = excess[i]+excess[i+half], excess[i]-excess[i+half]
		}
	}
	least := slices.Index(excess, slices.Min(excess))
	best.mask = least % limit
	best.flip = least / limit
	return best, len(s.g)/2 + (excess[least]+len(s.g)%2)/2
}
