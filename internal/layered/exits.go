package layered

// An exit is a move out of a layer with cycles. If the layers that the exits lead to fit in memory beside it, each
// exit is looked up there when it is listed. Otherwise all are first sorted and merged, as the moves of any shard are.

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keyindex"
	"github.com/cgt/cgt/internal/layered/keysort"
	"github.com/cgt/cgt/internal/mem/cells"
)

const (
	partsPerWorker = 4 // ranges of keys, so that the workers end at about the same time
	// Targets are loaded if the layer has at least so many moves for each of their positions.
	movesPerLoaded = 2
)

// exitScores gives the scores of a layer's exits, in one of two ways.
type exitScores struct {
	index  *keyindex.Index // of the targets; nil if they are not loaded
	scores *cells.Array    // by the index, or else of the best exit from each node that has any

	loadedBytes int64 // that the task is charged for the targets
}

// scoreExits makes ready the scores of the exits from a layer's keys.
func (t *wholeTask) scoreExits(l *layer, keys *layerKeys) (exits exitScores) {
	budget, reached := t.job.Budget, t.now.reachedFrom(l)
	if reached == 0 {
		return exitScores{scores: cells.New(budget, keys.count)}
	}
	spare := budget.Free() - analysisBytes*int64(keys.count) - 2*helperBytes*int64(t.job.WorkerCount())
	if reached <= min(spare/leastNodeBytes, l.Moves/movesPerLoaded, math.MaxInt32) {
		loaded := t.runWithin(min(spare+leastWorkspace, budget.Free()), 1, func(j *job.Job) {
			exits = t.helpers(j)[0].loadTargets(l, reached)
			exits.loadedBytes = j.Budget.Limit() - j.Budget.Free()
		})
		if loaded && exits.loadedBytes <= spare {
			t.memory.Take(budget, exits.loadedBytes)
			return exits
		}
	}
	return exitScores{scores: t.mergeExits(keys)}
}

// loadTargets reads the targets of a layer, which have at most so many positions.
func (w *worker) loadTargets(l *layer, positions int64) exitScores {
	var memory job.Account
	memory.Take(w.job.Budget, leastWorkspace)
	defer memory.Close(w.job.Budget)
	w.workspace = newWorkspace(0)
	sorter := newSorter[keysort.Key](w)
	defer sorter.Close()

	keys := make([]uint64, 0, positions)
	if len(l.Targets) == 1 {
		w.eachTargetBlock(l, func(_ *blockfile.File, block *blockfile.Cursor) { keys = append(keys, block.Keys()...) })
	} else {
		w.eachTargetBlock(l, func(_ *blockfile.File, block *blockfile.Cursor) { sorter.Add(block.Keys(), 0) })
		sorter.Drain(func(sorted []keysort.Key) { keys = keysort.AppendKeys(keys, sorted) })
	}
	exits := exitScores{index: keyindex.New(w.job, keys, w.job.Budget.Limit()/indexShare), scores: cells.New(w.job.Budget, len(keys))}
	w.eachTargetBlock(l, func(f *blockfile.File, block *blockfile.Cursor) {
		w.values = sized(w.values, block.Len())
		exits.index.FindAll(w.values, block.Keys())
		f.Require(areRanks(block.Values()) && !slices.Contains(w.values, keyindex.None))
		for i, rank := range block.Values() {
			exits.scores.Set(w.job.Budget, int(w.values[i]), score.OfRank(rank))
		}
	})
	return exits
}

// eachTargetBlock calls f with each block of the scores of a layer's targets.
func (w *worker) eachTargetBlock(l *layer, f func(file *blockfile.File, block *blockfile.Cursor)) {
	for _, target := range l.Targets {
		for shard := range w.now.found.get(target).Splits.shards() {
			w.folder.ReadBlocks(scoresFile.name(target, shard), func(file *blockfile.File) {
				cursor := &w.cursors[0]
				for cursor.Open(file.Section(positionsSection)); cursor.Next(); {
					w.job.Poll()
					f(file, cursor)
				}
			})
		}
	}
}

// mergeExits returns the score of the best exit of each node, and leaves Unsolved those that have none.
func (t *wholeTask) mergeExits(keys *layerKeys) *cells.Array {
	budget, blocks, helpers := t.job.Budget, keys.blocks, t.helpers(t.job)
	exits := cells.New(budget, keys.count)
	spare := max(budget.Free()-5*int64(keys.count)-helperBytes, leastWorkspace) // the cells may widen to four bytes
	t.memory.Take(budget, spare)
	defer t.memory.Give(budget, spare)

	var setting sync.Mutex
	parts := 1 + (len(helpers)-1)*partsPerWorker
	t.job.Each(len(blocks), len(blocks)/parts+1, func(worker, lo, hi int) {
		w, node := helpers[worker], blocks[lo].node
		if w.workspace == nil {
			w.workspace = newWorkspace(spare / int64(len(helpers)))
		}
		w.scoreBlocks(keys.section, blocks[lo].key, blocks[hi-1].key, func(_ *blockfile.Cursor, best []score.Score) {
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
	return exits
}

// bestExits sets best[i] to the score of the best exit from nodes[i], whose moves have just been listed, or to LostEnd.
func (l *lister) bestExits(best []score.Score, nodes []uint32) {
	if l.exits.index == nil {
		for i := range best {
			best[i] = cmp.Or(l.exits.scores.Get(int(nodes[i])), score.LostEnd)
		}
		return
	}
	l.places = sized(l.places, len(l.moves.exits))
	l.exits.index.FindAll(l.places, l.moves.exits)
	start := 0
	for i, end := range l.moves.exitEnds {
		least := score.LostEnd
		for k := start; k < end; k++ {
			if place := l.places[k]; place == keyindex.None {
				least = min(least, l.end(l.moves.exits[k]))
			} else {
				least = min(least, l.exits.scores.Get(int(place)))
			}
		}
		best[i], start = least, end
	}
}
