package layered

// A layer with cycles is solved as a graph whose nodes are its keys in order. First each node
// gets its best move out of the layer, as any shard is scored. Package cycles does the rest.

import (
	"sync"

	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keyindex"
	"github.com/cgt/cgt/internal/mem/cells"
)

const (
	partsPerWorker = 4   // ranges of keys, so that the workers end at about the same time
	indexShare     = 16  // the part of the memory that the index may take beside the keys
	listedNodes    = 128 // the most that are listed at a time
)

// A blockStart is the first key of a block, and its node.
type blockStart struct {
	key  uint64
	node int
}

// solveCycles writes the scores of the layer.
func (t *wholeTask) solveCycles() {
	l, budget := t.now.found.get(t.Layer), t.job.Budget
	var exits *cells.Array
	var index *keyindex.Index
	t.folder.ReadBlocks(l.keysName(0), func(f *blockfile.File) {
		section := f.Section(positionsSection)
		starts, nodes := t.blockStarts(section)
		budget.Require(10 * int64(nodes)) // the least that can do, so that no work is spent in vain
		exits = cells.New(budget, nodes)
		if len(l.Targets) > 0 {
			t.scoreExits(section, starts, exits)
		}
		index = keyindex.New(t.job, t.readKeys(section, nodes), budget.Limit()/indexShare)
	})

	scores, listers := cells.New(budget, exits.Len()), make([]*lister, t.job.WorkerCount())
	for i := range listers {
		listers[i] = &lister{worker: t.helper(), index: index, exits: exits}
	}
	cycles.Solve(t.job, scores, func(worker int, nodes []uint32) cycles.Batch { return listers[worker].list(nodes) })
	index.Release(budget)

	t.takeWorkspace(0)
	t.writeScores(func(keys blockfile.Section) {
		cursor, node := &t.cursors[0], 0
		for cursor.Open(keys); cursor.Next(); node += cursor.Len() {
			t.job.Poll()
			t.values = t.values[:0]
			for i := range cursor.Len() {
				t.values = append(t.values, scores.Get(node+i).Rank())
			}
			t.writeBlock(cursor, t.values)
		}
	})
}

func (t *wholeTask) blockStarts(keys blockfile.Section) (starts []blockStart, nodes int) {
	var cursor blockfile.Cursor
	for cursor.Open(keys); cursor.Next(); nodes += cursor.Len() {
		t.job.Poll()
		starts = append(starts, blockStart{cursor.First(), nodes})
	}
	return starts, nodes
}

func (t *wholeTask) readKeys(section blockfile.Section, n int) []uint64 {
	t.job.Budget.Require(8 * int64(n))
	keys := make([]uint64, 0, n)
	var cursor blockfile.Cursor
	for cursor.Open(section); cursor.Next(); {
		t.job.Poll()
		keys = append(keys, cursor.Keys()...)
	}
	return keys
}

// scoreExits sets the cell of each node that has moves out of the layer to the score of the best.
func (t *wholeTask) scoreExits(keys blockfile.Section, starts []blockStart, exits *cells.Array) {
	budget, workers := t.job.Budget, t.job.WorkerCount()
	spare := budget.Free() - 5*int64(exits.Len()) - helperBytes // the cells may widen to four bytes
	share := max(spare/int64(workers), leastWorkspace)
	t.memory.Take(budget, share*int64(workers))
	defer t.memory.Give(budget, share*int64(workers))

	helpers, parts := make([]*worker, workers), 1+(workers-1)*partsPerWorker
	var setting sync.Mutex
	t.job.Each(len(starts), len(starts)/parts+1, func(worker, lo, hi int) {
		if helpers[worker] == nil {
			helpers[worker] = t.helper()
			helpers[worker].workspace = newWorkspace(share)
		}
		node := starts[lo].node
		helpers[worker].scoreBlocks(keys, starts[lo].key, starts[hi-1].key, func(_ *blockfile.Cursor, best []score.Score) {
			setting.Lock()
			defer setting.Unlock()
			for i, move := range best {
				if move != score.LostEnd && move != score.WonEnd {
					exits.Set(budget, node+i, move)
				}
			}
			node += len(best)
		})
	})
}

// A lister gives package cycles the moves of the layer, for one goroutine.
type lister struct {
	*worker
	index *keyindex.Index
	exits *cells.Array

	positions []uint64
	moves     moveList
	batch     cycles.Batch
}

func (l *lister) list(nodes []uint32) cycles.Batch {
	l.positions = l.positions[:0]
	for _, node := range nodes[:min(len(nodes), listedNodes)] {
		l.positions = append(l.positions, l.index.Keys[node])
	}
	l.moves.fill(l.worker, l.positions)
	stays := l.moves.stays
	found := sized(l.batch.Moves, len(stays))
	l.index.FindAll(found, stays)

	b := cycles.Batch{Ends: l.batch.Ends[:0], Best: l.batch.Best[:0]}
	kept, start, listed := 0, 0, 0
	for i, end := range l.moves.stayEnds {
		best := score.LostEnd
		if end+l.moves.exitEnds[i] == listed {
			best = l.rules.Stuck().EndMove()
		} else if exit := l.exits.Get(int(nodes[i])); exit.Solved() {
			best = exit
		}
		for k := start; k < end; k++ {
			if found[k] == keyindex.None { // the game is over there, so it is no node
				best = min(best, l.end(stays[k]))
				continue
			}
			found[kept] = found[k]
			kept++
		}
		b.Ends, b.Best = append(b.Ends, kept), append(b.Best, best)
		start, listed = end, end+l.moves.exitEnds[i]
	}
	b.Moves = found[:kept]
	l.batch = b
	return b
}
