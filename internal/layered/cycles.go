package layered

// A layer with cycles is solved as a graph whose nodes are its keys in order. The moves
// out of the layer have their scores already (exits.go), and package cycles finds the rest.

import (
	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keyindex"
	"github.com/cgt/cgt/internal/mem/cells"
)

const (
	// A node takes 8 bytes for its key, 1 or more in the index, and 1 to 4 for its score.
	leastNodeBytes, analysisBytes = 10, 14

	indexShare  = 16  // the part of the memory that an index may take beside its keys
	listedNodes = 128 // the most that are listed at a time
)

// layerKeys is the keys of a layer in their file.
type layerKeys struct {
	section blockfile.Section
	blocks  []blockStart
	count   int
}

// A blockStart is the first key of a block, and its node.
type blockStart struct {
	key  uint64
	node int
}

// solveCycles writes the scores of the layer.
func (t *wholeTask) solveCycles() {
	scores := t.analyse(t.now.found.get(t.Layer))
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

// analyse returns the score of each node.
func (t *wholeTask) analyse(l *layer) *cells.Array {
	budget := t.job.Budget
	var exits exitScores
	var index *keyindex.Index
	t.folder.ReadBlocks(l.keysName(0), func(f *blockfile.File) {
		keys := t.countKeys(f.Section(positionsSection))
		budget.Require(leastNodeBytes * int64(keys.count)) // so that no work is spent in vain
		exits = t.scoreExits(l, keys)
		spare := budget.Free() - (analysisBytes-2)*int64(keys.count)
		index = keyindex.New(t.job, t.readKeys(keys), min(budget.Limit()/indexShare, spare/2))
	})
	defer t.memory.Give(budget, exits.loadedBytes)
	defer index.Release(budget)

	var listers []*lister
	for _, w := range t.helpers(t.job) {
		listers = append(listers, &lister{worker: w, index: index, exits: exits})
	}
	scores := cells.New(budget, len(index.Keys))
	cycles.Solve(t.job, scores, func(worker int, nodes []uint32) cycles.Batch { return listers[worker].list(nodes) })
	return scores
}

func (t *wholeTask) countKeys(section blockfile.Section) *layerKeys {
	keys := &layerKeys{section: section}
	var cursor blockfile.Cursor
	for cursor.Open(section); cursor.Next(); keys.count += cursor.Len() {
		t.job.Poll()
		keys.blocks = append(keys.blocks, blockStart{cursor.First(), keys.count})
	}
	return keys
}

func (t *wholeTask) readKeys(stored *layerKeys) []uint64 {
	t.job.Budget.Require(8 * int64(stored.count))
	keys := make([]uint64, 0, stored.count)
	var cursor blockfile.Cursor
	for cursor.Open(stored.section); cursor.Next(); {
		t.job.Poll()
		keys = append(keys, cursor.Keys()...)
	}
	return keys
}

// A lister gives package cycles the moves of the layer, for one goroutine.
type lister struct {
	*worker
	index *keyindex.Index
	exits exitScores

	positions []uint64
	moves     moveList
	places    []uint32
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

	b := cycles.Batch{Ends: l.batch.Ends[:0], Best: sized(l.batch.Best, len(l.moves.stayEnds))}
	l.bestExits(b.Best, nodes)
	kept, start, listed := 0, 0, 0
	for i, end := range l.moves.stayEnds {
		best := b.Best[i]
		if end+l.moves.exitEnds[i] == listed {
			best = l.rules.Stuck().EndMove()
		}
		for k := start; k < end; k++ {
			if found[k] == keyindex.None { // the game is over there, so it is no node
				best = min(best, l.end(stays[k]))
				continue
			}
			found[kept] = found[k]
			kept++
		}
		b.Ends, b.Best[i] = append(b.Ends, kept), best
		start, listed = end, end+l.moves.exitEnds[i]
	}
	b.Moves = found[:kept]
	l.batch = b
	return b
}
