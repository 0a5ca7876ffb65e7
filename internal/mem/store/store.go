// Package store numbers keys in the order in which it first sees them.
//
// The keys lie in one array, by number. Beside it is an index of 32-bit slots,
// each empty (0) or holding a number plus one, in one of two forms:
//
//   - Hashed: open addressing with linear probing. The bits of a slot that the
//     number does not need hold more of the hash, so a probe seldom reads a wrong key.
//   - Direct, for integers that lie close together: the slot of a key is its
//     distance from a base, so neighbours share a cache line and nothing collides.
//     It takes a position of the multiply game from 164 ns to 48.
//
// The index is built anew from the keys whenever it is outgrown, and its form
// is chosen then. Near the memory limit its size is what leaves room for the keys
// that will fill it. Keys come in batches, so that their cache misses overlap.
package store

import (
	"math"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	// None is the number of a key that is not in the store.
	None = math.MaxUint32
	// MaxKeys is the most keys that a store holds.
	MaxKeys = 1_000_000_000
)

// A Store is a numbered set of keys. Many goroutines may search it while none adds.
type Store[K comparable] struct {
	raw.StableHasher[K]
	raw.Layout[K]
	signBit uint64 // of a signed integer key

	keys  paged.Array[K]
	index index
	own   Writer[K] // for one goroutine; own.next is the count of numbers handed out

	strings  job.Account // the heap behind the keys
	gaps     []uint8     // for each block, the numbers left unused at its end
	gapTotal int
}

// New returns an empty store.
func New[K comparable]() *Store[K] {
	s := &Store[K]{StableHasher: raw.NewStableHasher[K](), Layout: raw.LayoutOf[K]()}
	if s.Signed {
		s.signBit = 1 << (8*raw.Size[K]() - 1)
	}
	s.index.form = hashedForm(0)
	s.index.slots.Grow(new(job.Job), s.index.size) // its few bytes are charged to no budget
	s.own.store = s
	return s
}

// ordinal maps integer keys to unsigned ones in the same order.
func (s *Store[K]) ordinal(key *K) uint64 { return raw.Word(key) ^ s.signBit }

// Len returns the number of keys.
func (s *Store[K]) Len() int { return s.own.next - s.gapTotal }

// End returns one more than the largest number. It exceeds Len only after [Store.Concurrently].
func (s *Store[K]) End() int { return s.own.next }

// Hashed reports whether a search costs a hash, and most likely a cache miss.
func (s *Store[K]) Hashed() bool { return !s.index.direct }

// Keys returns the key with a number, as a slice of one, for reading.
func (s *Store[K]) Keys(number uint32) []K { return s.keys.From(int(number))[:1] }

// FindAll sets numbers[i] to the number of keys[i], or to None.
func (s *Store[K]) FindAll(numbers []uint32, keys []K) { s.visit(numbers, keys, nil) }

// AddAll sets numbers[i] to the number of keys[i], adding the key if it is new.
func (s *Store[K]) AddAll(j *job.Job, numbers []uint32, keys []K) {
	for {
		n := s.own.Add(j, numbers, keys)
		if n == len(keys) {
			return
		}
		numbers, keys = numbers[n:], keys[n:]
		s.Grow(j, keys)
	}
}

// Find returns the number of one key, or None.
func (s *Store[K]) Find(key K) uint32 {
	var number [1]uint32
	s.visit(number[:], []K{key}, nil)
	return number[0]
}

// visit looks up the keys in order. With a writer it adds those that are
// missing, as far as there is capacity. It returns the count of keys dealt with.
func (s *Store[K]) visit(numbers []uint32, keys []K, w *Writer[K]) int {
	if s.index.direct {
		return s.visitDirect(numbers, keys, w)
	}
	hashes := numbers[:len(keys)]
	s.HashAll(hashes, keys)
	if s.index.size <= cachedSlots || len(keys) == 1 {
		return s.probe(hashes, nil, keys, w)
	}
	// A pipeline: while one run is probed, the keys of the next and the slots of the
	// third are on their way. It takes a position of Connect Four from 234 ns to 156.
	run := func(i int) []uint32 { return hashes[min(i, len(keys)):min(i+runSize, len(keys))] }
	var runs [3]probes
	now, next, third := &runs[0], &runs[1], &runs[2]
	s.index.prefetch(run(0), now)
	s.index.prefetch(run(runSize), next)
	s.prefetchKeys(run(0), now)
	for i := 0; i < len(keys); i += runSize {
		s.index.prefetch(run(i+2*runSize), third)
		s.prefetchKeys(run(i+runSize), next)
		if n := s.probe(run(i), &now.starts, keys[i:], w); n < len(run(i)) {
			return i + n
		}
		now, next, third = next, third, now
	}
	return len(keys)
}

// prefetchKeys moves each probe on to the first slot that is empty or has its tag, and asks for the key there.
func (s *Store[K]) prefetchKeys(hashes []uint32, p *probes) {
	if len(hashes) == 0 {
		return
	}
	x := &s.index
	raw.SkipMismatches(p.starts[:], hashes, p.addresses[:], x.numberBits) // with no branch to mispredict
	for i, hash := range hashes {
		at, tag := p.starts[i], x.tag(hash)
		if int(at) >= x.size {
			at = 0 // every slot up to the end was a mismatch
		}
		held := atomic.LoadUint32(x.slots.At(int(at)))
		// One branch tests both ways to stop, since a product is 0 if either factor is.
		for uint64(held)*uint64((held^tag)&^x.numberMask) != 0 {
			at = x.after(at)
			held = atomic.LoadUint32(x.slots.At(int(at)))
		}
		number := held & x.numberMask
		p.starts[i] = at
		p.addresses[i] = raw.Address(s.keys.At(int(number - (number+x.numberMask)>>(x.numberBits&31)))) // less one, unless it is 0
	}
	raw.Prefetch(p.addresses[:len(hashes)])
}

// probe is visit for a hashed index. It replaces each hash by its key's number.
// If starts is not nil, it has for each hash a slot before which the key is not.
func (s *Store[K]) probe(hashes []uint32, starts *[runSize]uint32, keys []K, w *Writer[K]) int {
	x := &s.index
	for i, hash := range hashes {
		at, tag := x.home(hash), x.tag(hash)
		if starts != nil {
			at = starts[i%runSize]
		}
		for {
			slot := x.slots.At(int(at))
			held := atomic.LoadUint32(slot)
			if held == 0 {
				if w == nil {
					hashes[i] = None
					break
				}
				if w.next == w.end && !w.claimBlock() {
					return i
				}
				hashes[i] = uint32(w.next)
				if w.fill(slot, tag, &keys[i]) {
					break
				}
				continue // another writer took the slot, perhaps for this very key
			}
			// If the tags agree they cancel, and leave a number below the mask.
			if number := held ^ tag - 1; number < x.numberMask && *s.keys.At(int(number)) == keys[i] {
				hashes[i] = number
				break
			}
			at = x.after(at)
		}
	}
	return len(hashes)
}

func (s *Store[K]) visitDirect(numbers []uint32, keys []K, w *Writer[K]) int {
	x := &s.index
	for i := range keys {
		if i%runSize == 0 && len(keys)-i > runSize && x.size > cachedSlots {
			s.prefetchDirect(keys[i+runSize : min(i+2*runSize, len(keys))])
		}
		at := s.ordinal(&keys[i]) - x.base
		if at >= uint64(x.size) {
			if w != nil {
				return i
			}
			numbers[i] = None
			continue
		}
		slot := x.slots.At(int(at))
		if w != nil && atomic.LoadUint32(slot) == 0 {
			if w.next == w.end && !w.claimBlock() {
				return i
			}
			w.fill(slot, 0, &keys[i])
		}
		numbers[i] = atomic.LoadUint32(slot) - 1
	}
	return len(keys)
}

func (s *Store[K]) prefetchDirect(keys []K) {
	var addresses [runSize]uintptr
	for i := range keys {
		addresses[i] = raw.Address(s.index.slots.At(int(min(s.ordinal(&keys[i])-s.index.base, uint64(s.index.size-1)))))
	}
	raw.Prefetch(addresses[:len(keys)])
}
