package memo

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/raw"
	"github.com/cgt/cgt/internal/mem/store"
)

// hashedBytes is about what a key costs in the store, beside its value.
const hashedBytes = 24

// A table maps keys to values. Integer keys below a power of two index an array,
// for as long as enough of them are in use; all others go in a store. A recursion
// on integers mostly asks for small ones, and for neighbours one after another.
type table[K comparable, V any] struct {
	small  paged.Array[V]
	known  paged.Array[uint64] // a bit for each of small
	counts [65]int             // of integer keys, by their length in bits

	keys   *store.Store[K]
	values paged.Array[V]
	number [1]uint32
	growth job.Job // without limit
}

// ordinal returns an integer key as a number, and for any other one that is never small.
func (t *table[K, V]) ordinal(key *K) uint64 {
	if !t.keys.Integer {
		return math.MaxUint64
	}
	return raw.Word(key)
}

func (t *table[K, V]) get(key K) (v V, ok bool) {
	if i := t.ordinal(&key); i < uint64(t.small.Len()) {
		if *t.known.At(int(i / 64))>>(i%64)&1 == 0 {
			return v, false
		}
		return *t.small.At(int(i)), true
	}
	if t.keys.FindAll(t.number[:], []K{key}); t.number[0] == store.None {
		return v, false
	}
	return *t.values.At(int(t.number[0])), true
}

func (t *table[K, V]) put(key K, v V) {
	t.counts[bits.Len64(t.ordinal(&key))]++
	if t.putSmall(&key, v) {
		return
	}
	t.keys.AddAll(&t.growth, t.number[:], []K{key})
	t.values.Reserve(&t.growth, t.keys.End())
	*t.values.At(int(t.number[0])) = v
	if t.keys.End()%64 == 0 {
		t.widen()
	}
}

func (t *table[K, V]) putSmall(key *K, v V) bool {
	i := t.ordinal(key)
	if i >= uint64(t.small.Len()) {
		return false
	}
	*t.known.At(int(i / 64)) |= 1 << (i % 64)
	*t.small.At(int(i)) = v
	return true
}

// widen grows the array if that at most doubles the memory of the keys that it covers.
func (t *table[K, V]) widen() {
	size, covered, valueBytes := 0, int64(0), int64(raw.Size[V]())+1
	for length, count := range t.counts[:31] {
		if covered += int64(count); valueBytes<<length <= covered*(2*valueBytes+hashedBytes) {
			size = 1 << length
		}
	}
	if size <= t.small.Len() {
		return
	}
	t.small.Grow(&t.growth, size)
	t.known.Grow(&t.growth, (size+63)/64)
	kept, end := 0, t.keys.End()
	t.keys.Keep(nil, func(number int) bool {
		v := *t.values.At(number)
		if t.putSmall(&t.keys.Keys(uint32(number))[0], v) {
			return false
		}
		*t.values.At(kept) = v
		kept++
		return true
	})
	t.values.Clear(kept, end)
	t.keys.Refresh(&t.growth)
}
