// The table changes size by linear hashing (Litwin, 1980), so that it never pauses a search for long or
// holds two tables at once. The first segment grows until it has its full length. After that the directory
// doubles, with each new place naming an old segment, and those are split in turn. Shrinking undoes a split.

package transposition

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	firstBytes      = 8 << 10
	maxSegmentBytes = 512 << 10 // splitting one takes under a millisecond
	segmentShift    = 40        // the bits of a hash from here up pick its segment
)

// Bytes returns the heap that the table holds.
func (t *Table[K]) Bytes() int64 { return t.account.Held() }

func (t *Table[K]) room() int64 { return t.budget.Free() - t.reserve }

// Clear makes the table one empty bucket.
func (t *Table[K]) Clear() {
	t.account.Close(t.budget)
	t.directory, t.segments, t.added = [][]bucket[K]{t.allocate(1)}, 1, 0
}

// Close gives the table's memory back to the budget.
func (t *Table[K]) Close() { t.account.Close(t.budget) }

// Count takes note of keys that [Table.Store] has added.
func (t *Table[K]) Count(added int64) { t.added += added }

// Grow enlarges the table if it is crowded, within so many bytes and its budget.
// It calls poll, which may panic, between its steps. It returns how many keys may be added before the next call.
func (t *Table[K]) Grow(limit int64, poll func()) (more int64) {
	// A segment is a small part of the budget, and has a size that the allocator gives with nothing over.
	full := min(int64(1)<<bits.Len64(uint64(t.budget.Limit()/128)), maxSegmentBytes)
	for {
		length := len(t.directory[0])
		buckets := int64(t.segments) * int64(length)
		// A small table may be fuller, since growing is a larger part of a small search.
		load := int64(3)
		if t.segments == 1 {
			load = 5
		}
		if more = buckets*ways*load/8 - t.added; more > 0 {
			return max(more, buckets/16)
		}
		longer := bucketsIn[K](min(max(int64(4)<<bits.Len64(uint64(bytesOf[K](length)-1)), firstBytes), full))
		// The keys in the new buckets will have about as much heap behind them as those in the old.
		needed := t.Bytes() / buckets * int64(max(longer, length))
		if needed > t.room() || t.Bytes()+needed > limit || t.segments == 1<<(64-segmentShift) {
			return math.MaxInt64
		}
		if longer > length {
			t.lengthen(longer)
		} else {
			t.split()
		}
		poll()
	}
}

// Shrink forgets a part of the table, and reports whether there was any left to forget.
func (t *Table[K]) Shrink() bool {
	if t.segments == 1 {
		before := t.Bytes()
		added := t.added
		t.Clear()
		t.added = added
		return t.Bytes() < before
	}
	t.segments--
	half, last := len(t.directory)/2, t.directory[t.segments]
	t.directory[t.segments] = t.directory[t.segments-half]
	if t.segments == half {
		clear(t.directory[half:])
		t.directory = t.directory[:half]
	}
	t.release(last)
	return true
}

// lengthen replaces the only segment.
func (t *Table[K]) lengthen(length int) {
	old := t.directory[0]
	t.release(old)
	t.directory[0] = t.allocate(length)
	for i := range old {
		b := &old[i]
		for h, way := heads(b.heads), 0; way < ways; way++ {
			if key := &b.keys[way]; h.at(way) != 0 {
				t.Store(t.Hash(key)&^tagMask|uint64(h.at(way)&tagMask), key, b.entry(h, way))
			}
		}
	}
}

// split makes the next segment distinct. A key that moves there keeps its bucket and its way.
func (t *Table[K]) split() {
	if t.segments == len(t.directory) {
		t.directory = append(t.directory, t.directory...)
	}
	half := len(t.directory) / 2
	from, to := t.directory[t.segments], t.allocate(len(t.directory[0]))
	for i := range from {
		old, fresh := &from[i], &to[i]
		for h, way := heads(old.heads), 0; way < ways; way++ {
			if key := &old.keys[way]; h.at(way) != 0 && int(t.Hash(key)>>segmentShift)&half != 0 {
				fresh.heads, fresh.keys[way] = uint64(fresh.put(heads(fresh.heads), way, old.entry(h, way))), *key
				old.heads, *key = uint64(heads(old.heads).with(way, 0)), *new(K)
			}
		}
	}
	t.directory[t.segments] = to
	t.segments++
}

func (t *Table[K]) allocate(length int) []bucket[K] {
	t.account.Borrow(t.budget, bytesOf[K](length))
	segment := make([]bucket[K], length)
	clear(segment) // a fresh page that is read before it is written faults twice
	return segment
}

func (t *Table[K]) release(segment []bucket[K]) {
	bytes := bytesOf[K](len(segment))
	for i := 0; !t.layout.Flat() && i < len(segment); i++ {
		bytes += t.layout.HeapBytesOfAll(segment[i].keys[:])
	}
	t.account.Give(t.budget, bytes)
}

// bytesOf returns what a segment takes. One of several buckets just about fills a power of two.
func bytesOf[K comparable](buckets int) int64 {
	bytes := int64(buckets) * int64(raw.Size[bucket[K]]())
	if buckets > 1 {
		return 1 << bits.Len64(uint64(bytes-1))
	}
	return bytes
}

// bucketsIn returns the length of a segment of so many bytes. It leaves a word for the allocator's header.
func bucketsIn[K comparable](bytes int64) int { return int(max((bytes-8)/bytesOf[K](1), 1)) }
