package store

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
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
	directSpread = 4
	maxSlots     = 1 << (29 + bits.UintSize/32)
)

type index struct {
	slots  paged.Array[uint32]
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

// MakeRoom grows the store so that a writer can add at least the first of the waiting keys.
func (s *Store[K]) MakeRoom(j *job.Job, waiting []K) {
	need := s.End() + 1
	if s.gaps != nil {
		need += (j.WorkerCount() + 1) * BlockSize
	}
	if need > MaxKeys {
		job.Exceed("a hash table holds at most %d positions; number them and use Tabulate", MaxKeys)
	}
	s.keys.Reserve(j, need)
	x := &s.index
	if need > x.room() || x.direct && s.ordinal(&waiting[0])-x.base >= uint64(x.size) {
		s.plan(j, need, waiting)
	}
	s.Refresh(j)
}

// plan chooses the form and size of the next index.
func (s *Store[K]) plan(j *job.Job, need int, waiting []K) {
	next := index{bits: uint8(max(bits.Len(uint(need+need/3)), leastBits))}
	affordable := func(slots int) bool { return j.Budget.Fits(8 * int64(slots-s.index.slots.Len())) }
	if next.size = 1 << next.bits; next.size <= cheapSlots && affordable(2*next.size) {
		next.bits, next.size = next.bits+1, 2*next.size
	}
	if lo, hi, dense := s.span(j, need, waiting); dense {
		// Leave as much again to grow into, most of it on the side that overflowed.
		width := hi - lo + 1
		spare := max(width, 16)
		below := spare / 8
		if first := s.ordinal(&waiting[0]); first-lo < hi-first {
			below = spare - below
		}
		if size := int(width + spare); size <= next.size || affordable(size) {
			next = index{direct: true, base: lo - min(lo, below), size: size}
		}
	}
	j.Budget.Require(4 * int64(next.size-s.index.slots.Len()))
	next.slots = s.index.slots
	s.index, s.stale = next, true
}

// span returns the least and greatest ordinals, if the keys are dense enough for a direct index.
func (s *Store[K]) span(j *job.Job, count int, waiting []K) (lo, hi uint64, dense bool) {
	if !s.Integer {
		return 0, 0, false
	}
	lo = math.MaxUint64
	widest := min(directSpread*uint64(count)+64, maxSlots/4)
	widen := func(keys []K) bool {
		for i := range keys {
			lo, hi = min(lo, s.ordinal(&keys[i])), max(hi, s.ordinal(&keys[i]))
		}
		return hi-lo < widest
	}
	dense = widen(waiting)
	for block := 0; dense && block < s.Blocks(); block++ {
		j.Poll()
		dense = widen(s.Block(block))
	}
	return lo, hi, dense
}

// Refresh rebuilds the index if that is due. After a job that ended early it
// must be called before any other method.
func (s *Store[K]) Refresh(j *job.Job) {
	if x := &s.index; s.stale {
		s.own.end = s.own.next
		j.Each(min(x.slots.Len(), x.size), paged.PageSize, func(_, lo, hi int) { x.slots.Clear(lo, hi) })
		x.slots.Grow(j, x.size)
		const step = 64
		shared := j.WorkerCount() > 1 && s.Blocks() > step
		j.Each(s.Blocks(), step, func(_, lo, hi int) {
			for block := lo; block < hi; block++ {
				j.Poll()
				s.reindex(s.Block(block), uint32(block*BlockSize), shared)
			}
		})
		s.stale = false
	}
	s.own.end = min(s.keys.Len(), s.index.room())
}

// reindex enters the keys of a block, numbered from first, which are known to be new.
func (s *Store[K]) reindex(keys []K, first uint32, shared bool) {
	x := &s.index
	if x.direct {
		for i := range keys {
			*x.slots.At(int(s.ordinal(&keys[i]) - x.base)) = first + uint32(i) + 1
		}
		return
	}
	var buffer [BlockSize]uint32
	hashes := buffer[:len(keys)]
	s.HashAll(hashes, keys)
	for i := 0; i < len(hashes); i += runSize {
		x.prefetch(hashes[i:min(i+runSize, len(hashes))])
	}
	for i, hash := range hashes {
		for at := x.home(hash); ; at = (at + 1) & uint32(x.size-1) {
			slot := x.slots.At(int(at))
			if atomic.LoadUint32(slot) == 0 && occupy(slot, x.tag(hash)|(first+uint32(i)+1), shared) {
				break
			}
		}
	}
}

// occupy fills a slot that was seen empty. It fails only if another writer came first.
func occupy(slot *uint32, with uint32, shared bool) bool {
	if shared {
		return atomic.CompareAndSwapUint32(slot, 0, with)
	}
	*slot = with
	return true
}

// Keep drops the keys for which keep is false and renumbers the rest in order.
// It is not for a store that has been written concurrently.
func (s *Store[K]) Keep(b *job.Budget, keep func(number int) bool) {
	kept, heapBytes := 0, int64(0)
	for number := range s.End() {
		if key := s.keys.At(number); keep(number) {
			heapBytes += s.Weight(key)
			*s.keys.At(kept) = *key
			kept++
		}
	}
	s.keys.Clear(kept, s.End())
	b.Adjust(heapBytes - s.heapBytes.Swap(heapBytes))
	s.own.next, s.stale = kept, true
}
