package transposition

import (
	"math/bits"

	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	firstBytes = 8 << 10   // the least that a table grows to
	growth     = 4         // each step multiplies the buckets by this
	shardBytes = 512 << 10 // what a shard should come to: resizing one takes well under a millisecond
	minShards  = 16
	maxShards  = 1 << 12
	cacheLine  = 64
	pageBytes  = 8 << 10 // the allocator rounds large arrays up to this
)

// Settle takes over a tally from [Table.Store], and clears it.
func (t *Table[K]) Settle(gained *Tally) {
	t.held.Entries += gained.Entries
	t.held.Text += gained.Text
	t.held.Refused = t.held.Refused || gained.Refused
	*gained = Tally{}
}

// Bytes returns the heap that the table holds, by the tallies settled so far.
func (t *Table[K]) Bytes() int64 {
	return t.buckets*t.bucketBytes + int64(len(t.shards)*raw.Size[shard[K]]()) + t.held.Text
}

// Grow enlarges the table, within so many bytes, if it would be crowded with the entries that are
// coming. It calls poll, which may panic, between its steps. It returns how many entries may be
// added before it should be called again.
func (t *Table[K]) Grow(limit, coming int64, poll func()) (entries int64) {
	if t.held.Refused {
		t.empty(true)
	}
	// With a third of the places taken, one new entry in seven finds its bucket full.
	room := func() int64 { return 2*t.buckets/3 - t.held.Entries }
	if room() > coming {
		return room()
	}
	size := t.bucketBytes
	shards := int64(1) << (bits.Len64(uint64(min(max(limit/shardBytes, minShards), maxShards))) - 1)
	most := (limit - shards*int64(raw.Size[shard[K]]())) / (size + 2*t.held.Text/max(t.held.Entries, 1))
	want := max(growth*t.buckets, 2*coming, firstBytes/size)
	if want > most/2 {
		want = most
	}
	if want <= t.buckets+t.buckets/4 {
		return Infinity
	}
	if len(t.shards) == 1 && want*size > min(shardBytes, limit/4) && want >= shards && want >= 2*t.buckets {
		t.split(int(shards))
	}
	each := max(wholeAllocation(want*size/int64(len(t.shards)))/size, 1)
	for i, shard := range t.shards {
		if more := each - int64(shard.len()); more > 0 && t.Bytes()+more*size <= limit {
			t.resize(i, int(each))
			poll()
		}
	}
	return max(room(), t.buckets/4, 1)
}

// Shrink forgets entries until the table is within so many bytes, or as small as it can be.
// It calls poll, which may panic, between its steps.
func (t *Table[K]) Shrink(limit int64, poll func()) {
	for t.Bytes() > limit {
		if t.buckets == int64(len(t.shards)) {
			t.empty(t.wide || t.held.Refused)
			return
		}
		t.turn++
		i := t.turn & (len(t.shards) - 1)
		t.resize(i, max(t.shards[i].len()/2, 1))
		poll()
	}
}

// empty makes the table one empty bucket.
func (t *Table[K]) empty(wide bool) {
	t.wide, t.bucketBytes, t.lines = wide, int64(raw.Size[narrowBucket[K]]()), 2
	if wide {
		t.bucketBytes = int64(raw.Size[wideBucket[K]]())
	}
	if cacheLine%t.bucketBytes == 0 {
		t.lines = 1
	}
	t.shards, t.buckets, t.held = []shard[K]{newShard[K](1, wide)}, 1, Tally{}
}

// split turns a table of one shard into one of many, with about twice the buckets.
func (t *Table[K]) split(shards int) {
	old := t.shards[0]
	t.shards = make([]shard[K], shards)
	for i := range t.shards {
		t.shards[i] = t.allocate(max(2*old.len()/shards, 1))
	}
	t.move(old)
}

func (t *Table[K]) resize(shard, buckets int) {
	old := t.shards[shard]
	t.shards[shard] = t.allocate(buckets)
	t.move(old)
}

func (t *Table[K]) allocate(buckets int) shard[K] {
	t.buckets += int64(buckets)
	return newShard[K](buckets, t.wide)
}

// move stores the entries of a shard that has been replaced.
func (t *Table[K]) move(old shard[K]) {
	t.buckets -= int64(old.len())
	for i := range old.len() {
		b, keys := old.at(i)
		first, second := b.entries(*b.head)
		for j, e := range [...]uint64{first, second} {
			if key := &keys[j]; e != 0 {
				t.held.Entries--
				t.held.Text -= t.layout.HeapBytes(key)
				t.Store(t.Hash(key), key, b.whole(e), &t.held)
			}
		}
	}
}

// wholeAllocation rounds bytes down to a size that the allocator gives with nothing over.
func wholeAllocation(bytes int64) int64 {
	step := min(int64(1)<<bits.Len64(uint64(bytes))/4, pageBytes) // 2, 3, 4, 6, 8, 12, and so on
	return bytes - bytes%max(step, 1)
}
