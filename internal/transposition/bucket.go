package transposition

import (
	"sync/atomic"

	"github.com/cgt/cgt/internal/mem/raw"
)

// A narrowBucket has both of its entries in one word, the first in the low half.
type narrowBucket[K comparable] struct {
	_    [0]atomic.Uint64 // aligns the words on 32-bit machines
	head uint64
	keys [2]K
}

type wideBucket[K comparable] struct {
	_          [0]atomic.Uint64
	head, tail uint64
	keys       [2]K
}

// A shard has buckets of one kind.
type shard[K comparable] struct {
	narrow []narrowBucket[K]
	wide   []wideBucket[K]
}

func newShard[K comparable](buckets int, wide bool) (s shard[K]) {
	if wide {
		s.wide = make([]wideBucket[K], buckets)
	} else {
		s.narrow = make([]narrowBucket[K], buckets)
	}
	clear(s.wide) // a fresh page that is read before it is written faults twice
	clear(s.narrow)
	return s
}

func (s *shard[K]) len() int { return len(s.narrow) + len(s.wide) }

// index returns the bucket of a hash among so many.
func index(hash uint64, buckets int) int {
	return int(uint64(uint32(hash>>16)) * uint64(buckets) >> 32)
}

// address returns where the bucket of a hash starts.
func (s *shard[K]) address(hash uint64) uintptr {
	if s.wide == nil {
		return raw.Address(&s.narrow[index(hash, len(s.narrow))])
	}
	return raw.Address(&s.wide[index(hash, len(s.wide))])
}

// at returns a bucket's words and its keys.
func (s *shard[K]) at(i int) (bucket, *[2]K) {
	if s.wide == nil {
		b := &s.narrow[i]
		return bucket{&b.head, nil}, &b.keys
	}
	b := &s.wide[i]
	return bucket{&b.head, &b.tail}, &b.keys
}

// A bucket is the words of either kind: a narrow one has no tail. Its methods take and give
// entries as they are stored, and both forms have their tag, work and doubt in the same bits.
type bucket struct{ head, tail *uint64 }

// locked stands in for the head of a bucket while a worker reads or writes its keys. No entries give it.
const locked = 1 << 32

// lock takes a bucket whose head was just read. Storing the head gives it back.
func (b bucket) lock(head uint64) bool {
	return head != locked && atomic.CompareAndSwapUint64(b.head, head, locked)
}

// entries returns the entries of a bucket whose head was just read.
func (b bucket) entries(head uint64) (first, second uint64) {
	if b.tail == nil {
		return uint64(uint32(head)), head >> 32
	}
	return head, atomic.LoadUint64(b.tail)
}

// whole returns a stored entry as an Entry.
func (b bucket) whole(stored uint64) Entry {
	if b.tail == nil {
		return widen(stored)
	}
	return Entry(stored)
}

// put replaces the entries of a bucket that no other worker can reach.
func (b bucket) put(first, second uint64) {
	if b.tail == nil {
		first |= second << 32
	} else {
		*b.tail = second
	}
	*b.head = first
}

// putAndUnlock replaces the entries of a bucket that is locked.
func (b bucket) putAndUnlock(first, second uint64) {
	if b.tail == nil {
		first |= second << 32
	} else {
		atomic.StoreUint64(b.tail, second)
	}
	atomic.StoreUint64(b.head, first)
}
