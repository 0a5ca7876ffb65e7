// Package transposition is the transposition table of an alpha-beta search: a cache of what is known
// about positions, which stays within a budget by forgetting what was cheapest to learn.
//
// A position's hash picks a segment, and in it a bucket of a few entries. Each entry stands beside
// the whole of its position, so no answer rests on a hash. A new entry always gets a place: that of
// the entry in its bucket that took the fewest nodes.
package transposition

import (
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	ways = 4
	// ageOdds is how many replacements in a bucket, on average, cost one of its entries a rank.
	// So an entry from an old search cannot keep its place for ever.
	ageOdds = 4
	// locked stands in for a bucket's first entry while a worker reads or writes its keys. No entry has its rank, 0.
	locked = 1 << valueShift

	cacheLine = 64
)

type bucket[K comparable] struct {
	_       [0]atomic.Uint64 // aligns the entries on 32-bit machines
	entries [ways]uint64
	keys    [ways]K
}

// A Table maps positions to entries. While Shared is set, many goroutines may call Find,
// Store and Addresses. A goroutine that meets another in a bucket finds or stores nothing.
type Table[K comparable] struct {
	raw.StableHasher[K]
	Shared bool

	directory [][]bucket[K] // a power of two of segments, all of one length; see size.go
	segments  int           // how many of them are distinct
	added     int64         // the keys that have been stored, those that are forgotten included

	layout  raw.Layout[K]
	budget  *job.Budget
	reserve int64 // of the budget, which the table leaves free
	account job.Account
}

// New returns a table of one bucket. It will leave so many bytes of the budget free.
func New[K comparable](budget *job.Budget, reserve int64) *Table[K] {
	t := &Table[K]{StableHasher: raw.NewStableHasher[K](), layout: raw.LayoutOf[K](), budget: budget, reserve: reserve}
	t.Clear()
	return t
}

func (t *Table[K]) bucket(hash uint64) *bucket[K] {
	segment := t.directory[int(hash>>segmentShift)&(len(t.directory)-1)]
	return &segment[uint64(uint32(hash>>8))*uint64(len(segment))>>32]
}

// Addresses appends those of the cache lines that a look-up of a hash needs, for [raw.Prefetch].
func (t *Table[K]) Addresses(dst []uintptr, hash uint64) []uintptr {
	start, size := raw.Address(t.bucket(hash)), uintptr(raw.Size[bucket[K]]())
	if cacheLine%size == 0 {
		return append(dst, start)
	}
	return append(dst, start, start+min(size-1, cacheLine))
}

// Prefetch starts to fetch the bucket of a hash.
func (t *Table[K]) Prefetch(hash uint64) {
	var lines [2]uintptr
	raw.Prefetch(t.Addresses(lines[:0], hash))
}

// MayHold reports whether some entry has the tag of a hash. If none has, Find will find none.
func (t *Table[K]) MayHold(hash uint64) bool { return t.bucket(hash).mayHold(hash) }

func (b *bucket[K]) mayHold(hash uint64) bool {
	return (atomic.LoadUint64(&b.entries[0])^hash)&tagMask == 0 || (atomic.LoadUint64(&b.entries[1])^hash)&tagMask == 0 ||
		(atomic.LoadUint64(&b.entries[2])^hash)&tagMask == 0 || (atomic.LoadUint64(&b.entries[3])^hash)&tagMask == 0
}

// lock takes a bucket and returns its first entry. Storing that gives the bucket back.
func (b *bucket[K]) lock() (first uint64, ok bool) {
	first = atomic.LoadUint64(&b.entries[0])
	return first, first != locked && atomic.CompareAndSwapUint64(&b.entries[0], first, locked)
}

// Find returns the entry of a key, or 0.
func (t *Table[K]) Find(hash uint64, key *K) (found Entry) {
	b := t.bucket(hash)
	if !t.Shared {
		for i := range ways {
			if e := b.entries[i]; (e^hash)&tagMask == 0 && e != 0 && b.keys[i] == *key {
				return Entry(e)
			}
		}
		return 0
	}
	if !b.mayHold(hash) {
		return 0
	}
	first, ok := b.lock()
	if !ok {
		return 0
	}
	entries := b.entries
	entries[0] = first
	for i, e := range entries {
		if (e^hash)&tagMask == 0 && e != 0 && b.keys[i] == *key {
			found = Entry(e)
		}
	}
	atomic.StoreUint64(&b.entries[0], first)
	return found
}

// Store gives a key an entry. It returns 1 if the key is new, and otherwise 0; the sum is due to [Table.Grow].
func (t *Table[K]) Store(hash uint64, key *K, e Entry) (added int64) {
	b := t.bucket(hash)
	if !t.Shared {
		return t.put(&b.entries, &b.keys, hash, key, e)
	}
	first, ok := b.lock()
	if !ok {
		return 0
	}
	var entries [ways]uint64
	entries[0] = first
	copy(entries[1:], b.entries[1:])
	added = t.put(&entries, &b.keys, hash, key, e)
	for i := ways - 1; i >= 0; i-- {
		if i == 0 || entries[i] != b.entries[i] {
			atomic.StoreUint64(&b.entries[i], entries[i])
		}
	}
	return added
}

// put is Store in a bucket that no other worker can change.
func (t *Table[K]) put(entries *[ways]uint64, keys *[ways]K, hash uint64, key *K, e Entry) (added int64) {
	entry := uint64(e)&^tagMask | hash&tagMask
	least := maxRank*ways + ways // a rank and a way in one number, so that finding the least takes no branch
	for i, old := range entries {
		if (old^hash)&tagMask == 0 && old != 0 && keys[i] == *key {
			entries[i] = entry
			return 0
		}
		least = min(least, Entry(old).rank()*ways+i)
	}
	victim := least & (ways - 1)
	if least >= ways && hash>>6%ageOdds == 0 {
		i := hash >> 4 % ways
		entries[i] = uint64(Entry(entries[i]).aged())
	}
	if !t.layout.Flat() && !t.charge(entries, keys, victim, key) {
		return 1
	}
	entries[victim], keys[victim] = entry, *key
	return 1
}

// charge accounts for the heap behind a key that is to replace a victim. If that does not
// fit, it empties the bucket, so that a table of large keys goes on making room for new ones.
func (t *Table[K]) charge(entries *[ways]uint64, keys *[ways]K, victim int, key *K) (fits bool) {
	more := t.layout.HeapBytes(key) - t.layout.HeapBytes(&keys[victim])
	if more <= max(t.room(), 0) {
		t.account.Borrow(t.budget, more)
		return true
	}
	t.account.Give(t.budget, t.layout.HeapBytesOfAll(keys[:]))
	*entries, *keys = [ways]uint64{}, [ways]K{}
	return false
}
