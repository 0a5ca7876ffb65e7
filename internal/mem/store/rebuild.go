package store

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/raw"
)

// Grow enlarges the store so that a writer can add at least the first of the waiting keys.
func (s *Store[K]) Grow(j *job.Job, waiting []K) {
	need := s.End() + 1
	if s.gaps != nil {
		need += (j.WorkerCount() + 1) * BlockSize
	}
	if need > MaxKeys {
		job.Exceed("a hash table holds at most %d positions; number them and use Tabulate, or use package tablebase", MaxKeys)
	}
	s.keys.Reserve(j, need)
	x := &s.index
	if need > x.capacity() || x.direct && s.ordinal(&waiting[0])-x.base >= uint64(x.size) {
		next := s.plan(j, need, waiting)
		used := min(x.slots.Len(), next.size)
		x.slots.Grow(j, next.size) // first, so that the old index stands if there is no room
		s.reform(j.Budget, next)
		x.dirty = used
	}
	s.Refresh(j)
}

// plan chooses the form of an index for so many keys, among them the waiting ones.
func (s *Store[K]) plan(j *job.Job, need int, waiting []K) form {
	affordable := func(slots int) bool {
		return 4*int64(slots) <= j.Budget.Limit()/3 && j.Budget.Fits(8*int64(slots-s.index.slots.Len()))
	}
	slots := 1 << bits.Len(uint(slotsFor(need)))
	if slots <= cheapSlots && affordable(2*slots) {
		slots *= 2
	}
	// Slots beyond those for the keys that can still be paid for would only take their memory.
	most := min(int64(slots), s.payable(j.Budget)/3*4, int64(slotsFor(MaxKeys)))
	next := hashedForm(max(int(most), slotsFor(need+need/32)))
	lo, hi, dense := s.span(j, need, waiting)
	if !dense {
		return next
	}
	// Leave as much again to grow into, most of it on the side that overflowed.
	width := hi - lo + 1
	spare := max(width, 16)
	below := spare / 8
	if first := s.ordinal(&waiting[0]); first-lo < hi-first {
		below = spare - below
	}
	if size := int(width + spare); size <= next.size || affordable(size) {
		return form{direct: true, base: lo - min(lo, below), size: size}
	}
	return next
}

// payable estimates how many keys the budget allows in all, with their slots and a byte of the owner's each.
func (s *Store[K]) payable(b *job.Budget) int64 {
	held := int64(s.keys.Len())*int64(raw.Size[K]()) + s.strings.Held() + 4*int64(s.index.slots.Len()) + int64(s.End())
	thirdsPerKey := 3*(int64(raw.Size[K]())+s.strings.Held()/int64(s.End()+1)+1) + 16
	return (min(b.Free(), 1<<60) + held) * 3 / thirdsPerKey
}

// span returns the least and greatest ordinals, if the keys are dense enough for a direct index.
func (s *Store[K]) span(j *job.Job, count int, waiting []K) (lo, hi uint64, dense bool) {
	if !s.Integer {
		return 0, 0, false
	}
	lo = math.MaxUint64
	widest := min(directGap*uint64(count)+64, maxSlots/4)
	widen := func(keys []K) bool {
		for i := range keys {
			lo, hi = min(lo, s.ordinal(&keys[i])), max(hi, s.ordinal(&keys[i]))
		}
		return hi-lo < widest
	}
	dense = widen(waiting)
	for block := 0; dense && block < s.Blocks(); block++ {
		j.Poll()
		dense = widen(s.Block(block))
	}
	return lo, hi, dense
}

// reform gives the index a new form, and leaves the work to Refresh.
func (s *Store[K]) reform(b *job.Budget, next form) {
	x := &s.index
	x.slots.Shrink(b, next.size)
	x.form, x.stale = next, true
	x.dirty, x.entered = x.slots.Len(), 0
	s.own.end = s.own.next
}

// Refresh brings the index up to date. After Keep, and after a job that ended early, it must
// be called before any search. With one worker, it goes on from where it was stopped.
func (s *Store[K]) Refresh(j *job.Job) {
	if x := &s.index; x.stale {
		if j.WorkerCount() > 1 && s.Blocks() > blocksAtOnce {
			s.rebuildInParallel(j, nil)
		} else {
			s.rebuild(j)
		}
		x.stale = false
	}
	s.own.end = max(min(s.keys.Len(), s.index.capacity()), s.own.next)
}

func (s *Store[K]) rebuild(j *job.Job) {
	x := &s.index
	for x.dirty > 0 {
		j.Poll()
		clean := max(x.dirty-paged.PageSize, 0)
		x.slots.Clear(clean, x.dirty)
		x.dirty = clean
	}
	for x.entered < s.End() {
		j.Poll()
		block := x.entered / BlockSize
		s.reindex(s.Block(block)[x.entered%BlockSize:], uint32(x.entered), nil, false)
		x.entered = min((block+1)*BlockSize, s.End())
	}
}

// blocksAtOnce is how many blocks a worker enters at a time.
const blocksAtOnce = 64

func (s *Store[K]) rebuildInParallel(j *job.Job, findable func(number int) bool) {
	x := &s.index
	j.Each(x.dirty, paged.PageSize, func(_, lo, hi int) { x.slots.Clear(lo, hi) })
	j.Each(s.Blocks(), blocksAtOnce, func(_, lo, hi int) {
		for block := lo; block < hi; block++ {
			j.Poll()
			s.reindex(s.Block(block), uint32(block*BlockSize), findable, j.WorkerCount() > 1)
		}
	})
}

// reindex enters the keys of a block, numbered from first, which are known to be new.
// A hashed index takes only the findable ones, unless that is nil.
func (s *Store[K]) reindex(keys []K, first uint32, findable func(number int) bool, shared bool) {
	x := &s.index
	if x.direct {
		for i := range keys {
			*x.slots.At(int(s.ordinal(&keys[i]) - x.base)) = first + uint32(i) + 1
		}
		return
	}
	var hashBuffer, entries [BlockSize]uint32
	s.HashAll(hashBuffer[:], keys)
	hashes := hashBuffer[:0]
	for i, hash := range hashBuffer[:len(keys)] {
		if findable == nil || findable(int(first)+i) {
			entries[len(hashes)] = x.tag(hash) | (first + uint32(i) + 1)
			hashes = append(hashes, hash)
		}
	}
	var run probes
	for i := 0; i < len(hashes); i += runSize {
		x.prefetch(hashes[i:min(i+runSize, len(hashes))], &run)
	}
	for i, hash := range hashes {
		for at := x.home(hash); ; at = x.after(at) {
			slot := x.slots.At(int(at))
			if atomic.LoadUint32(slot) == 0 && occupy(slot, entries[i], shared) {
				break
			}
		}
	}
}

// occupy fills a slot that was seen empty. It fails only if another writer came first.
func occupy(slot *uint32, with uint32, shared bool) bool {
	if shared {
		return atomic.CompareAndSwapUint32(slot, 0, with)
	}
	*slot = with
	return true
}
