// Package transposition is the table of an alpha-beta search: a cache of what is known about
// positions, which stays within a number of bytes by forgetting what was cheapest to learn.
//
// A position's hash picks a shard, and in it a bucket of two entries. The first keeps the entry
// that took the most work, and the second takes whatever comes. Each entry stands beside the
// whole of its position, so no answer rests on a hash. The shards change size one at a time,
// so that growing neither pauses a search for long nor holds two tables at once.
package transposition

import (
	"sync/atomic"

	"github.com/cgt/cgt/internal/mem/raw"
)

// locked stands in for the first entry of a bucket while a worker reads or writes its keys.
const locked Entry = 1 << valueShift

// ageOdds is how many entries the first of a bucket outranks, on average, before it loses a rank.
const ageOdds = 16

type bucket[K comparable] struct {
	_       [0]atomic.Uint64 // aligns the entries on 32-bit machines
	entries [2]uint64
	keys    [2]K
}

// A Table maps positions to entries. While Shared is set, many goroutines may call Find,
// Store and Addresses. A goroutine that meets another in a bucket finds or stores nothing.
type Table[K comparable] struct {
	raw.StableHasher[K]
	Shared bool

	shards  [][]bucket[K] // a power of two of them
	layout  raw.Layout[K]
	buckets int64 // in all the shards
	held    Tally
	turn    int // counts the shards that have been shrunk
}

// A Tally counts entries, and the bytes of heap behind their keys.
type Tally struct{ Entries, Text int64 }

// New returns a table of one bucket.
func New[K comparable]() *Table[K] {
	t := &Table[K]{StableHasher: raw.NewStableHasher[K](), layout: raw.LayoutOf[K]()}
	t.empty()
	return t
}

func (t *Table[K]) bucket(hash uint64) *bucket[K] {
	shard := t.shards[int(hash>>48)&(len(t.shards)-1)]
	return &shard[uint64(uint32(hash>>16))*uint64(len(shard))>>32]
}

// Addresses returns where the bucket of a hash starts and ends, for [raw.Prefetch].
func (t *Table[K]) Addresses(hash uint64) (first, last uintptr) {
	first = raw.Address(t.bucket(hash))
	return first, first + uintptr(raw.Size[bucket[K]]()-1)
}

// Prefetch starts to fetch the bucket of a hash.
func (t *Table[K]) Prefetch(hash uint64) {
	var lines [2]uintptr
	lines[0], lines[1] = t.Addresses(hash)
	raw.Prefetch(lines[:t.Lines()])
}

// Lines returns how many of the two Addresses are worth fetching: one, if no bucket crosses a cache line.
func (t *Table[K]) Lines() int {
	if 64%raw.Size[bucket[K]]() == 0 {
		return 1
	}
	return 2
}

// Find returns the entry of a key, or 0.
func (t *Table[K]) Find(hash uint64, key *K) Entry {
	b := t.bucket(hash)
	first, second := atomic.LoadUint64(&b.entries[0]), atomic.LoadUint64(&b.entries[1])
	if (first^hash)&tagMask != 0 && (second^hash)&tagMask != 0 {
		return 0
	}
	if t.Shared {
		if !b.lock(first) {
			return 0
		}
		second = atomic.LoadUint64(&b.entries[1])
	}
	var found uint64
	if holds(first, hash) && b.keys[0] == *key {
		found = first
	} else if holds(second, hash) && b.keys[1] == *key {
		found = second
	}
	if t.Shared {
		atomic.StoreUint64(&b.entries[0], first)
	}
	return Entry(found)
}

// holds reports whether an entry may be that of a key with the given hash.
func holds(entry, hash uint64) bool { return (entry^hash)&tagMask == 0 && entry != 0 }

// lock takes a bucket whose first entry was just read. Storing the first entry gives it back.
func (b *bucket[K]) lock(first uint64) bool {
	return Entry(first) != locked && atomic.CompareAndSwapUint64(&b.entries[0], first, uint64(locked))
}

// Store gives a key an entry, which must have its work or era. It adds what the table gained
// to the caller's tally, which is due to [Table.Settle].
func (t *Table[K]) Store(hash uint64, key *K, e Entry, gained *Tally) {
	b := t.bucket(hash)
	first := atomic.LoadUint64(&b.entries[0])
	if t.Shared && !b.lock(first) {
		return
	}
	entry, second := uint64(e&^tagMask)|hash&tagMask, atomic.LoadUint64(&b.entries[1])
	if holds(first, hash) && b.keys[0] == *key {
		first = entry
	} else {
		// The second entry goes in any case: it is this key's old one, or the one to forget.
		if second == 0 {
			gained.Entries++
		}
		if !t.layout.Flat() {
			gained.Text += t.layout.Weight(key) - t.layout.Weight(&b.keys[1])
		}
		if e.rank() >= Entry(first).rank() {
			b.keys[1], second = b.keys[0], first
			b.keys[0], first = *key, entry
		} else {
			b.keys[1], second = *key, entry
			// Now and then the first entry pays for its place, so that one from an old question cannot keep it for ever.
			if hash>>4%ageOdds == 0 {
				first = uint64(Entry(first).aged())
			}
		}
	}
	if t.Shared {
		atomic.StoreUint64(&b.entries[1], second)
		atomic.StoreUint64(&b.entries[0], first)
	} else {
		b.entries = [2]uint64{first, second}
	}
}
