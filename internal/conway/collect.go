package conway

// Garbage collection, by mark and sweep. It runs only when a call has run out of memory.
//
// The roots are the shapes that users have had as Values, since nothing tells when they drop one, and
// the values that evaluators keep. Values hold the numbers of shapes, so those do not move: the
// numbers of dead shapes are used again. Lists of options do move, and all caches are emptied.
//
// A collection that is stopped leaves every root whole, and the next call starts it again.

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/bitset"
	"github.com/cgt/cgt/internal/mem/paged"
)

func (u *Universe) collect() {
	u.order.release(u.budget)
	u.sums.release(u.budget)
	u.negatives.release(u.budget)
	u.nimberParts.release(u.budget)
	u.nimberOrder.release(u.budget)
	u.graphs.release(u.budget)
	u.corners.release(u.budget)
	u.index.release(u.budget)
	u.upStars.release(u.budget)
	u.nimbers = nil

	var marks job.Account
	defer marks.Close(u.budget)
	marks.Take(u.budget, bytesOf[uint64](bitset.Words(u.shapes.Height)))
	live := bitset.New(u.shapes.Height)
	u.mark(live)
	u.sweep(live)
	u.reindex(live)
	u.collecting = false
}

// mark adds the roots to live, with all their subpositions.
func (u *Universe) mark(live bitset.Set) {
	var todo paged.Stack[uint32]
	defer todo.Release(u.budget)
	visit := func(id uint32) {
		u.Poll()
		if !live.Has(int(id)) {
			live.Add(int(id))
			todo.Push(u.job, id)
		}
	}
	u.shrinkShares(func(g Ref) { visit(g.shape) })
	for id := range u.shapes.Height {
		if id == numberShape || *u.handedOut.At(id / 64)>>(id%64)&1 != 0 {
			visit(uint32(id))
		}
	}
	for todo.Height > 0 {
		s := u.shapes.At(int(*todo.Top()))
		todo.Height--
		if s.traits&nus != 0 {
			s.list = nil // it is listed again on need
		}
		for _, o := range s.list[:cap(s.list)] {
			visit(o.shape)
		}
	}
}

// sweep frees the shapes that are not live.
func (u *Universe) sweep(live bitset.Set) {
	u.freeShape = 0
	for id := u.shapes.Height - 1; id > numberShape; id-- {
		u.Poll()
		switch {
		case live.Has(id):
		case id == u.shapes.Height-1:
			*u.shapes.At(id) = shape{}
			u.shapes.Height--
		default:
			*u.shapes.At(id) = shape{fingerprint: uint64(u.freeShape)}
			u.freeShape = uint32(id)
		}
	}
	u.shapes.Shrink(u.budget, u.shapes.Height)
}

// reindex enters the live shapes in the empty indexes, and packs their options. The lists are
// copied in about the order in which they were made, so the old chunks are freed as the new ones fill.
func (u *Universe) reindex(live bitset.Set) {
	u.lists.release(u.budget)
	end := u.shapes.Height
	for id := live.Next(numberShape+1, end); id < end; id = live.Next(id+1, end) {
		u.Poll()
		s := u.shapes.At(id)
		if s.traits&nus != 0 {
			u.upStars.put(u.budget, s.fingerprint, uint32(id))
			continue
		}
		left, right := s.options(Left), s.options(Right)
		s.list = u.keep(left, right)
		_, key, _ := u.find(hashOf(left, right), left, right)
		u.index.put(u.budget, key, uint32(id))
	}
}
