package heapseq

// Finding values for a whole block of totals at once.
//
// Each value u has a row: a bitmap of the recent heaps with that value. For a part a
// of value w, the row shifted by a shows each total that has a split of value u XOR w.
// So one OR of a stretch of the row deals with that part for the whole block.
//
// Rare parts are tried against every row. For any other value that is sought, the
// parts are picked so that their partner is a frequent value, and then a few hundred
// find it for nearly every total. How many are tried follows the cost of the scans
// that the misses cause.

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
)

const (
	maxRowBytes  = 64 << 20 // for all rows together
	cheapRowBits = 4 << 20  // rows of this size in all are worth laying out less often
	leastTries   = 16
	workerCost   = 50_000 // the cycles of a block that are worth a worker
	rowsAtOnce   = 4
)

type slicer struct {
	rows     int // 0 if there is no layout
	stride   int // the words in a row
	origin   int // the heap of bit 0
	bitmaps  []uint64
	entered  int   // the first heap that is not in the rows
	lastSeen []int // the latest heap with each value
	frequent []int // the values in the rows, the most frequent first

	rare, samples partList
	farthestRare  int
	targets       []target // by value

	found [][]vector.Run // by worker and value
	share job.Account
}

// A partList holds heaps grouped by value.
type partList struct {
	heaps   []uint32
	starts  []uint32 // by value
	classes []vector.Class
}

type target struct {
	tries  int // parts to try in a block
	missed int // the cycles that scans have spent on finding it since the last block
}

// chooseWindow returns the largest part that the slicer is to use for the totals from first on.
func chooseWindow(b *job.Budget, rows, lastRare, first int) int {
	affordable := min(maxRowBytes, b.Limit()/8) * 8 / int64(2*rows)
	return int(max(min(int64(max(lastRare, 256*rows)), affordable, int64(first-1)), 0))
}

// layOut builds the rows and the lists of parts anew.
func layOut[T vector.Value](j *job.Job, s *slicer, g []T, rare []vector.Part, rows, window, first int) {
	s.origin = first - window - 1
	ahead := min(max(window, cheapRowBits/rows), len(g)/2, int(min(j.Budget.Limit()/16, maxRowBytes)*8/int64(rows)))
	s.stride = (len(g)-s.origin+ahead+2*blockSize)/64 | 8 + 8 // no power of two, to spread over the cache
	s.share.Resize(j.Budget, 8*int64(max(rows*s.stride, cap(s.bitmaps)))+8*int64(window)+int64(rows)*int64(64+256*j.WorkerCount()))
	s.bitmaps, s.lastSeen = zeroed(s.bitmaps, rows*s.stride), zeroed(s.lastSeen, rows)
	s.entered = max(s.origin, 1)
	counts := make([]int, rows)
	for _, value := range g[s.entered:] {
		counts[value]++
	}
	s.frequent = s.frequent[:0]
	for value, count := range counts {
		if count > 0 {
			s.frequent = append(s.frequent, value)
		}
	}
	slices.SortStableFunc(s.frequent, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })

	s.samples.group(rows, window, func(i int) (int, int) { return i + 1, int(g[i+1]) })
	s.rare.group(rows, len(rare), func(i int) (int, int) { return -int(rare[i][0]), int(rare[i][1]) })
	if s.farthestRare = 0; len(rare) > 0 {
		s.farthestRare = -int(rare[len(rare)-1][0])
	}
	s.rows = rows
}

func zeroed[T uint32 | uint64 | int | vector.Run](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// group fills the list with n parts whose values are below limit.
func (l *partList) group(limit, n int, at func(i int) (heap, value int)) {
	l.heaps, l.starts, l.classes = zeroed(l.heaps, n), zeroed(l.starts, limit+1), l.classes[:0]
	for i := range n {
		_, value := at(i)
		l.starts[value]++
	}
	var end uint32
	for value, count := range l.starts {
		if end += count; count > 0 {
			l.classes = append(l.classes, vector.Class{uint32(value), end - count, end})
		}
		l.starts[value] = end
	}
	for i := n - 1; i >= 0; i-- {
		heap, value := at(i)
		l.starts[value]--
		l.heaps[l.starts[value]] = uint32(heap)
	}
}

// covers reports whether the layout serves the block from first on, when there are n heaps.
func (s *slicer) covers(first, n, largest int) bool {
	return largest < s.rows && max(first, n)+2*blockSize < s.origin+64*s.stride
}

func (s *slicer) layoutCost() int { return len(s.bitmaps) + 20*len(s.samples.heaps) }

// enter brings the rows up to date.
func enter[T vector.Value](s *slicer, g []T) {
	bitmaps, stride, lastSeen := s.bitmaps, uint(s.stride), s.lastSeen
	for heap, bit := s.entered, uint(s.entered-s.origin); heap < len(g); heap, bit = heap+1, bit+1 {
		value := uint(g[heap])
		bitmaps[value*stride+bit/64] |= 1 << (bit % 64)
		lastSeen[value] = heap
	}
	s.entered = len(g)
}

func (s *slicer) missed(value, cycles int) { s.targets[value].missed += cycles }

// slice overwrites the sets of the block from first on, in a ring of sets of so many words.
// It finds only values that have a row.
func (s *slicer) slice(j *job.Job, first, words int, ring []uint64) {
	values := s.rows
	s.targets = append(s.targets, make([]target, 64*words-len(s.targets))...)
	cost := s.adapt() + int64(len(s.rare.heaps))*int64(len(s.frequent)*estimates().stretch)
	workers := int(min(cost/workerCost+1, int64(j.WorkerCount())))
	s.found = append(s.found, make([][]vector.Run, max(workers-len(s.found), 0))...)

	var claimed atomic.Int64
	j.Parallel(workers, func(worker int) {
		found := zeroed(s.found[worker], values)
		s.found[worker] = found
		for {
			lo := int(claimed.Add(rowsAtOnce)) - rowsAtOnce
			if lo >= values {
				return
			}
			for value := lo; value < min(lo+rowsAtOnce, values); value++ {
				j.Poll()
				if s.lastSeen[value] > max(first-s.farthestRare-1, 0) {
					vector.Spread(found, s.row(value), value, first-s.origin, s.rare.classes, s.rare.heaps)
				}
				s.seek(found, value, first)
			}
		}
	})
	j.Parallel(workers, func(worker int) {
		const columns = blockSize / 64
		for column := worker * columns / workers; column < (worker+1)*columns/workers; column++ {
			transpose(s.found[:workers], column, first+64*column, words, ring)
		}
	})
}

func (s *slicer) row(value int) []uint64 { return s.bitmaps[value*s.stride:][:s.stride] }

// adapt sets the tries of each target so that they cost a few times what its misses do, and returns their cost.
func (s *slicer) adapt() (total int64) {
	for i := range s.targets {
		t := &s.targets[i]
		switch cost := t.tries * estimates().stretch; {
		case t.missed > 8*cost:
			t.tries = max(4*t.tries, leastTries)
		case t.missed > cost/2:
			t.tries += t.tries/2 + 1
		case t.missed <= cost/8:
			t.tries -= (t.tries + 15) / 16
		}
		t.tries, t.missed = min(t.tries, len(s.samples.heaps)), 0
		total += int64(t.tries * estimates().stretch)
	}
	return total
}

// seek tries for a value the parts with the most frequent partners.
func (s *slicer) seek(found []vector.Run, value, first int) {
	tries := uint32(s.targets[value].tries)
	for _, partner := range s.frequent {
		if tries == 0 {
			return
		}
		if own := value ^ partner; own < s.rows {
			start := s.samples.starts[own]
			if n := min(s.samples.starts[own+1]-start, tries); n > 0 {
				vector.Spread(found, s.row(partner), partner, first-s.origin, []vector.Class{{uint32(own), start, start + n}}, s.samples.heaps)
				tries -= n
			}
		}
	}
}

// transpose turns one word of what the workers found for each value into the sets of its 64 totals, from first on.
func transpose(found [][]vector.Run, column, first, words int, ring []uint64) {
	for word := range words {
		var square [64]uint64
		if 64*word < len(found[0]) {
			for _, runs := range found {
				runs = runs[64*word : min(64*word+64, len(runs))]
				for i := range runs {
					square[i&63] |= runs[i][column&15]
				}
			}
			vector.Transpose(&square)
		}
		for i, bits := range &square {
			ring[((first+i)*words+word)&(len(ring)-1)] = bits
		}
	}
}
