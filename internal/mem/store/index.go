package store

import (
	"math/bits"
	"sync/atomic"

	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	leastBits   = 4
	runSize     = 16      // keys whose cache lines are asked for together
	cachedSlots = 1 << 15 // an index this small stays in the cache
	// An index up to this size grows fourfold, since rebuilding it costs more than the memory.
	cheapSlots = 1 << 22
	// A direct index is used while the keys are at most this far apart on average.
	directGap = 4
	maxSlots  = 1 << (29 + bits.UintSize/32)
)

// An index is always what entering the keys in order would make of it, except
// after concurrent writers. So the last keys can be taken out again.
type index struct {
	form
	slots paged.Array[uint32]

	// While it is stale, the first dirty slots await clearing, and only the first entered keys are in it.
	stale          bool
	dirty, entered int
}

type form struct {
	size   int // slots in use; a power of two if hashed
	direct bool
	base   uint64 // direct: the ordinal of slot 0
	bits   uint8  // hashed: log2 of size
}

func (x *index) home(hash uint32) uint32 { return hash >> ((32 - x.bits) & 31) }
func (x *index) tag(hash uint32) uint32  { return hash << (x.bits & 31) }

// room returns how many numbers the index can take.
func (x *index) room() int {
	if x.direct {
		return MaxKeys
	}
	return min(x.size/4*3, MaxKeys)
}

// likelyNumber returns the number in the home slot of hash if its tag agrees, and else 0.
func (x *index) likelyNumber(hash uint32) int {
	number := atomic.LoadUint32(x.slots.At(int(x.home(hash)))) ^ x.tag(hash) - 1
	if number >= uint32(x.size-1) {
		number = 0
	}
	return int(number)
}

func (x *index) prefetch(hashes []uint32) {
	if len(hashes) == 0 {
		return
	}
	var addresses [runSize]uintptr
	for i, hash := range hashes {
		addresses[i] = raw.Address(x.slots.At(int(x.home(hash))))
	}
	raw.Prefetch(addresses[:len(hashes)])
}
