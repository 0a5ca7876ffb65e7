package cgt

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/store"
)

// Solve returns a table of every position that the starts reach, ends included.
// It is [Solver.Solve] with the default options.
func Solve[S comparable](ctx context.Context, g Game[S], starts ...S) (*Table[S], error) {
	return NewSolver(g, nil).Solve(ctx, starts...)
}

// Solve returns a table of every position that the starts reach, ends included.
// It lists the moves of each position once, and takes time and memory in
// proportion to positions plus moves. No depth of game overflows the stack.
func (v *Solver[S]) Solve(ctx context.Context, starts ...S) (*Table[S], error) {
	return v.tableOf(ctx, func(j *job.Job) holdings[S] {
		w := &walk[S]{explored: explored[S]{rules: v.rules}}
		w.resume(j, &w.search.Scores)
		for part := range slices.Chunk(starts, batchMoves) {
			keys := slices.Clone(part)
			v.rules.toKeys(j, keys)
			w.add(keys)
		}
		complete := w.spread()
		w.search.SolveAll(j, w, &w.lists, complete, func(block int) int { return len(w.positions.Block(block)) })
		return &hashed[S]{w.positions, w.search.Scores}
	})
}

const (
	blockSize = store.BlockSize
	// workerShare is how many unlisted positions are worth a worker.
	workerShare = 8 * blockSize
	// Lists of moves may take this many bytes a position, and a quarter of the memory.
	listBytes = 128
)

// The store and the lists must count in the same blocks.
var _ [blockSize]struct{} = [movelist.BlockSize]struct{}{}

// A walk is one Solve. It first spreads breadth first and keeps the moves that
// it lists: that gives large batches, and work for many goroutines. Where the
// lists would grow too large it leaves the rest to the depth-first search that
// then scores the positions.
type walk[S comparable] struct {
	explored[S]
	search dfs.Search
	lists  movelist.Lists
	scouts []*scout[S]
}

// Expand implements dfs.Graph.
func (w *walk[S]) Expand(node uint32) (score.Score, []uint32) {
	if moves, ok := w.lists.Moves(int(node)); ok {
		return score.LostEnd, moves
	}
	w.batch.expand(w.job, w.rules, w.positions.Keys(node))
	return w.batch.best[0], w.add(w.batch.moves)
}

func (w *walk[S]) listsFull() bool {
	return w.lists.Bytes() > min(listBytes*int64(w.positions.Len())+1<<20, w.job.Budget.Limit()/4)
}

// spread lists the moves of positions in order, and reports whether it got through them all.
func (w *walk[S]) spread() bool {
	next := 0
	for next < w.positions.End() && !w.listsFull() {
		w.lists.Reserve(w.positions.End())
		if workers := min((w.positions.End()-next)/workerShare, w.job.WorkerCount()); workers > 1 && next%blockSize == 0 {
			next = w.spreadInParallel(next/blockSize, workers) * blockSize
			continue
		}
		block := next / blockSize
		unlisted := w.positions.Block(block)[next%blockSize:]
		if len(unlisted) == 0 {
			next = (block + 1) * blockSize // past a gap
			continue
		}
		w.batch.expand(w.job, w.rules, unlisted)
		w.record(next, &w.batch, w.add(w.batch.moves))
		next += len(w.batch.ends)
	}
	w.lists.Reserve(w.positions.End())
	return next >= w.positions.End()
}

// record keeps a batch of the positions numbered from first, and scores its ends.
func (w *walk[S]) record(first int, b *batch[S], numbers []uint32) {
	w.lists.Append(w.job, first/blockSize, numbers, b.ends)
	scores, start := w.scores.From(first), 0
	for i, end := range b.ends {
		if end == start {
			scores[i] = b.best[i].Parent()
		}
		start = end
	}
}

// A scout is one worker's place in a parallel round, kept while the store grows.
type scout[S comparable] struct {
	next, end int // the numbers that it has claimed and not recorded
	batch     batch[S]
	numbers   []uint32
	waiting   []S // the batch's moves that found no room in the store
	_         [64]byte
}

// spreadInParallel lists the blocks from first on that are there now, and returns the first that it left.
func (w *walk[S]) spreadInParallel(first, workers int) int {
	for len(w.scouts) < workers {
		w.scouts = append(w.scouts, new(scout[S]))
	}
	last := w.positions.Blocks()
	step := min((last-first)/(8*workers)+1, 32)
	var claimed atomic.Int64
	claim := func() (lo, hi int) {
		if w.listsFull() {
			return 0, 0
		}
		lo = min(first+int(claimed.Add(int64(step)))-step, last)
		return lo * blockSize, min(lo+step, last) * blockSize
	}
	for stuck := true; stuck; {
		w.positions.Concurrently(w.job, workers, func(worker int, writer *store.Writer[S]) {
			w.scout(w.scouts[worker], writer, claim)
		})
		w.job.RaiseDone(w.positions.Len())
		stuck = false
		for _, s := range w.scouts {
			if len(s.waiting) > 0 {
				stuck = true
				w.positions.MakeRoom(w.job, s.waiting)
			}
		}
	}
	w.scores.Reserve(w.job, w.positions.End())
	return min(first+int(claimed.Load()), last)
}

// scout lists positions until there are no more to claim or the store must grow.
func (w *walk[S]) scout(s *scout[S], writer *store.Writer[S], claim func() (lo, hi int)) {
	for {
		if len(s.waiting) == 0 {
			if s.next == s.end {
				if s.next, s.end = claim(); s.next == s.end {
					return
				}
			}
			unlisted := w.positions.Block(s.next / blockSize)[s.next%blockSize:]
			if len(unlisted) == 0 {
				s.next += blockSize - s.next%blockSize
				continue
			}
			s.batch.expand(w.job, w.rules, unlisted)
			s.waiting, s.numbers = s.batch.moves, resized(s.numbers, len(s.batch.moves))
		}
		added := writer.Add(w.job, s.numbers[len(s.numbers)-len(s.waiting):], s.waiting)
		if s.waiting = s.waiting[added:]; len(s.waiting) > 0 {
			return
		}
		w.record(s.next, &s.batch, s.numbers)
		s.next += len(s.batch.ends)
	}
}
