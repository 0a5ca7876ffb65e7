package store

import (
	"math/bits"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// A Frozen is a store that takes no more keys, and has squeezed the empty slots out of its index.
// Beside a key it takes four bytes and a little. Many goroutines may read it.
type Frozen[K comparable] struct {
	store  *Store[K]
	groups paged.Array[group]
}

// A group says which of some slots are in use, and how many before them are.
type group struct{ used, before uint32 }

const groupSize = 32

// Freeze uses up the store. Unlike Compact, it reads the index in order and hashes nothing.
func (s *Store[K]) Freeze(j *job.Job) *Frozen[K] {
	x, f := &s.index, &Frozen[K]{store: s}
	s.keys.Shrink(j.Budget, s.End())
	// The groups may take a byte and a half a key.
	if x.partial || x.size/6 > s.End()+groupSize || !j.Budget.Fits(int64(x.size/4+8)) {
		s.Compact(j)
	}
	f.groups.Grow(j, (x.size+groupSize-1)/groupSize)
	var squeezed [paged.PageSize / 64]uint32
	kept := 0
	for first := 0; first < x.size; first += len(squeezed) {
		j.Poll()
		slots, count := x.slots.From(first)[:min(len(squeezed), x.size-first)], 0
		for lo := 0; lo < len(slots); lo += groupSize {
			g := group{before: uint32(kept + count)}
			for i, held := range slots[lo:min(lo+groupSize, len(slots))] {
				inUse := (held | -held) >> 31
				g.used |= inUse << (i % groupSize)
				squeezed[uint(count)%uint(len(squeezed))] = held
				count += int(inUse)
			}
			*f.groups.At((first + lo) / groupSize) = g
		}
		for rest := squeezed[:count]; len(rest) > 0; {
			n := copy(x.slots.From(kept), rest)
			kept, rest = kept+n, rest[n:]
		}
	}
	x.slots.Shrink(j.Budget, kept)
	return f
}

// slot returns what a slot of the index held.
func (f *Frozen[K]) slot(at uint32) uint32 {
	g, bit := f.groups.At(int(at/groupSize)), uint32(1)<<(at%groupSize)
	if g.used&bit == 0 {
		return 0
	}
	return *f.store.index.slots.At(int(g.before) + bits.OnesCount32(g.used&(bit-1)))
}

// Find returns the number of a key, or None.
func (f *Frozen[K]) Find(key K) uint32 {
	s, x := f.store, &f.store.index
	if x.direct {
		if at := s.ordinal(&key) - x.base; at < uint64(x.size) {
			return f.slot(uint32(at)) - 1
		}
		return None
	}
	var hash [1]uint32
	s.HashAll(hash[:], []K{key})
	for at := x.home(hash[0]); ; at = x.after(at) {
		held := f.slot(at)
		if held == 0 {
			return None
		}
		if number := held ^ x.tag(hash[0]) - 1; number < x.numberMask && *s.keys.At(int(number)) == key {
			return number
		}
	}
}

// Len returns the number of keys.
func (f *Frozen[K]) Len() int { return f.store.Len() }

// All yields each key with its number, in order.
func (f *Frozen[K]) All(yield func(number int, key K) bool) {
	for block := range f.store.Blocks() {
		for i, key := range f.store.Block(block) {
			if !yield(block*BlockSize+i, key) {
				return
			}
		}
	}
}
