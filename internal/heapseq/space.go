package heapseq

import (
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
)

// A space divides heaps into common and rare, so that a split into two common
// heaps has a value that would make the heap itself rare (Gangolli and Plambeck).
// Hence only the splits with a rare part can give a common value.
//
// A value is common if it has an odd number of the mask's bits. If flip is 1, the
// classes swap on heaps whose parity is not phase (Flammenkamp).
type space struct{ mask, flip, phase int }

func (s space) common(heap, value int) bool {
	return (bits.OnesCount(uint(value&s.mask))+s.flip&(heap+s.phase))&1 != 0
}

// bestSpace returns the space with the fewest rare heaps. All values are below limit, a power of two.
func bestSpace[T vector.Value](j *job.Job, game *Game, g []T, limit int) space {
	takes := game.splitTakes()
	s := space{flip: 1, phase: takes[0] & 1}
	if game.Unequal || slices.ContainsFunc(takes, func(k int) bool { return k&1 != s.phase }) {
		s.flip = 0
	}
	// Count each value, with the parity as its top bit. The Walsh-Hadamard transform
	// of the counts then gives, for every mask at once, the rare heaps less the common.
	excess := make([]int, limit<<s.flip)
	for heap, v := range g {
		j.Poll()
		excess[s.flip&(heap+s.phase)*limit+int(v)]++
	}
	for half := 1; half < len(excess); half *= 2 {
		for i := 0; i < len(excess); i = (i + half + 1) &^ half {
			excess[i], excess[i+half] = excess[i]+excess[i+half], excess[i]-excess[i+half]
		}
	}
	best := slices.Index(excess, slices.Min(excess))
	s.mask, s.flip = best%limit, best/limit
	return s
}
