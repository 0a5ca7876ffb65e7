// Package transposition is the table of an alpha-beta search: a cache of what is known about
// positions, which stays within a number of bytes by forgetting what was cheapest to learn.
//
// A position's hash picks a shard, and in it a bucket of two entries. The first keeps the entry
// that took the most work, and the second takes whatever comes. Each entry stands beside the
// whole of its position, so no answer rests on a hash. The shards change size one at a time,
// so that growing neither pauses a search for long nor holds two tables at once.
//
// A table may start with narrow entries. It refuses one that does not fit, and at the
// next Grow it empties itself and turns to wide ones for good.
package transposition

import (
	"sync/atomic"

	"github.com/cgt/cgt/internal/mem/raw"
)

// ageOdds is how many entries the first of a bucket outranks, on average, before it loses a rank.
const ageOdds = 16

// A Table maps positions to entries. While Shared is set, many goroutines may call Find,
// Store and Addresses. A goroutine that meets another in a bucket finds or stores nothing.
type Table[K comparable] struct {
	raw.StableHasher[K]
	Shared bool

	wide        bool
	bucketBytes int64
	lines       int
	shards      []shard[K] // a power of two of them
	layout      raw.Layout[K]
	buckets     int64 // in all the shards
	held        Tally
	turn        int // counts the shards that have been shrunk
}

// A Tally counts entries, and the bytes of heap behind their keys.
type Tally struct {
	Entries, Text int64
	Refused       bool // an entry was too wide for the table
}

// New returns a table of one bucket, with wide entries or narrow ones.
func New[K comparable](wide bool) *Table[K] {
	t := &Table[K]{StableHasher: raw.NewStableHasher[K](), layout: raw.LayoutOf[K]()}
	t.empty(wide)
	return t
}

func (t *Table[K]) shard(hash uint64) *shard[K] { return &t.shards[int(hash>>48)&(len(t.shards)-1)] }

// Addresses returns where the bucket of a hash starts and ends, for [raw.Prefetch].
func (t *Table[K]) Addresses(hash uint64) (first, last uintptr) {
	first = t.shard(hash).address(hash)
	return first, first + uintptr(t.bucketBytes) - 1
}

// Prefetch starts to fetch the bucket of a hash.
func (t *Table[K]) Prefetch(hash uint64) {
	var lines [2]uintptr
	lines[0], lines[1] = t.Addresses(hash)
	raw.Prefetch(lines[:t.lines])
}

// Lines returns how many of the two Addresses are worth fetching: one, if no bucket crosses a cache line.
func (t *Table[K]) Lines() int { return t.lines }

// Find returns the entry of a key, or 0.
func (t *Table[K]) Find(hash uint64, key *K) Entry {
	s := t.shard(hash)
	b, keys := s.at(index(hash, s.len()))
	head := atomic.LoadUint64(b.head)
	first, second := b.entries(head)
	if (first^hash)&tagMask != 0 && (second^hash)&tagMask != 0 {
		return 0
	}
	if t.Shared {
		if !b.lock(head) {
			return 0
		}
		first, second = b.entries(head)
	}
	var found uint64
	if holds(first, hash) && keys[0] == *key {
		found = first
	} else if holds(second, hash) && keys[1] == *key {
		found = second
	}
	if t.Shared {
		atomic.StoreUint64(b.head, head)
	}
	return b.whole(found)
}

// holds reports whether an entry may be that of a key with the given hash.
func holds(entry, hash uint64) bool { return (entry^hash)&tagMask == 0 && entry != 0 }

// Store gives a key an entry, which must have its work or era. It adds what the table gained
// to the caller's tally, which is due to [Table.Settle].
func (t *Table[K]) Store(hash uint64, key *K, e Entry, gained *Tally) {
	entry := uint64(e)
	if !t.wide {
		var fits bool
		if entry, fits = narrow(e); !fits {
			gained.Refused = true
			return
		}
	}
	entry = entry&^tagMask | hash&tagMask
	s := t.shard(hash)
	b, keys := s.at(index(hash, s.len()))
	head := atomic.LoadUint64(b.head)
	if t.Shared && !b.lock(head) {
		return
	}
	first, second := b.entries(head)
	if holds(first, hash) && keys[0] == *key {
		first = entry
	} else {
		// The second entry goes in any case: it is this key's old one, or the one to forget.
		if second == 0 {
			gained.Entries++
		}
		if !t.layout.Flat() {
			gained.Text += t.layout.HeapBytes(key) - t.layout.HeapBytes(&keys[1])
		}
		if e.rank() >= b.whole(first).rank() {
			keys[1], second = keys[0], first
			keys[0], first = *key, entry
		} else {
			keys[1], second = *key, entry
			// Now and then the first entry pays for its place, so that one from an old question cannot keep it for ever.
			if hash>>4%ageOdds == 0 {
				first = uint64(Entry(first).aged()) // which reads only the bits that both forms share
			}
		}
	}
	if t.Shared {
		b.putAndUnlock(first, second)
	} else {
		b.put(first, second)
	}
}
