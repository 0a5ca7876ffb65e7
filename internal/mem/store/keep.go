package store

import "github.com/cgt/cgt/internal/job"

// Keep drops the keys from number first on for which keep is false, and renumbers the rest
// in order. It calls swap when a key trades numbers with a dropped one, and its cost follows the keys
// from first on. Wherever the job ends, Refresh makes a sound store of what is there.
//
// It is not for a store that has been written concurrently.
func (s *Store[K]) Keep(j *job.Job, first int, keep func(number int) bool, swap func(to, from int)) {
	many := s.End()-first > s.End()/8
	if many {
		s.reform(j.Budget, s.index.form)
	} else {
		s.unindex(j, first)
	}
	kept := first
	for number := first; number < s.End(); number++ {
		j.Poll()
		if !keep(number) {
			continue
		}
		if a, b := s.keys.At(kept), s.keys.At(number); kept < number {
			*a, *b = *b, *a
			swap(kept, number)
		}
		kept++
	}
	for ; s.own.next > kept; s.own.next-- {
		j.Poll()
		var none K
		last := s.keys.At(s.own.next - 1)
		s.strings.Give(j.Budget, s.HeapBytes(last))
		*last = none
	}
	if many {
		s.keys.Shrink(j.Budget, kept)
		if least := hashedForm(slotsFor(kept)); least.size <= s.index.size/2 {
			s.reform(j.Budget, least)
		}
	}
}

// unindex takes the keys from number first on out of the index, the last first.
// No earlier key has probed past the slot of a later one, so none is cut off.
func (s *Store[K]) unindex(j *job.Job, first int) {
	x := &s.index
	if !x.stale {
		x.stale, x.dirty, x.entered = true, 0, s.End()
	}
	var hash [1]uint32
	for ; x.entered > first; x.entered-- {
		j.Poll()
		key := s.Keys(uint32(x.entered - 1))
		if x.direct {
			*x.slots.At(int(s.ordinal(&key[0]) - x.base)) = 0
			continue
		}
		s.HashAll(hash[:], key)
		at := x.home(hash[0])
		for *x.slots.At(int(at)) != x.tag(hash[0])|uint32(x.entered) {
			at = x.after(at)
		}
		*x.slots.At(int(at)) = 0
	}
}
