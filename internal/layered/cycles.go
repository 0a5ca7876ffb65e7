package layered

// A layer with cycles is solved as a graph whose nodes are its keys in order. First each node
// gets its best move out of the layer (exits.go). Package cycles does the rest.

import (
	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keyindex"
	"github.com/cgt/cgt/internal/mem/cells"
)

const (
	indexShare  = 16  // the part of the memory that the index may take beside the keys
	listedNodes = 128 // the most that are listed at a time
)

// solveCycles writes the scores of the layer.
func (t *wholeTask) solveCycles() {
	l, budget := t.now.found.get(t.Layer), t.job.Budget
	var exits *cells.Array
	var index *keyindex.Index
	t.folder.ReadBlocks(l.keysName(0), func(f *blockfile.File) {
		exits = t.scoreExits(l, f.Section(positionsSection))
		index = keyindex.New(t.job, t.readKeys(f.Section(positionsSection), exits.Len()), budget.Limit()/indexShare)
	})

	var listers []*lister
	for _, w := range t.helpers(t.job) {
		listers = append(listers, &lister{worker: w, index: index, exits: exits})
	}
	scores := cells.New(budget, exits.Len())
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
