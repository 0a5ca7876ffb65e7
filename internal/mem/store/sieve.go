package store

import "github.com/cgt/cgt/internal/job"

// bitsPerHash keeps a Sieve's false alarms to one in so many.
const bitsPerHash = 64

// A Sieve remembers some hashes, roughly, in little enough memory to stay in the
// cache. It may claim one that it never saw, and it forgets them all when it grows.
type Sieve struct {
	words []uint64 // a power of two of them
	added int
	share job.Account
}

// Add remembers a hash.
func (s *Sieve) Add(b *job.Budget, hash uint32) {
	if s.added++; s.added*bitsPerHash > 64*len(s.words) {
		size := min(max(4*len(s.words), 16), 1<<18)
		s.share.Resize(b, 8*int64(size))
		s.words, s.added = make([]uint64, size), 1
	}
	s.words[hash>>6&uint32(len(s.words)-1)] |= 1 << (hash & 63)
}

// MayHave reports whether the hash may have been added.
func (s *Sieve) MayHave(hash uint32) bool {
	return len(s.words) > 0 && s.words[hash>>6&uint32(len(s.words)-1)]>>(hash&63)&1 != 0
}
