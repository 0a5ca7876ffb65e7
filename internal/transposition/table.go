// Package transposition is the transposition table of an alpha-beta search: a cache of what is known
// about positions, which stays within a budget by forgetting what was cheapest to learn.
//
// A position's hash picks a segment, and in it a bucket of a few entries. Each entry stands beside
// the whole of its position, so no answer rests on a hash. A new entry always gets a place: that of
// the entry in its bucket with the least rank. Rank comes from the nodes that an entry took to find,
// and from how often it has been used since.
package transposition

import (
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	// ageOdds is how many replacements in a bucket, on average, cost one of its entries a rank.
	// So an entry from an old search cannot keep its place for ever.
	ageOdds = 8

	cacheLine = 64
)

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

// Addresses returns those of the cache lines that a look-up of a hash needs, for [raw.Prefetch].
func (t *Table[K]) Addresses(hash uint64) [2]uintptr {
	start := raw.Address(t.bucket(hash))
	return [2]uintptr{start, start + min(uintptr(raw.Size[bucket[K]]())-1, cacheLine)}
}

// Prefetch starts to fetch the bucket of a hash.
func (t *Table[K]) Prefetch(hash uint64) {
	lines := t.Addresses(hash)
	raw.Prefetch(lines[:])
}

// MayHold reports whether some entry has the tag of a hash. If none has, Find will find none.
func (t *Table[K]) MayHold(hash uint64) bool {
	return heads(atomic.LoadUint64(&t.bucket(hash).heads)).tagged(hash) != 0
}

// Find returns the entry of a key, or 0. An entry that is found is likely to be wanted again, and so gains in rank.
func (t *Table[K]) Find(hash uint64, key *K) (found Entry) {
	b := t.bucket(hash)
	h := heads(atomic.LoadUint64(&b.heads))
	tagged := h.tagged(hash)
	if t.Shared && (tagged == 0 || !b.lock(h)) {
		return 0
	}
	if way := b.wayOf(h, tagged, key); way >= 0 {
		found = b.entry(h, way)
		h = h.with(way, found.promoted())
	}
	t.setHeads(b, h)
	return found
}

// Store gives a key an entry. It returns 1 if the key is new, and otherwise 0; the sum is due to [Table.Count].
func (t *Table[K]) Store(hash uint64, key *K, e Entry) (added int64) {
	b := t.bucket(hash)
	h := heads(atomic.LoadUint64(&b.heads))
	if t.Shared && !b.lock(h) {
		return 0
	}
	way := b.wayOf(h, h.tagged(hash), key)
	if way < 0 {
		way, added = b.weakest(h), 1
		if other := int(hash >> 4 % ways); hash>>6%ageOdds == 0 && h.at(way) != 0 {
			h = h.with(other, h.at(other).aged())
		}
		if !t.layout.Flat() && !t.charge(b, way, key) {
			t.setHeads(b, 0)
			return added
		}
		b.keys[way] = *key
	}
	t.setHeads(b, b.put(h, way, e&^tagMask|Entry(hash&tagMask)))
	return added
}

// setHeads ends a change of a bucket, and so unlocks it.
func (t *Table[K]) setHeads(b *bucket[K], h heads) {
	if t.Shared {
		atomic.StoreUint64(&b.heads, uint64(h))
	} else {
		b.heads = uint64(h)
	}
}

// charge accounts for the heap behind a key that is to replace a victim. If that does not fit, it
// drops all the bucket's keys, so that a table of large keys goes on making room for new ones.
func (t *Table[K]) charge(b *bucket[K], victim int, key *K) (fits bool) {
	more := t.layout.HeapBytes(key) - t.layout.HeapBytes(&b.keys[victim])
	if more <= max(t.room(), 0) {
		t.account.Borrow(t.budget, more)
		return true
	}
	t.account.Give(t.budget, t.layout.HeapBytesOfAll(b.keys[:]))
	b.keys = [ways]K{}
	return false
}
