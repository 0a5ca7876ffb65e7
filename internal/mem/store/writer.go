package store

import (
	"github.com/cgt/cgt/internal/job"
)

// BlockSize is how many numbers a concurrent writer claims at a time. What it
// leaves of its last block stays unused.
const BlockSize = 128

// A Writer adds keys to a store without growing it.
type Writer[K comparable] struct {
	store     *Store[K]
	next, end int         // the numbers that it may hand out
	blocks    *job.Claims // shared by all writers; nil for a store's own
	flat      bool
	heapBytes int64
}

// Add is [Store.AddAll] as far as there is capacity. It returns the count of keys dealt with.
func (w *Writer[K]) Add(j *job.Job, numbers []uint32, keys []K) (n int) {
	const pollEvery = 4096
	w.flat = w.store.Flat()
	for {
		added := w.store.visit(numbers[n:], keys[n:min(len(keys), n+pollEvery)], w)
		if w.heapBytes != 0 {
			owed := w.heapBytes
			w.heapBytes = 0
			w.store.strings.Owe(j.Budget, owed)
		}
		n += added
		if added < pollEvery {
			return n
		}
		j.Poll()
	}
}

// fill gives key the next number and enters it in a slot that was seen empty.
// The key is in place before another writer can see its number.
func (w *Writer[K]) fill(slot *uint32, tag uint32, key *K) bool {
	*w.store.keys.At(w.next) = *key
	if !occupy(slot, tag|uint32(w.next+1), w.blocks != nil) {
		return false
	}
	w.next++
	if !w.flat {
		w.heapBytes += w.store.HeapBytes(key)
	}
	return true
}

func (w *Writer[K]) claimBlock() bool {
	if w.blocks == nil {
		return false
	}
	lo, hi := w.blocks.Next(1, w.store.own.end/BlockSize)
	w.next, w.end = lo*BlockSize, hi*BlockSize
	return lo < hi
}

// Concurrently runs task on n workers, each with a writer of its own. While it
// runs, only the keys of blocks that were there before may be read.
func (s *Store[K]) Concurrently(j *job.Job, n int, task func(worker int, w *Writer[K])) {
	var blocks job.Claims
	blocks.Restart(s.Blocks())
	end := s.Blocks() * BlockSize
	s.leaveGap(s.own.next, end)
	s.own.next = end
	unused := make([][2]int, n)
	j.Parallel(n, func(worker int) {
		w := Writer[K]{store: s, blocks: &blocks}
		task(worker, &w)
		unused[worker] = [2]int{w.next, w.end}
	})
	for _, span := range unused {
		s.leaveGap(span[0], span[1])
	}
	s.own.next = max(blocks.Count(s.own.end/BlockSize)*BlockSize, end)
	s.own.end = max(s.own.end, s.own.next)
}

// leaveGap records that the numbers from lo up to hi, the end of a block, are unused.
func (s *Store[K]) leaveGap(lo, hi int) {
	if missing := max(hi/BlockSize, 1) - len(s.gaps); missing > 0 {
		s.gaps = append(s.gaps, make([]uint8, missing)...)
	}
	if lo < hi {
		s.gaps[lo/BlockSize] = uint8(hi - lo)
		s.gapTotal += hi - lo
	}
}

// Blocks returns the count of blocks.
func (s *Store[K]) Blocks() int { return (s.End() + BlockSize - 1) / BlockSize }

// Block returns the keys numbered from block*BlockSize on in that block, for reading.
func (s *Store[K]) Block(block int) []K {
	n := min(BlockSize, s.End()-block*BlockSize)
	if block < len(s.gaps) {
		n -= int(s.gaps[block])
	}
	return s.keys.From(block * BlockSize)[:n]
}
