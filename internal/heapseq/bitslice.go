package heapseq

// Finding values for a whole block of totals at once, by bit slicing.
//
// Each value u has a row: a bitmap of the recent heaps with that value. For a part a
// of value w, the row shifted by a shows each total that has a split of value u XOR w.
// So one OR of a stretch of the row deals with that part for the whole block.
//
// Rare parts are tried against every row. For any other value that is sought, sample
// parts are picked so that their partner is a frequent value, and then a few hundred
// find it for nearly every total. How many are tried follows the cost of the scans
// that the misses cause.

import (
	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
)

const (
	leastTries = 16
	workerCost = 100_000 // the cycles of a block that are worth a worker
	rowsAtOnce = 4
)

type bitSlicer struct {
	work *workspace
	layout

	tries  []int // for each value, the samples to try in a block
	missed []int // for each value, the cycles that scans have spent on finding it since the last search
	cycles int64 // the estimate for the last search

	workers int          // of the last search
	found   []vector.Run // for each of those and each value, the totals that have it
}

// seekBelow makes room to seek the values below a limit, which is higher than before.
func (s *bitSlicer) seekBelow(j *job.Job, limit int) {
	grow(j, s.work, &s.tries, limit-len(s.tries))
	s.tries = s.tries[:limit]
	reset(j, s.work, &s.missed, limit)
}

// workersFor returns how many workers the last search was worth.
func (s *bitSlicer) workersFor(j *job.Job) int {
	return int(min(s.cycles/workerCost+1, int64(j.WorkerCount())))
}

// search finds values for the block from first on, but only such as have a row. The far parts
// start a search, and the close ones may follow later, once every heap before first is in the rows.
// The caller's goroutine calls meanwhile, if there is one, before it joins the other workers.
func (s *bitSlicer) search(j *job.Job, first int, parts partRange, meanwhile func()) {
	if parts&farParts != 0 {
		stretches := s.adjustTries() + int64(len(s.farRare.heaps)+len(s.closeRare.heaps))*int64(len(s.frequent))
		s.cycles = stretches * int64(estimates().stretch)
		s.workers = s.workersFor(j)
		if need := s.workers * s.rows; need > len(s.found) {
			reset(j, s.work, &s.found, need)
		}
	}
	var claims job.Claims
	j.Parallel(s.workers, func(worker int) {
		if worker == 0 && meanwhile != nil {
			meanwhile()
		}
		// Any row can add to any run, so each worker has runs of its own.
		found := s.foundBy(worker)
		if parts&farParts != 0 {
			clear(found)
		}
		for {
			lo, hi := claims.Next(rowsAtOnce, s.rows)
			if lo == hi {
				return
			}
			for value := lo; value < hi; value++ {
				j.Poll()
				if parts&farParts != 0 {
					s.tryRare(found, &s.farRare, value, first)
				}
				if parts&closeParts != 0 {
					s.tryRare(found, &s.closeRare, value, first)
				}
				s.trySamples(found, parts, value, first)
			}
		}
	})
}

// tryRare tries the parts against one row, unless it has no heap within their reach.
func (s *bitSlicer) tryRare(found []vector.Run, parts *partList, value, first int) {
	if s.lastSeen[value] >= max(first-parts.largest, 1) {
		vector.OrShifted(found, s.row(value), value, first-s.origin, parts.classes, parts.heaps)
	}
}

func (s *bitSlicer) foundBy(worker int) []vector.Run { return s.found[worker*s.rows:][:s.rows] }

// adjustTries sets the tries of each value so that they cost a few times what its misses do, and returns their sum.
func (s *bitSlicer) adjustTries() (sum int64) {
	stretch := estimates().stretch
	for value, tries := range s.tries {
		switch cost, missed := tries*stretch, s.missed[value]; {
		case missed > 8*cost:
			tries = max(4*tries, leastTries)
		case missed > cost/2:
			tries += tries/2 + 1
		case missed <= cost/8:
			tries -= (tries + 15) / 16
		}
		s.tries[value] = min(tries, s.samples())
		sum += int64(s.tries[value])
	}
	clear(s.missed)
	return sum
}

// trySamples tries for a value the parts with the most frequent partners.
func (s *bitSlicer) trySamples(found []vector.Run, parts partRange, value, first int) {
	tries := uint32(s.tries[value])
	for _, partner := range s.frequent {
		if tries == 0 {
			return
		}
		own := value ^ partner
		if own >= s.rows {
			continue // no heap has that value
		}
		// The far parts come first, since the partners of the close ones may not be in the rows yet.
		for i, list := range [...]*partList{&s.farSamples, &s.closeSamples} {
			class := list.first(own, tries)
			n := class[2] - class[1]
			if n > 0 && parts&(farParts<<i) != 0 {
				vector.OrShifted(found, s.row(partner), partner, first-s.origin, []vector.Class{class}, list.heaps)
			}
			tries -= n
		}
	}
}

// writeSets overwrites the sets of the block that was searched, in a ring of sets of so many words.
func (s *bitSlicer) writeSets(j *job.Job, first, words int, ring []uint64) {
	const columns = blockSize / 64
	j.Parallel(s.workers, func(worker int) {
		for column := worker * columns / s.workers; column < (worker+1)*columns/s.workers; column++ {
			for word := range words {
				s.transpose(column, word, first+64*column, words, ring)
			}
		}
	})
}

// transpose turns what was found for 64 values and 64 totals into one word of the set of each total, from first on.
func (s *bitSlicer) transpose(column, word, first, words int, ring []uint64) {
	var square [64]uint64
	if 64*word < s.rows {
		for worker := range s.workers {
			runs := s.foundBy(worker)[64*word : min(64*word+64, s.rows)]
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
