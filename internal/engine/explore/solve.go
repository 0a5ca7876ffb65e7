package explore

import (
	"slices"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/engine/table"
	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/store"
)

const (
	blockSize = store.BlockSize
	// Past so many bytes of moves a position, listing them as a search goes is quicker than keeping them.
	listBytes = 128
	// A search that lists its own moves gives up at a component with so many moves that close a cycle.
	toleratedBackMoves = 1 << 16
)

// The store and the lists must count in the same blocks.
var _ [blockSize]struct{} = [movelist.BlockSize]struct{}{}

// Solve scores every position that the starts reach.
//
// It first goes breadth first and keeps the moves that it lists: that gives large batches, and
// work for many goroutines. A depth-first search then scores the positions, and finds the rest if
// the lists grew too large. Where that meets large cycles or runs out of memory, the breadth-first
// search goes on to the end, and package cycles scores the positions.
func Solve[S comparable, O ~uint8](j *job.Job, r *rules.Rules[S, O], starts []S) table.Holdings[S] {
	w := &walk[S, O]{job: j, rules: r, positions: store.New[S]()}
	for range j.WorkerCount() {
		l := new(lister[S, O])
		l.batch.Start(j, r)
		w.listers = append(w.listers, l)
	}
	for part := range slices.Chunk(starts, rules.BatchLen[S]()) {
		keys := w.listers[0].batch.Own(part)
		r.ToKeys(j, keys)
		w.add(keys)
	}
	w.discover(func() bool {
		return w.lists.Bytes() > min(listBytes*int64(w.positions.Len())+1<<20, j.Budget.Limit()/4) || !w.keepsLists()
	})
	scores := w.searchDepthFirst()
	if scores == nil {
		w.discover(func() bool { return false })
		scores = w.solveCycles()
	}
	w.ends.Release(j.Budget)
	return table.Stored(w.positions.Freeze(j), scores)
}

// A walk is one Solve.
type walk[S comparable, O ~uint8] struct {
	job       *job.Job
	rules     *rules.Rules[S, O]
	positions *store.Store[S]
	listers   []*lister[S, O] // one for each worker

	next         int                // the breadth-first search has expanded the numbers below this
	ends         paged.Array[uint8] // for each of those, the rank of its score if it is an end
	lists        movelist.Lists
	listsDropped bool

	search   dfs.Search
	asksOver bool // about each move that is listed again, before it is looked up
}

// A lister is one worker's means to list moves.
type lister[S comparable, O ~uint8] struct {
	batch   rules.Batch[S, O]
	numbers paged.Buffer[uint32] // of the batch's moves

	// Its place in a parallel round of discovery, kept while the store grows.
	next, end int // the numbers that it has claimed and not recorded
	waiting   []S // the batch's moves that the store had no capacity for

	keys   paged.Buffer[S] // of the nodes that package cycles asks about
	listed cycles.Batch
	_      [64]byte // keeps the next worker off this one's cache line
}

// add returns the numbers of keys, until the next call, and gives new keys one.
func (w *walk[S, O]) add(keys []S) []uint32 {
	numbers, before := w.listers[0].numbers.Sized(w.job.Budget, len(keys)), w.positions.End()
	w.positions.AddAll(w.job, numbers, keys)
	w.job.AddDone(w.positions.End() - before)
	return numbers
}

// searchDepthFirst returns all scores, or nil if that takes another method.
func (w *walk[S, O]) searchDepthFirst() (scores *cells.Array) {
	j, s := w.job, &w.search
	if w.next < w.positions.End() {
		s.MaxBackMoves = toleratedBackMoves
	}
	solved := false
	err := job.Catch(func() {
		s.Scores.Grow(j, w.positions.End())
		j.Each(w.positions.Blocks(), 256, func(_, lo, hi int) {
			for block := lo; block < hi; block++ {
				w.endScores(s.Scores.From(block*blockSize), block)
			}
		})
		if s.SolveAll(j, w, &w.lists, func(block int) int { return len(w.positions.Block(block)) }) {
			w.dropLists()
			if !j.Budget.Fits(2 * int64(w.positions.End())) {
				w.positions.Compact(j)
			}
			scores = cells.New(j.Budget, w.positions.End())
			w.fill(scores, func(_ []score.Score, block int) []score.Score { return s.Scores.From(block * blockSize) })
			solved = true
		}
	})
	if err != nil && !j.Budget.RanOut() {
		job.Fail(err)
	}
	s.Release(j.Budget)
	if solved {
		return scores
	}
	if scores != nil {
		scores.Release(j.Budget)
	}
	w.positions.Refresh(j)
	return nil
}

// Expand implements dfs.Graph.
func (w *walk[S, O]) Expand(node uint32) (score.Score, []uint32) {
	if moves, ok := w.lists.Moves(int(node)); ok {
		return score.LostEnd, moves
	}
	b := &w.listers[0].batch
	b.Expand(w.positions.Keys(node))
	b.ToKeys()
	moves := w.add(b.Moves)
	w.search.Scores.Reserve(w.job, w.positions.End())
	return b.Best[0], moves
}

// endScores returns in buffer the known ends among the numbers of a block. An unused number counts as a drawn end.
func (w *walk[S, O]) endScores(buffer []score.Score, block int) []score.Score {
	first := block * blockSize
	scores, used := buffer[:min(blockSize, w.positions.End()-first)], len(w.positions.Block(block))
	clear(scores)
	if expanded := min(used, w.next-first); expanded > 0 {
		for i, rank := range w.ends.From(first)[:expanded] {
			scores[i] = endOfRank[rank]
		}
	}
	for i := used; i < len(scores); i++ {
		scores[i] = score.Draw
	}
	return scores
}

var endOfRank = [...]score.Score{score.OfRank(0), score.OfRank(1), score.OfRank(2), score.OfRank(3), score.OfRank(4)}

// fill sets the cells of each block, from scores that may lie in the buffer.
func (w *walk[S, O]) fill(scores *cells.Array, scoresOf func(buffer []score.Score, block int) []score.Score) {
	const pageBlocks = cells.PageSize / blockSize
	step := pageBlocks
	if !w.job.Budget.Fits(8 * int64(scores.Len())) {
		step = max(w.positions.Blocks(), 1) // a job cannot go on after one of several workers has run out
	}
	w.job.Each(w.positions.Blocks(), step, func(_, lo, hi int) {
		buffer := make([]score.Score, blockSize)
		for block := lo; block < hi; block++ {
			w.job.Poll()
			first := block * blockSize
			scores.SetRun(w.job.Budget, first, scoresOf(buffer, block)[:min(blockSize, scores.Len()-first)])
		}
	})
}
