package transposition

import (
	"math/bits"
	"sync/atomic"

	"github.com/cgt/cgt/internal/mem/raw"
)

const ways = 4

// A bucket holds a few entries, each beside its key. An entry is kept in three pieces,
// so that one word, the heads, tells which way may have a key and which is least worth keeping.
type bucket[K comparable] struct {
	_       [0]atomic.Uint64 // aligns the heads on 32-bit machines
	heads   uint64
	middles [ways]uint16
	values  [ways]uint32
	keys    [ways]K
}

// heads are the low 16 bits of a bucket's entries. Those of an empty way are 0.
type heads uint64

const (
	eachHead = 0x0001_0001_0001_0001
	// locked stands in for the heads while a worker reads or writes the rest. No entry has its rank, 0.
	locked = upperBit
)

func (h heads) at(way int) Entry { return Entry(uint16(h >> (way << 4 & 63))) }

// with returns h with the head of e in a way.
func (h heads) with(way int, e Entry) heads { return h ^ heads(uint16(h.at(way)^e))<<(way<<4&63) }

// tagged returns the set of ways that have the tag of a hash, with bit 16*way+4 for each.
// It takes no branch, since where the tag is cannot be foreseen.
func (h heads) tagged(hash uint64) uint64 {
	const tags = tagMask * eachHead
	return ^((uint64(h)^hash&tagMask*eachHead)&tags + tags) & (tags + eachHead)
}

// lock takes a bucket that is shared, if it still has these heads. Storing heads gives it back.
func (b *bucket[K]) lock(h heads) bool {
	return h != locked && atomic.CompareAndSwapUint64(&b.heads, uint64(h), locked)
}

// wayOf returns the one among some tagged ways that holds a key, or -1.
func (b *bucket[K]) wayOf(h heads, tagged uint64, key *K) int {
	// A small key is compared even with no tag. That costs less than a second branch that cannot be foreseen.
	for raw.Size[K]() <= 8 || tagged != 0 {
		if way := bits.TrailingZeros64(tagged) >> 4 & (ways - 1); b.keys[way] == *key && tagged != 0 && h.at(way) != 0 {
			return way
		}
		if tagged &= tagged - 1; tagged == 0 {
			break
		}
	}
	return -1
}

func (b *bucket[K]) entry(h heads, way int) Entry {
	return Entry(b.values[way])<<valueShift | Entry(b.middles[way])<<16 | h.at(way)
}

// put stores an entry in a way, but for its head. It returns the heads with that.
func (b *bucket[K]) put(h heads, way int, e Entry) heads {
	b.values[way], b.middles[way] = uint32(e>>valueShift), uint16(e>>16)
	return h.with(way, e)
}

// weakest returns the way with the least rank.
func (b *bucket[K]) weakest(h heads) int {
	for paths := h & (heads(PathDependent) << inexactShift * eachHead); paths != 0; paths &= paths - 1 {
		way := bits.TrailingZeros64(uint64(paths)) >> 4 & (ways - 1)
		h = h.with(way, Entry(b.entry(h, way).rank())<<rankShift)
	}
	// A rank and a way make one number, so that finding the least takes no branch.
	h = h&(maxRank<<rankShift*eachHead) | 0x0003_0002_0001_0000
	return int(min(uint16(h), uint16(h>>16), uint16(h>>32), uint16(h>>48)) % ways)
}
