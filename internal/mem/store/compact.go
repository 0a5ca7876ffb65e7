package store

import "github.com/cgt/cgt/internal/job"

// compactSlots returns the size of a compact index, which is a little fuller than one that grows.
func compactSlots(numbers int) int { return numbers + numbers/4 + 1 }

// Compact gives back the memory that is there to grow into. Beside a key the store then takes about five bytes.
func (s *Store[K]) Compact(j *job.Job) {
	s.keys.Shrink(j.Budget, s.End())
	next := hashedForm(compactSlots(s.End()))
	if s.index.partial || s.index.size > next.size+next.size/8 && s.End() > 0 {
		if lo, hi, dense := s.span(j, s.End(), nil); dense && hi-lo < uint64(next.size) {
			next = form{direct: true, base: lo, size: int(hi-lo) + 1}
		}
		s.reform(j.Budget, next)
		s.index.slots.Grow(j, next.size)
	}
	s.Refresh(j)
}

// CompactTo is Compact with an index of only the numbers for which findable is true. Workers
// may call that at once. Until the next Compact, no other key is found, and none may be added.
func (s *Store[K]) CompactTo(j *job.Job, findable func(number int) bool) {
	s.keys.Shrink(j.Budget, s.End())
	count := 0
	for block := range s.Blocks() {
		j.Poll()
		for i := range s.Block(block) {
			if findable(block*BlockSize + i) {
				count++
			}
		}
	}
	next, whole := hashedForm(slotsFor(count+1)), hashedForm(compactSlots(s.End()))
	next.numberBits, next.numberMask, next.partial = whole.numberBits, whole.numberMask, true
	s.reform(j.Budget, next)
	s.index.slots.Grow(j, next.size)
	s.rebuildInParallel(j, findable)
	s.index.stale = false
}
