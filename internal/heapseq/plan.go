package heapseq

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// costs are estimates, in processor cycles.
type costs struct {
	stretch int // of one part in one row of a block
	mark    int // of one split with a rare part, marked alone
	// Without complete sets, a heap costs about so many scans of all its splits.
	scansPerHeap int
}

func estimates() costs {
	if vector.Accelerated() {
		return costs{stretch: 6, mark: 2, scansPerHeap: 6}
	}
	return costs{stretch: 60, mark: 4, scansPerHeap: 1}
}

// scanCost estimates the cycles of scanning so many splits, with values of so many bytes.
func scanCost(splits, width int) int {
	const call = 60
	if vector.Accelerated() {
		return call + splits/24*width
	}
	return call + 2*splits
}

// rarity is a splitter's rare heaps, and how it uses them.
type rarity struct {
	space    space
	chosenAt int           // the count of heaps when the space was chosen
	rare     []vector.Part // the smallest heap first
	lastRare int

	complete     bool // the sets from completeFrom on get every split with a rare part
	completeFrom int
	sliced       int // how many rare heaps the slicer deals with, apart from the near ones
	near         int // how many of those have a partner within the block
	debt         int // the cycles spent on rare heaps that the slicer could take over
	lateCost     int // what each mark adds to that
}

func (r *rarity) addRare(heap, value int) {
	if r.lastRare = heap; heap > math.MaxInt32 {
		r.complete = false // a Part cannot hold it
		return
	}
	r.rare = append(r.rare, vector.Part{int32(-heap), int32(value)})
}

// plan brings the space and the slicer up to date for the block from first on, where that pays.
func (s *splitter[T]) plan(j *job.Job, first int) {
	n := len(s.g)
	if n >= s.chosenAt+s.chosenAt/2 && (n >= 2*s.chosenAt || s.lastRare > s.chosenAt) {
		s.chooseSpace(j, first)
	}
	s.rareShare.Resize(j.Budget, 8*int64(cap(s.rare)))
	if s.slicer.covers(first, n, s.largest) && s.debt < s.slicer.layoutCost() {
		return
	}
	s.slicer.rows, s.debt = 0, 0 // so that a plan that is cut short is made again

	rows := min(s.largest+s.largest/8+4, 64*s.words)
	window := chooseWindow(j.Budget, rows, s.lastRare, first)
	s.sliced, _ = slices.BinarySearchFunc(s.rare, window+1, func(p vector.Part, heap int) int { return -int(p[0]) - heap })
	cost := estimates()
	perRare := int64(rows/2*cost.stretch) / int64(j.WorkerCount()) // for a block
	if s.lateCost = cost.mark; perRare > int64(cost.mark)*blockSize {
		s.sliced, s.lateCost = 0, 0 // with so many rows, marks are cheaper
	}
	byRare := int64(s.sliced)*perRare/blockSize + int64(len(s.rare)-s.sliced)*int64(cost.mark)
	byScans := int64(cost.scansPerHeap*len(s.takes)) * int64(scanCost(n/2, raw.Size[T]()))
	if !s.complete || rows != len(s.slicer.lastSeen) { // the earlier sets lack values that had no row
		s.completeFrom = first
	}
	if s.complete = byRare < byScans && s.lastRare <= math.MaxInt32; !s.complete {
		s.sliced = 0
	}
	layOut(j, &s.slicer, s.g, s.rare[:s.sliced], rows, window, first)
}

func (s *splitter[T]) chooseSpace(j *job.Job, first int) {
	best := bestSpace(j, s.game, s.g, 64*s.words)
	if best != s.space || s.chosenAt == 0 {
		next := rarity{space: best, completeFrom: first}
		for heap, v := range s.g {
			if j.Poll(); heap > 0 && !best.common(heap, int(v)) {
				next.addRare(heap, int(v))
			}
		}
		s.rarity, s.slicer.rows = next, 0
	}
	s.chosenAt = len(s.g)
}
