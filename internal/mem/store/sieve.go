package store

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/bitset"
)

const (
	bitsPerHash   = 64 // keeps a Sieve's false alarms to one in so many
	maxSieveWords = 1 << 18
)

// A Sieve remembers some hashes, roughly, in little enough memory to stay in the
// cache. It may claim one that it never saw, and it forgets them all when it grows.
type Sieve struct {
	bits   bitset.Set // a power of two of them
	added  int
	memory job.Account
}

// Add remembers a hash.
func (s *Sieve) Add(b *job.Budget, hash uint32) {
	s.added++
	if s.added*bitsPerHash > 64*len(s.bits) {
		words := min(max(4*len(s.bits), 16), maxSieveWords)
		s.memory.Resize(b, 8*int64(words))
		s.bits, s.added = make(bitset.Set, words), 1
	}
	s.bits.Add(s.bit(hash))
}

// MayHave reports whether the hash may have been added.
func (s *Sieve) MayHave(hash uint32) bool { return len(s.bits) > 0 && s.bits.Has(s.bit(hash)) }

func (s *Sieve) bit(hash uint32) int { return int(hash & uint32(64*len(s.bits)-1)) }

// Release forgets every hash, and gives the memory back to the budget.
func (s *Sieve) Release(b *job.Budget) {
	s.bits, s.added = nil, 0
	s.memory.Close(b)
}
