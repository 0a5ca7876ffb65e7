package keysort

// A radix sort. Records too many for the cache are split by their highest digit. A part
// that fits it, and whose keys differ in few bits, is sorted from its lowest digit up.

import (
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

const (
	insertionLimit = 48
	cacheWords     = 1 << 16 // with as many spare, they fit a core's own cache
	maxDigitBits   = 11
	splitBits      = 8
	maxPasses      = 3
	pollRecords    = 1 << 18
)

// Sort sorts records by key, and keeps the order of equal ones. It overwrites as many of spare.
func Sort[R Record](j *job.Job, records, spare []R) {
	sortInto(j, records, spare[:len(records)], false)
}

// sortInto leaves the records sorted in other if across is true, and else where they are.
func sortInto[R Record](j *job.Job, records, other []R, across bool) {
	if len(records) <= insertionLimit {
		insertionSort(records)
		if across {
			copy(other, records)
		}
		return
	}
	varying := varyingBits(j, records)
	low := min(bits.TrailingZeros64(varying), bits.Len64(varying))
	span := bits.Len64(varying) - low
	// A digit with more values than there are records would cost more to count than it saves.
	digitBits := min(bits.Len(uint(len(records)))-1, maxDigitBits)
	passes := (span + digitBits - 1) / digitBits
	if passes > maxPasses || passes > 1 && len(records)*width[R]() > cacheWords {
		digitBits = min(digitBits, splitBits)
		split(j, records, other, across, low+span-digitBits, digitBits)
		return
	}
	var starts [1 << maxDigitBits]uint32
	for ; passes > 0; passes-- {
		digitBits = (span + passes - 1) / passes
		distribute(j, other, records, &starts, low, digitBits)
		low += digitBits
		span -= digitBits
		records, other, across = other, records, !across
	}
	if across {
		copy(other, records)
	}
}

// split is sortInto by one digit, above which the keys are equal, and then each part by the rest.
func split[R Record](j *job.Job, records, other []R, across bool, shift, digitBits int) {
	var ends [1 << maxDigitBits]uint32
	distribute(j, other, records, &ends, shift, digitBits)
	start := uint32(0)
	for _, end := range ends[:1<<digitBits] {
		if end > start {
			sortInto(j, other[start:end], records[start:end], !across)
		}
		start = end
	}
}

// distribute copies src to dst in the order of one digit, and leaves in next where each value of it ends.
func distribute[R Record](j *job.Job, dst, src []R, next *[1 << maxDigitBits]uint32, shift, digitBits int) {
	clear(next[:1<<digitBits])
	mask := uint64(1)<<digitBits - 1
	for part := range slices.Chunk(src, pollRecords) {
		j.Poll()
		count(part, next, uint(shift), mask)
	}
	start := uint32(0)
	for digit, n := range next[:1<<digitBits] {
		next[digit] = start
		start += n
	}
	for part := range slices.Chunk(src, pollRecords) {
		j.Poll()
		scatter(dst, part, next, uint(shift), mask)
	}
}

//go:noinline
func count[R Record](src []R, counts *[1 << maxDigitBits]uint32, shift uint, mask uint64) {
	mask &= 1<<maxDigitBits - 1
	for i := range src {
		counts[src[i][0]>>(shift&63)&mask]++
	}
}

//go:noinline
func scatter[R Record](dst, src []R, next *[1 << maxDigitBits]uint32, shift uint, mask uint64) {
	mask &= 1<<maxDigitBits - 1
	for i := range src {
		digit := src[i][0] >> (shift & 63) & mask
		at := next[digit]
		next[digit] = at + 1
		dst[at] = src[i]
	}
}

func varyingBits[R Record](j *job.Job, records []R) (varying uint64) {
	first := records[0][0]
	for len(records) > 0 {
		j.Poll()
		part := records[:min(len(records), pollRecords)]
		for i := range part {
			varying |= part[i][0] ^ first
		}
		records = records[len(part):]
	}
	return varying
}

func insertionSort[R Record](records []R) {
	for i := 1; i < len(records); i++ {
		r, at := records[i], i
		for ; at > 0 && records[at-1][0] > r[0]; at-- {
			records[at] = records[at-1]
		}
		records[at] = r
	}
}
