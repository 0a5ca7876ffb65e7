package store

import (
	"math/bits"

	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	leastSlots  = 16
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
	size   int // slots in use
	direct bool
	base   uint64 // direct: the ordinal of slot 0

	numberBits uint8 // hashed: the low bits of a slot, which hold its number
	numberMask uint32
	partial    bool // hashed: some keys are left out
}

// hashedForm returns the form with so many slots.
func hashedForm(slots int) form {
	slots = max(slots, leastSlots)
	numberBits := bits.Len(uint(slots - slots/8)) // it is never fuller than that
	return form{size: slots, numberBits: uint8(numberBits), numberMask: 1<<numberBits - 1}
}

// slotsFor returns the least size of a hashed index with the capacity for so many numbers.
func slotsFor(numbers int) int { return (numbers + 2) / 3 * 4 }

func (x *index) home(hash uint32) uint32 { return uint32(uint64(hash) * uint64(x.size) >> 32) }
func (x *index) tag(hash uint32) uint32  { return hash << (x.numberBits & 31) }

// after returns the slot that is probed after another.
func (x *index) after(at uint32) uint32 {
	if int(at)+1 == x.size {
		return 0
	}
	return at + 1
}

// capacity returns how many numbers the index can take.
func (x *index) capacity() int {
	if x.direct {
		return MaxKeys
	}
	return min(x.size/4*3, MaxKeys)
}

// probes is the state of the searches for a run of keys.
type probes struct {
	starts    [runSize]uint32 // slots before which the keys are not
	addresses [runSize]uintptr
}

// prefetch starts each probe at its home slot, and asks for that.
func (x *index) prefetch(hashes []uint32, p *probes) {
	if len(hashes) == 0 {
		return
	}
	for i, hash := range hashes {
		p.starts[i] = x.home(hash)
		p.addresses[i] = raw.Address(x.slots.At(int(p.starts[i])))
	}
	raw.Prefetch(p.addresses[:len(hashes)])
}
