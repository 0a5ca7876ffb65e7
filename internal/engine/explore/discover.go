package explore

// The breadth-first search of Solve. The store is its queue: it expands the positions by number.

import (
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/store"
)

// workerShare is how many unexpanded positions are worth a worker.
const workerShare = 8 * blockSize

// discover expands positions until none is left, or pause says so.
func (w *walk[S, O]) discover(pause func() bool) {
	b := &w.listers[0].batch
	for w.next < w.positions.End() && !pause() {
		w.dropListsIfShort()
		w.ends.Reserve(w.job, w.positions.End())
		w.lists.Reserve(w.positions.End())
		block := w.next / blockSize
		if workers := min((w.positions.End()-w.next)/workerShare, len(w.listers)); workers > 1 && w.next%blockSize == 0 {
			w.next = w.expandInParallel(block, workers, pause) * blockSize
			continue
		}
		unexpanded := w.positions.Block(block)[w.next%blockSize:]
		if len(unexpanded) == 0 {
			w.next = (block + 1) * blockSize // past a gap that a worker left
			continue
		}
		b.Expand(unexpanded)
		b.ToKeys()
		w.record(w.next, b, w.add(b.Moves))
		w.next += len(b.Ends)
	}
	w.lists.Reserve(w.positions.End())
}

// The lists only save time. They stop growing when a quarter of the memory is left, and go when an eighth is.

func (w *walk[S, O]) keepsLists() bool {
	return !w.listsDropped && w.job.Budget.Fits(w.job.Budget.Limit()/4)
}

func (w *walk[S, O]) listsMustGo() bool {
	return !w.listsDropped && !w.job.Budget.Fits(w.job.Budget.Limit()/8)
}

func (w *walk[S, O]) dropListsIfShort() {
	if w.listsMustGo() {
		w.dropLists()
	}
}

func (w *walk[S, O]) dropLists() {
	w.lists.Drop(w.job.Budget)
	w.listsDropped = true
}

// record notes the ends in a batch of the positions numbered from first, and perhaps its moves.
func (w *walk[S, O]) record(first int, b *rules.Batch[S, O], numbers []uint32) {
	if w.keepsLists() {
		w.lists.Append(w.job, first, numbers, b.Ends)
	}
	ranks, start := w.ends.From(first), 0
	for i, end := range b.Ends {
		if end == start {
			ranks[i] = uint8(b.Best[i].Parent().Rank())
		}
		start = end
	}
}

// expandInParallel expands the blocks from first on that are there now, and returns the first that it left.
func (w *walk[S, O]) expandInParallel(first, workers int, pause func() bool) int {
	last := w.positions.Blocks()
	step := min((last-first)/(8*workers)+1, 32)
	var blocks job.Claims
	blocks.Restart(first)
	claim := func() (lo, hi int) {
		if pause() || w.listsMustGo() {
			return 0, 0
		}
		lo, hi = blocks.Next(step, last)
		return lo * blockSize, hi * blockSize
	}
	for stuck := true; stuck; {
		w.positions.Concurrently(w.job, workers, func(worker int, writer *store.Writer[S]) {
			w.expandClaimed(w.listers[worker], writer, claim)
		})
		w.job.RaiseDone(w.positions.Len())
		// The store can grow only here, where no worker is in it.
		stuck = false
		for _, l := range w.listers {
			if len(l.waiting) > 0 {
				stuck = true
				w.dropListsIfShort()
				w.positions.Grow(w.job, l.waiting)
			}
		}
	}
	return blocks.Count(last)
}

// expandClaimed expands positions until there are no more to claim or the store must grow.
func (w *walk[S, O]) expandClaimed(l *lister[S, O], writer *store.Writer[S], claim func() (lo, hi int)) {
	for len(l.waiting) > 0 || w.nextBatch(l, claim) {
		numbers := l.numbers.Sized(w.job.Budget, len(l.batch.Moves))
		added := writer.Add(w.job, numbers[len(numbers)-len(l.waiting):], l.waiting)
		l.waiting = l.waiting[added:]
		if len(l.waiting) > 0 {
			return
		}
		// The block is this worker's alone, and had its place in ends before the round began.
		w.record(l.next, &l.batch, numbers)
		l.next += len(l.batch.Ends)
	}
}

// nextBatch gives a lister the moves of its next positions, and reports whether there were any.
func (w *walk[S, O]) nextBatch(l *lister[S, O], claim func() (lo, hi int)) bool {
	for {
		if l.next == l.end {
			l.next, l.end = claim()
		}
		if l.next == l.end {
			return false
		}
		if unexpanded := w.positions.Block(l.next / blockSize)[l.next%blockSize:]; len(unexpanded) > 0 {
			l.batch.Expand(unexpanded)
			l.batch.ToKeys()
			l.waiting = l.batch.Moves
			return true
		}
		l.next += blockSize - l.next%blockSize // past a gap
	}
}
