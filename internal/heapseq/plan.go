package heapseq

// Choosing, by estimates of cost, the space and who deals with each rare heap.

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

// A plan is a sparseMethod's rare heaps, and how it uses them.
type plan struct {
	space    sparseSpace
	chosenAt int           // the count of heaps when the space was chosen, or 0 if there is none
	excess   []int         // bestSpace's scratch
	rare     []vector.Part // the smallest heap first
	lastRare int

	complete     bool // the sets from completeFrom on get every split with a rare part
	completeFrom int
	sliced       int // how many rare heaps the slicer deals with; the later ones are marked alone
	lateCycles   int // spent on marks that a new layout would spare
	lateCost     int // what each mark adds to that
}

// addRare needs room in p.rare.
func (p *plan) addRare(heap, value int) {
	p.lastRare = heap
	if heap > math.MaxInt32 {
		p.complete = false // a Part cannot hold it
		return
	}
	p.rare = append(p.rare, vector.Part{int32(-heap), int32(value)})
}

func sizeOf(p vector.Part) int { return -int(p[0]) }

// rareUpTo returns the number of rare heaps up to a size.
func rareUpTo(rare []vector.Part, size int) int {
	n, _ := slices.BinarySearchFunc(rare, size+1, func(p vector.Part, heap int) int { return sizeOf(p) - heap })
	return n
}

// replan brings the plan and the bit slicer's layout up to date for the block from first on,
// where that pays. It reports whether there is a new layout.
func (s *sparseMethod[T]) replan(j *job.Job, first int) bool {
	n := len(s.g)
	if n >= s.chosenAt+s.chosenAt/2 && (n >= 2*s.chosenAt || s.lastRare > s.chosenAt) {
		s.chooseSpace(j, first)
	}
	grow(j, &s.work, &s.rare, blockSize) // every heap of the block may be rare
	if s.slicer.covers(first, n, s.largest) && s.lateCycles < s.slicer.layoutCost() {
		return false
	}
	s.slicer.discard() // so that a plan that is cut short is made again
	s.lateCycles = 0

	rows := min(s.largest+s.largest/8+4, 64*s.words)
	window := chooseWindow(j.Budget, rows, s.lastRare, first)
	if !s.complete || rows != len(s.slicer.lastSeen) { // the earlier sets lack rare splits, or values that had no row
		s.completeFrom = first
	}
	s.shareOutRare(rows, window)
	layOut(j, s.slicer, s.g, s.rare[:s.sliced], rows, window, first)
	return true
}

// shareOutRare gives the rare heaps to the bit slicer, to marks or to neither, whichever costs least.
func (s *sparseMethod[T]) shareOutRare(rows, window int) {
	cost := estimates()
	perRare := int64(rows / 2 * cost.stretch) // for a block
	s.sliced = rareUpTo(s.rare, window)
	s.lateCost = cost.mark
	if perRare > int64(cost.mark)*blockSize { // with so many rows, marks are cheaper
		s.sliced = 0
		s.lateCost = 0
	}
	byRare := int64(s.sliced)*perRare/blockSize + int64(len(s.rare)-s.sliced)*int64(cost.mark)
	byScans := int64(cost.scansPerHeap*len(s.takes)) * int64(scanCost(len(s.g)/2, raw.Size[T]()))
	s.complete = byRare < byScans && s.lastRare <= math.MaxInt32
	if !s.complete {
		s.sliced = 0
	}
}

func (s *sparseMethod[T]) chooseSpace(j *job.Job, first int) {
	best, rare := s.bestSpace(j)
	if best != s.space || s.chosenAt == 0 {
		// Until the list is whole there is no space, so a job that ends here leaves the next to start again.
		s.slicer.discard()
		s.plan = plan{space: best, excess: s.excess, rare: s.rare[:0], completeFrom: first}
		grow(j, &s.work, &s.rare, rare)
		for heap, v := range s.g {
			pollAt(j, heap)
			if heap > 0 && !best.common(heap, int(v)) {
				s.addRare(heap, int(v))
			}
		}
	}
	s.chosenAt = len(s.g)
}
