package memo

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/bitset"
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
	direct paged.Array[V]
	known  bitset.Set // the keys that direct holds
	counts [65]int    // of integer keys, by their length in bits

	keys   *store.Store[K]
	values paged.Array[V]
	number [1]uint32
	growth job.Job // without limit
}

// ordinal returns an integer key as a number, and for any other one that is past any array.
func (t *table[K, V]) ordinal(key *K) uint64 {
	if !t.keys.Integer {
		return math.MaxUint64
	}
	return raw.Word(key)
}

func (t *table[K, V]) get(key K) (v V, ok bool) {
	if i := t.ordinal(&key); i < uint64(t.direct.Len()) {
		if !t.known.Has(int(i)) {
			return v, false
		}
		return *t.direct.At(int(i)), true
	}
	t.keys.FindAll(t.number[:], []K{key})
	if t.number[0] == store.None {
		return v, false
	}
	return *t.values.At(int(t.number[0])), true
}

func (t *table[K, V]) put(key K, v V) {
	t.counts[bits.Len64(t.ordinal(&key))]++
	if t.putDirect(&key, v) {
		return
	}
	t.keys.AddAll(&t.growth, t.number[:], []K{key})
	t.values.Reserve(&t.growth, t.keys.End())
	*t.values.At(int(t.number[0])) = v
	if t.keys.End()%64 == 0 {
		t.widen()
	}
}

func (t *table[K, V]) putDirect(key *K, v V) bool {
	i := t.ordinal(key)
	if i >= uint64(t.direct.Len()) {
		return false
	}
	t.known.Add(int(i))
	*t.direct.At(int(i)) = v
	return true
}

// widen grows the array if that at most doubles the memory of the keys that it covers.
func (t *table[K, V]) widen() {
	size, covered, valueBytes := 0, int64(0), int64(raw.Size[V]())+1
	for length, count := range t.counts[:31] {
		covered += int64(count)
		if valueBytes<<length <= covered*(2*valueBytes+hashedBytes) {
			size = 1 << length
		}
	}
	if size <= t.direct.Len() {
		return
	}
	t.direct.Grow(&t.growth, size)
	known := bitset.New(size)
	copy(known, t.known)
	t.known = known

	// The keys that the array now covers move to it, and the others close ranks.
	end := t.keys.End()
	t.keys.Keep(&t.growth, 0, func(number int) bool {
		return !t.putDirect(&t.keys.Keys(uint32(number))[0], *t.values.At(number))
	}, func(to, from int) { *t.values.At(to) = *t.values.At(from) })
	t.values.Clear(t.keys.End(), end)
	t.keys.Refresh(&t.growth)
}
