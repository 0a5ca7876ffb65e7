package explore

import (
	"slices"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/store"
)

const (
	blockSize = store.BlockSize
	// workerShare is how many unlisted positions are worth a worker.
	workerShare = 8 * blockSize
	// Lists of moves may take this many bytes a position, and a quarter of the memory.
	listBytes = 128
)

// The store and the lists must count in the same blocks.
var _ [blockSize]struct{} = [movelist.BlockSize]struct{}{}

// Solve scores every position that the starts reach.
//
// It first goes breadth first and keeps the moves that it lists: that gives large
// batches, and work for many goroutines. Where the lists would grow too large it
// leaves the rest to the depth-first search that then scores the positions.
func Solve[S comparable, O ~uint8](j *job.Job, r *rules.Rules[S, O], starts []S) *Table[S] {
	w := &walk[S, O]{rules: r}
	w.resume(j, &w.search.Scores)
	w.batch.Start(j, r)
	for part := range slices.Chunk(starts, rules.BatchLen[S]()) {
		keys := w.batch.Own(part)
		r.ToKeys(j, keys)
		w.add(keys)
	}
	complete := w.listAll()
	w.search.SolveAll(j, w, &w.lists, complete, func(block int) int { return len(w.positions.Block(block)) })
	return &Table[S]{w.positions, w.values.Moved()}
}

// A walk is one Solve.
type walk[S comparable, O ~uint8] struct {
	visited[S, score.Score]
	rules   *rules.Rules[S, O]
	batch   rules.Batch[S, O]
	search  dfs.Search
	lists   movelist.Lists
	listers []*lister[S, O]
}

// Expand implements dfs.Graph.
func (w *walk[S, O]) Expand(node uint32) (score.Score, []uint32) {
	if moves, ok := w.lists.Moves(int(node)); ok {
		return score.LostEnd, moves
	}
	w.batch.Expand(w.positions.Keys(node))
	w.batch.ToKeys()
	return w.batch.Best[0], w.add(w.batch.Moves)
}

func (w *walk[S, O]) listsFull() bool {
	return w.lists.Bytes() > min(listBytes*int64(w.positions.Len())+1<<20, w.job.Budget.Limit()/4)
}

// listAll lists the moves of positions in order, and reports whether it got through them all.
func (w *walk[S, O]) listAll() bool {
	next := 0
	for next < w.positions.End() && !w.listsFull() {
		w.lists.Reserve(w.positions.End())
		block := next / blockSize
		if workers := min((w.positions.End()-next)/workerShare, w.job.WorkerCount()); workers > 1 && next%blockSize == 0 {
			next = w.listInParallel(block, workers) * blockSize
			continue
		}
		unlisted := w.positions.Block(block)[next%blockSize:]
		if len(unlisted) == 0 {
			next = (block + 1) * blockSize // past a gap that a worker left
			continue
		}
		w.batch.Expand(unlisted)
		w.batch.ToKeys()
		w.record(next, &w.batch, w.add(w.batch.Moves))
		next += len(w.batch.Ends)
	}
	w.lists.Reserve(w.positions.End())
	return next >= w.positions.End()
}

// record keeps a batch of the positions numbered from first, and scores its ends.
func (w *walk[S, O]) record(first int, b *rules.Batch[S, O], numbers []uint32) {
	w.lists.Append(w.job, first/blockSize, numbers, b.Ends)
	scores, start := w.values.From(first), 0
	for i, end := range b.Ends {
		if end == start {
			scores[i] = b.Best[i].Parent()
		}
		start = end
	}
}

// A lister is one worker's place in a parallel round, kept while the store grows.
type lister[S comparable, O ~uint8] struct {
	next, end int // the numbers that it has claimed and not recorded
	batch     rules.Batch[S, O]
	numbers   paged.Buffer[uint32]
	waiting   []S      // the batch's moves that found no room in the store
	_         [64]byte // keeps the next worker off this one's cache line
}

// listInParallel lists the blocks from first on that are there now, and returns the first that it left.
func (w *walk[S, O]) listInParallel(first, workers int) int {
	for len(w.listers) < workers {
		l := new(lister[S, O])
		l.batch.Start(w.job, w.rules)
		w.listers = append(w.listers, l)
	}
	last := w.positions.Blocks()
	step := min((last-first)/(8*workers)+1, 32)
	var blocks job.Claims
	blocks.Restart(first)
	claim := func() (lo, hi int) {
		if w.listsFull() {
			return 0, 0
		}
		lo, hi = blocks.Next(step, last)
		return lo * blockSize, hi * blockSize
	}
	for stuck := true; stuck; {
		w.positions.Concurrently(w.job, workers, func(worker int, writer *store.Writer[S]) {
			w.listClaimed(w.listers[worker], writer, claim)
		})
		w.job.RaiseDone(w.positions.Len())
		// The store can grow only here, where no worker is in it.
		stuck = false
		for _, l := range w.listers {
			if len(l.waiting) > 0 {
				stuck = true
				w.positions.MakeRoom(w.job, l.waiting)
			}
		}
	}
	w.values.Reserve(w.job, w.positions.End())
	return blocks.Count(last)
}

// listClaimed lists positions until there are no more to claim or the store must grow.
func (w *walk[S, O]) listClaimed(l *lister[S, O], writer *store.Writer[S], claim func() (lo, hi int)) {
	for len(l.waiting) > 0 || w.nextBatch(l, claim) {
		numbers := l.numbers.Sized(w.job.Budget, len(l.batch.Moves))
		added := writer.Add(w.job, numbers[len(numbers)-len(l.waiting):], l.waiting)
		l.waiting = l.waiting[added:]
		if len(l.waiting) > 0 {
			return
		}
		// The block is this worker's alone, and had its scores before the round began.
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
		if unlisted := w.positions.Block(l.next / blockSize)[l.next%blockSize:]; len(unlisted) > 0 {
			l.batch.Expand(unlisted)
			l.batch.ToKeys()
			l.waiting = l.batch.Moves
			return true
		}
		l.next += blockSize - l.next%blockSize // past a gap
	}
}
