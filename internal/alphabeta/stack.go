// The line of play is a list of frames on the heap. So no depth of game overflows Go's stack, a
// line grows without being copied, and a worker can pause between any two positions and go on later.

package alphabeta

import (
	"math"

	"github.com/cgt/cgt/internal/mem/raw"
	"github.com/cgt/cgt/internal/transposition"
)

// A frame is a node whose moves are being tried. A worker keeps one for each ply, and uses it again.
type frame[S, M comparable] struct {
	node[S, M]
	parent, child *frame[S, M]
	sameSlot      *frame[S, M] // the next frame down that has this one's slot in stack.slots

	ply   int32  // 1 for the root
	bytes uint32 // of the heap behind its position and its moves, as last counted
	plyStatistics
	visit
}

// A visit is the part of a frame that starts anew with each position.
type visit struct {
	beta  int64
	best  int64               // the most that the moves tried may be worth, and at least the static lower bound
	nodes int64               // the worker's count when it came to the position
	hash  uint64              // if tracked
	known transposition.Entry // what the table had

	at    int32 // the index of the current move, or -1 once all have failed
	next  int32 // where to look for the next: in the moves, or in stack.order if the frame is ordered
	first int32 // the move that was tried first; if ordered, where in stack.order the postponed moves start
	start int32 // if ordered, where its moves start in stack.order

	inexact transposition.Inexact // of the moves tried
	tracked bool                  // it has been pushed, and so is in its slot
	probed  bool                  // it has been looked up in the table
	ordered bool                  // its moves are ranked in stack.order
	large   bool                  // many nodes are expected below it
}

// A stack is a line of play.
type stack[S, M comparable] struct {
	root  *frame[S, M]
	top   *frame[S, M]   // as of the last check-in or push, so that no frame above it is tracked
	slots []*frame[S, M] // by hash, the highest frame of the line; a power of two of them
	order []rankedMove   // the moves of the ordered frames, end to end

	flat       bool // positions and moves have no heap behind them
	frameBytes int64
}

const firstSlots = 1 << 9

func (s *stack[S, M]) slot(hash uint64) **frame[S, M] { return &s.slots[int(hash>>4)&(len(s.slots)-1)] }

// push puts f, which has its hash, in its slot, above the frames that are there.
func (s *stack[S, M]) push(f *frame[S, M]) {
	slot := s.slot(f.hash)
	f.sameSlot, *slot = *slot, f
	f.tracked, s.top = true, f
}

// pop takes f out of its slot, if it is there, and frees the order of f's moves.
func (s *stack[S, M]) pop(f *frame[S, M]) {
	if f.tracked {
		*s.slot(f.hash), f.tracked = f.sameSlot, false
		if f.ordered {
			s.order = s.order[:f.start]
		}
	}
}

// unwind closes the frames above f, which may be nil, and learns nothing from them.
func (w *worker[S, M]) unwind(f *frame[S, M]) {
	for ; w.top != f; w.top = w.top.parent {
		w.unclaim(w.top)
		w.pop(w.top)
	}
}

// extend counts the memory of the top frame, which has its moves, and gives it a child if it has none.
func (w *worker[S, M]) extend(f *frame[S, M]) {
	bytes := int64(cap(f.moves)) * int64(raw.Size[M]())
	if !w.flat {
		clear(f.moves[len(f.moves):cap(f.moves)])
		bytes += w.keys.Layout.HeapBytes(&f.position) + w.moveLayout.HeapBytesOfAll(f.moves)
	}
	bytes = min(bytes, math.MaxUint32)
	w.frameBytes += bytes - int64(f.bytes)
	f.bytes, f.measured = uint32(bytes), w.flat
	if f.child == nil {
		f.child = &frame[S, M]{parent: f, ply: f.ply + 1}
		f.child.moves = make([]M, 0, min(len(f.moves), 128))
		w.frameBytes += frameSize[S, M]()
	}
	if w.frameBytes > w.charged {
		w.due = 0 // the next check-in charges it
	}
	if int(f.ply) > 2*len(w.slots) {
		w.slots = make([]*frame[S, M], 4*len(w.slots))
		for below := w.root; below != f.child; below = below.child {
			w.job.Poll()
			if below.tracked {
				w.push(below)
			}
		}
	}
}

// frameSize returns about what the allocator gives for a frame.
func frameSize[S, M comparable]() int64 {
	size := raw.Size[frame[S, M]]()
	if size <= 256 {
		return int64(size+15) &^ 15
	}
	return raw.Allocation(size)
}

// bytes returns the heap that the worker holds.
func (w *worker[S, M]) bytes() int64 {
	bytes := int64(raw.Size[worker[S, M]]()) + w.frameBytes + 8*int64(len(w.slots)+cap(w.order)+cap(w.hashes))
	if w.moveHistory != nil {
		bytes += int64(raw.Size[moveHistory[M]]())
	}
	return bytes
}
