package conway

import (
	"math/bits"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	shardCount = 256
	// A table is one shard until that has so many entries.
	splitSize = 16 * shardCount
)

type key interface{ uint32 | uint64 }

// A table maps keys other than 0 to values, by open addressing. A large table is
// in shards that grow one at a time, so growth needs little time and little spare room.
type table[K key, V any] struct {
	shards  []shard[K, V]
	account job.Account
}

type shard[K key, V any] struct {
	entries []entry[K, V] // a power of two of them
	used    int
}

type entry[K key, V any] struct {
	key   K
	value V
}

func (t *table[K, V]) get(key K) (value V, found bool) {
	if len(t.shards) == 0 {
		return value, false
	}
	e := t.shardOf(key).slot(key)
	return e.value, e.key != 0
}

// address returns where the search for a key starts, as a hint to the cache.
func (t *table[K, V]) address(key K) uintptr {
	if len(t.shards) == 0 {
		return 0
	}
	entries := t.shardOf(key).entries
	return raw.Address(&entries[int(scatter(key))&(len(entries)-1)])
}

// put adds a key that is new. If that fails, the table is as it was.
func (t *table[K, V]) put(b *job.Budget, key K, value V) {
	if len(t.shards) == 0 {
		t.shards = t.newShards(b, 1)
	}
	for s := t.shardOf(key); s.used >= len(s.entries)/4*3; s = t.shardOf(key) {
		t.grow(b, s)
	}
	t.enter(entry[K, V]{key, value})
}

func (t *table[K, V]) enter(e entry[K, V]) {
	s := t.shardOf(e.key)
	*s.slot(e.key) = e
	s.used++
}

func (t *table[K, V]) shardOf(key K) *shard[K, V] {
	return &t.shards[int(scatter(key)>>56)&(len(t.shards)-1)]
}

// slot returns the entry that has the key, or the empty one where it belongs.
func (s *shard[K, V]) slot(key K) *entry[K, V] {
	for at := int(scatter(key)); ; at++ {
		if e := &s.entries[at&(len(s.entries)-1)]; e.key == key || e.key == 0 {
			return e
		}
	}
}

// grow doubles a shard, or splits the table's only one.
func (t *table[K, V]) grow(b *job.Budget, s *shard[K, V]) {
	old := s.entries
	if len(t.shards) == 1 && len(old) == splitSize {
		shares := make([]int, shardCount)
		for _, e := range old {
			if e.key != 0 {
				shares[scatter(e.key)>>56]++
			}
		}
		t.shards = t.newShards(b, shares...)
	} else {
		t.account.Take(b, bytesOf[entry[K, V]](2*len(old)))
		*s = shard[K, V]{entries: make([]entry[K, V], 2*len(old))}
	}
	for _, e := range old {
		if e.key != 0 {
			t.enter(e)
		}
	}
	t.account.Give(b, bytesOf[entry[K, V]](len(old)))
}

// newShards returns shards with room for more than so many keys each.
func (t *table[K, V]) newShards(b *job.Budget, shares ...int) []shard[K, V] {
	size := func(share int) int { return 2 << bits.Len(uint(share|3)) }
	bytes := bytesOf[shard[K, V]](len(shares))
	for _, share := range shares {
		bytes += bytesOf[entry[K, V]](size(share))
	}
	t.account.Take(b, bytes)
	shards := make([]shard[K, V], len(shares))
	for i, share := range shares {
		shards[i].entries = make([]entry[K, V], size(share))
	}
	return shards
}

// release empties the table.
func (t *table[K, V]) release(b *job.Budget) {
	t.shards = nil
	t.account.Close(b)
}

func scatter[K key](key K) uint64 { return mix(uint64(key), 0) }

func pair(a, b uint32) uint64 { return uint64(a)<<32 | uint64(b) }

func bytesOf[T any](n int) int64 { return int64(n) * int64(raw.Size[T]()) }
