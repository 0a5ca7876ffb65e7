package transposition

import (
	"math/bits"

	"github.com/cgt/cgt/internal/mem/raw"
)

// A Recent is a table for one goroutine, small enough to stay in the processor's cache, in which
// each entry replaces the one before. The zero Recent holds nothing.
type Recent[K comparable] struct {
	slots []slot[K] // a power of two of them, or none
}

type slot[K comparable] struct {
	key   K
	entry Entry
}

// NewRecent returns a table of at most so many bytes. It does not count what is behind its keys.
func NewRecent[K comparable](bytes int64) Recent[K] {
	return Recent[K]{make([]slot[K], RecentBytes[K](bytes)/int64(raw.Size[slot[K]]()))}
}

// RecentBytes returns how many of so many bytes NewRecent would use.
func RecentBytes[K comparable](bytes int64) int64 {
	size := int64(raw.Size[slot[K]]())
	return size * (1 << bits.Len64(uint64(bytes/size)) >> 1)
}

// Bytes returns the heap that r holds.
func (r *Recent[K]) Bytes() int64 { return int64(len(r.slots) * raw.Size[slot[K]]()) }

// Find returns the entry of a key, or 0.
func (r *Recent[K]) Find(hash uint64, key *K) Entry {
	if i := uint(hash>>32) & uint(len(r.slots)-1); i < uint(len(r.slots)) && r.slots[i].key == *key {
		return r.slots[i].entry
	}
	return 0
}

// Store gives a key an entry.
func (r *Recent[K]) Store(hash uint64, key *K, e Entry) {
	if i := uint(hash>>32) & uint(len(r.slots)-1); i < uint(len(r.slots)) {
		r.slots[i].key = *key
		r.slots[i].entry = e
	}
}
