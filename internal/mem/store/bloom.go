package store

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/bitset"
)

const (
	bitsPerHash    = 64 // keeps false positives to one in so many
	maxFilterWords = 1 << 18
)

// A BloomFilter remembers some hashes, a bit each, in little enough memory to stay in the
// cache. It may claim one that it never saw, and it forgets them all when it grows.
type BloomFilter struct {
	bits   bitset.Set // a power of two of them
	added  int
	memory job.Account
}

// Add remembers a hash.
func (f *BloomFilter) Add(b *job.Budget, hash uint32) {
	f.added++
	if f.added*bitsPerHash > 64*len(f.bits) {
		words := min(max(4*len(f.bits), 16), maxFilterWords)
		f.memory.Resize(b, 8*int64(words))
		f.bits, f.added = make(bitset.Set, words), 1
	}
	f.bits.Add(f.bit(hash))
}

// MayHave reports whether the hash may have been added.
func (f *BloomFilter) MayHave(hash uint32) bool { return len(f.bits) > 0 && f.bits.Has(f.bit(hash)) }

func (f *BloomFilter) bit(hash uint32) int { return int(hash & uint32(64*len(f.bits)-1)) }

// Release forgets every hash, and gives the memory back to the budget.
func (f *BloomFilter) Release(b *job.Budget) {
	f.bits, f.added = nil, 0
	f.memory.Close(b)
}
