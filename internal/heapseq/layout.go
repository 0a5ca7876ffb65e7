package heapseq

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
)

const (
	maxRowBytes  = 64 << 20 // for all rows together
	cheapRowBits = 4 << 20  // rows of this size in all are worth laying out less often
)

// A partRange is some of the parts, by their size.
type partRange uint8

const (
	farParts partRange = 1 << iota // from leastFar up: for a total of one block, their partner is before the block before
	closeParts

	leastFar = 2 * blockSize
)

// A layout is the rows of a bit slicer, and the parts that it shifts them by. It serves
// until the heaps reach the end of the rows or a value has none.
type layout struct {
	rows     int // 0 if there is no layout
	stride   int // the words in a row
	origin   int // the heap of bit 0
	bitmaps  []uint64
	entered  int   // the first heap that is not in the rows
	lastSeen []int // the latest heap with each value
	counts   []int // of each value in the rows, when they were laid out
	frequent []int // the values that were in the rows, the most frequent first

	farRare, closeRare       partList
	farSamples, closeSamples partList
}

// A partList holds heaps grouped by value, the smallest first.
type partList struct {
	heaps   []uint32
	starts  []uint32 // by value
	classes []vector.Class
	largest int
}

// chooseWindow returns the largest part that the bit slicer is to use for the totals from first on.
func chooseWindow(b *job.Budget, rows, lastRare, first int) int {
	affordable := min(maxRowBytes, b.Limit()/8) * 8 / int64(2*rows)
	return int(max(min(int64(max(lastRare, 256*rows)), affordable, int64(first-1)), 0))
}

func (l *layout) discard() { l.rows = 0 }

// layOut builds empty rows and the lists of parts, after a discard.
func layOut[T vector.Value](j *job.Job, s *bitSlicer, g []T, rare []vector.Part, rows, window, first int) {
	s.origin = first - window - 1
	ahead := min(max(window, cheapRowBits/rows), len(g)/2, int(min(j.Budget.Limit()/16, maxRowBytes)*8/int64(rows)))
	s.stride = (len(g)-s.origin+ahead+2*blockSize)/64 | 8 + 8 // no power of two, so that the rows share no set of the cache
	reset(j, s.work, &s.bitmaps, rows*s.stride)
	reset(j, s.work, &s.lastSeen, rows)
	s.entered = max(s.origin, 1)

	reset(j, s.work, &s.counts, rows)
	for i, value := range g[s.entered:] {
		pollAt(j, i)
		s.counts[value]++
	}
	reset(j, s.work, &s.frequent, rows)
	s.frequent = s.frequent[:0]
	for value, count := range s.counts {
		if count > 0 {
			s.frequent = append(s.frequent, value)
		}
	}
	slices.SortStableFunc(s.frequent, func(a, b int) int { return cmp.Compare(s.counts[b], s.counts[a]) })

	closest := min(leastFar-1, window)
	s.closeSamples.group(j, s.work, rows, closest, func(i int) (int, int) { return i + 1, int(g[i+1]) })
	s.farSamples.group(j, s.work, rows, window-closest, func(i int) (int, int) { return i + leastFar, int(g[i+leastFar]) })
	firstFar := rareUpTo(rare, leastFar-1)
	if j.WorkerCount() == 1 {
		firstFar = len(rare) // nothing is tried ahead, and one list is faster than two
	}
	s.closeRare.groupParts(j, s.work, rows, rare[:firstFar])
	s.farRare.groupParts(j, s.work, rows, rare[firstFar:])
	s.rows = rows // only now is there a layout
}

func (l *partList) groupParts(j *job.Job, w *workspace, limit int, parts []vector.Part) {
	l.group(j, w, limit, len(parts), func(i int) (int, int) { return sizeOf(parts[i]), int(parts[i][1]) })
}

// group fills the list with n parts whose values are below limit, by a counting sort.
func (l *partList) group(j *job.Job, w *workspace, limit, n int, at func(i int) (heap, value int)) {
	reset(j, w, &l.heaps, n)
	reset(j, w, &l.starts, limit+1)
	reset(j, w, &l.classes, min(limit, n))
	l.largest = 0
	for i := range n {
		pollAt(j, i)
		heap, value := at(i)
		l.largest = max(l.largest, heap)
		l.starts[value]++
	}
	l.classes = l.classes[:0]
	var end uint32
	for value, count := range l.starts {
		end += count
		if count > 0 {
			l.classes = append(l.classes, vector.Class{uint32(value), end - count, end})
		}
		l.starts[value] = end
	}
	// Each class is filled from its end, which leaves its start in starts.
	for i := n - 1; i >= 0; i-- {
		pollAt(j, i)
		heap, value := at(i)
		l.starts[value]--
		l.heaps[l.starts[value]] = uint32(heap)
	}
}

// first returns the class of the first parts with a value, at most so many. It may be empty.
func (l *partList) first(value int, most uint32) vector.Class {
	start := l.starts[value]
	return vector.Class{uint32(value), start, min(l.starts[value+1], start+most)}
}

// covers reports whether the layout serves the block from first on, when there are n heaps.
func (l *layout) covers(first, n, largest int) bool {
	return largest < l.rows && max(first, n)+2*blockSize < l.origin+64*l.stride
}

func (l *layout) layoutCost() int { return len(l.bitmaps) + 20*l.samples() }

func (l *layout) samples() int { return len(l.farSamples.heaps) + len(l.closeSamples.heaps) }

func (l *layout) row(value int) []uint64 { return l.bitmaps[value*l.stride:][:l.stride] }

// enter brings the rows up to date. Entering a heap twice does no harm, so it may be cut short.
func enter[T vector.Value](j *job.Job, s *bitSlicer, g []T) {
	bitmaps, stride, lastSeen, origin := s.bitmaps, uint(s.stride), s.lastSeen, s.origin
	for heap := s.entered; heap < len(g); heap++ {
		pollAt(j, heap)
		value, bit := uint(g[heap]), uint(heap-origin)
		bitmaps[value*stride+bit/64] |= 1 << (bit % 64)
		lastSeen[value] = heap
	}
	s.entered = len(g)
}
