// Package transposition is the transposition table of an alpha-beta search: a cache of what is known
// about positions, which stays within a budget by forgetting what was cheapest to learn.
//
// A position's hash picks a segment, and in it a bucket of a few entries. Each entry stands beside
// the whole of its position, so no answer rests on a hash. A new entry always gets a place: that of
// the entry in its bucket with the least rank. Rank comes from the nodes that an entry took to find,
// and from how often it has been used since.
package transposition

import (
	"math/bits"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	ways = 4
	// ageOdds is how many replacements in a bucket, on average, cost one of its entries a rank.
	// So an entry from an old search cannot keep its place for ever.
	ageOdds = 8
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

// Second returns the hash under which a key may have a second entry, in the same bucket.
func Second(hash uint64) uint64 { return hash ^ 1 }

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
func (t *Table[K]) MayHold(hash uint64) bool {
	e := &t.bucket(hash).entries
	return tagged(atomic.LoadUint64(&e[0]), atomic.LoadUint64(&e[1]), atomic.LoadUint64(&e[2]), atomic.LoadUint64(&e[3]), hash) != 0
}

// tagged returns a set of the entries that have the tag of a hash, with bit 8*i+4 for the i-th.
// It takes no branch, since where the tag is cannot be foreseen.
func tagged(a, b, c, d, hash uint64) uint32 {
	const each = 0x01010101
	tags := uint32(uint8(a)) | uint32(uint8(b))<<8 | uint32(uint8(c))<<16 | uint32(d)<<24
	return ^((tags^uint32(uint8(hash))*each)&(tagMask*each) + tagMask*each) & ((tagMask + 1) * each)
}

// wayOf returns the way that holds a key, or -1.
func wayOf[K comparable](e *[ways]uint64, keys *[ways]K, hash uint64, key *K) int {
	for set := tagged(e[0], e[1], e[2], e[3], hash); set != 0; set &= set - 1 {
		if i := bits.TrailingZeros32(set) >> 3 & (ways - 1); keys[i] == *key && e[i] != 0 {
			return i
		}
	}
	return -1
}

// lock takes a bucket and returns its first entry. Storing that gives the bucket back.
func (b *bucket[K]) lock() (first uint64, ok bool) {
	first = atomic.LoadUint64(&b.entries[0])
	return first, first != locked && atomic.CompareAndSwapUint64(&b.entries[0], first, locked)
}

// Find returns the entry of a key, or 0. An entry that is found is likely to be wanted again, and so gains in rank.
func (t *Table[K]) Find(hash uint64, key *K) (found Entry) {
	b := t.bucket(hash)
	entries := &b.entries
	if t.Shared {
		if !t.MayHold(hash) {
			return 0
		}
		first, ok := b.lock()
		if !ok {
			return 0
		}
		entries = &[ways]uint64{first, b.entries[1], b.entries[2], b.entries[3]}
	}
	if way := wayOf(entries, &b.keys, hash, key); way >= 0 {
		found = Entry(entries[way])
		entries[way] = uint64(found.promoted())
	}
	if t.Shared {
		b.unlock(entries)
	}
	return found
}

// Store gives a key an entry. It returns 1 if the key is new, and otherwise 0; the sum is due to [Table.Grow].
func (t *Table[K]) Store(hash uint64, key *K, e Entry) (added int64) {
	b := t.bucket(hash)
	entries := &b.entries
	if t.Shared {
		first, ok := b.lock()
		if !ok {
			return 0
		}
		entries = &[ways]uint64{first, b.entries[1], b.entries[2], b.entries[3]}
	}
	way := wayOf(entries, &b.keys, hash, key)
	if way < 0 {
		// A rank and a way make one number, so that finding the least takes no branch.
		least := min(Entry(entries[0]).rank()*ways, Entry(entries[1]).rank()*ways+1, Entry(entries[2]).rank()*ways+2, Entry(entries[3]).rank()*ways+3)
		way, added = least&(ways-1), 1
		if least >= ways && hash>>6%ageOdds == 0 {
			entries[hash>>4%ways] = uint64(Entry(entries[hash>>4%ways]).aged())
		}
		if t.layout.Flat() || t.charge(entries, &b.keys, way, key) {
			b.keys[way] = *key
		} else {
			way = -1
		}
	}
	if way >= 0 {
		entries[way] = uint64(e)&^tagMask | hash&tagMask
	}
	if t.Shared {
		b.unlock(entries)
	}
	return added
}

// unlock gives back a bucket with new entries.
func (b *bucket[K]) unlock(entries *[ways]uint64) {
	for i := 1; i < ways; i++ {
		if entries[i] != b.entries[i] {
			atomic.StoreUint64(&b.entries[i], entries[i])
		}
	}
	atomic.StoreUint64(&b.entries[0], entries[0])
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
