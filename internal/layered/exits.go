package layered

// An exit is a move out of a layer with cycles. If the layers that the exits lead to fit in memory,
// each is looked up there. Otherwise they are sorted and merged, as the moves of any shard are.

import (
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
	// Layers are loaded if there are so many bytes for each of their positions, and so many moves for each.
	loadedBytes = 11
	loadedMoves = 2
	maxLoaded   = 1<<31 - 1
)

type exitScorer struct {
	*wholeTask
	layer  *layer
	keys   blockfile.Section
	blocks []blockStart

	setting sync.Mutex
	best    *cells.Array
}

// A blockStart is the first key of a block, and its node.
type blockStart struct {
	key  uint64
	node int
}

// scoreExits returns the score of the best exit of each node, and leaves Unsolved those that have none.
func (t *wholeTask) scoreExits(l *layer, keys blockfile.Section) *cells.Array {
	s, budget, nodes := &exitScorer{wholeTask: t, layer: l, keys: keys}, t.job.Budget, 0
	var cursor blockfile.Cursor
	for cursor.Open(keys); cursor.Next(); nodes += cursor.Len() {
		t.job.Poll()
		s.blocks = append(s.blocks, blockStart{cursor.First(), nodes})
	}
	budget.Require(10 * int64(nodes)) // the least that the analysis takes, so that no work is spent in vain
	s.best = cells.New(budget, nodes)
	if len(l.Targets) == 0 {
		return s.best
	}
	spare := max(budget.Free()-5*int64(nodes)-helperBytes, leastWorkspace) // the cells may widen to four bytes
	t.memory.Take(budget, spare)
	defer t.memory.Give(budget, spare)
	if !s.lookUpAll(spare) {
		s.mergeAll(spare)
	}
	return s.best
}

// eachPart calls f for ranges of blocks on the workers of a job, with the first keys of the first and the last.
// F gives emit the best exit from each position in turn.
func (s *exitScorer) eachPart(j *job.Job, f func(worker int, lo, hi uint64, emit func(best []score.Score))) {
	parts := 1 + (j.WorkerCount()-1)*partsPerWorker
	j.Each(len(s.blocks), len(s.blocks)/parts+1, func(worker, lo, hi int) {
		node := s.blocks[lo].node
		f(worker, s.blocks[lo].key, s.blocks[hi-1].key, func(best []score.Score) {
			s.setting.Lock()
			defer s.setting.Unlock()
			for i, move := range best {
				if move != score.LostEnd && move != score.WonEnd {
					s.best.Set(s.job.Budget, node+i, move)
				}
			}
			node += len(best)
		})
	})
}

// mergeAll scores the exits by sorting, in so many bytes.
func (s *exitScorer) mergeAll(bytes int64) {
	helpers := s.helpers(s.job)
	s.eachPart(s.job, func(worker int, lo, hi uint64, emit func([]score.Score)) {
		w := helpers[worker]
		if w.workspace == nil {
			w.workspace = newWorkspace(bytes / int64(len(helpers)))
		}
		w.scoreBlocks(s.keys, lo, hi, func(_ *blockfile.Cursor, best []score.Score) { emit(best) })
	})
}

// lookUpAll scores the exits from a copy of their layers in so many bytes. It reports false if that would not fit or not pay.
func (s *exitScorer) lookUpAll(bytes int64) bool {
	reached := s.now.reachedFrom(s.layer)
	if reached > min((bytes-leastWorkspace)/loadedBytes, s.layer.Moves/loadedMoves, maxLoaded) {
		return false
	}
	return s.runWithin(bytes, s.job.WorkerCount(), func(j *job.Job) {
		helpers := s.helpers(j)
		targets := s.load(helpers[0], reached)
		s.eachPart(j, func(worker int, lo, hi uint64, emit func([]score.Score)) {
			finder := &exitFinder{worker: helpers[worker], targets: targets}
			var cursor blockfile.Cursor
			cursor.Open(s.keys)
			for more := cursor.Seek(lo); more; more = cursor.Reach() < hi && cursor.Next() {
				emit(finder.bestExits(cursor.Keys()))
			}
		})
	})
}

// loadedScores is the scores of some layers in memory.
type loadedScores struct {
	index  *keyindex.Index
	scores *cells.Array // in the order of the keys
}

// load reads the layers that the exits lead to, which have at most so many positions.
func (s *exitScorer) load(w *worker, positions int64) loadedScores {
	budget := w.job.Budget
	var memory job.Account
	memory.Take(budget, leastWorkspace)
	defer memory.Close(budget)
	w.workspace = newWorkspace(0)
	defer func() { w.workspace = nil }()
	sorter := newSorter[keysort.Key](w)
	defer sorter.Close()
	keys := make([]uint64, 0, positions)
	if len(s.layer.Targets) == 1 {
		s.eachTargetBlock(w, func(_ *blockfile.File, block *blockfile.Cursor) { keys = append(keys, block.Keys()...) })
	} else {
		s.eachTargetBlock(w, func(_ *blockfile.File, block *blockfile.Cursor) { sorter.Add(block.Keys(), 0) })
		sorter.Drain(func(sorted []keysort.Key) { keys = keysort.AppendKeys(keys, sorted) })
	}

	loaded := loadedScores{keyindex.New(w.job, keys, budget.Limit()/indexShare), cells.New(budget, len(keys))}
	s.eachTargetBlock(w, func(f *blockfile.File, block *blockfile.Cursor) {
		w.values = sized(w.values, block.Len())
		loaded.index.FindAll(w.values, block.Keys())
		f.Require(areRanks(block.Values()) && !slices.Contains(w.values, keyindex.None))
		for i, rank := range block.Values() {
			loaded.scores.Set(budget, int(w.values[i]), score.OfRank(rank))
		}
	})
	return loaded
}

// eachTargetBlock calls f with each block of the layers that the exits lead to.
func (s *exitScorer) eachTargetBlock(w *worker, f func(file *blockfile.File, block *blockfile.Cursor)) {
	for _, target := range s.layer.Targets {
		for shard := range s.now.found.get(target).Splits.shards() {
			s.folder.ReadBlocks(scoresFile.name(target, shard), func(file *blockfile.File) {
				cursor := &w.cursors[0]
				for cursor.Open(file.Section(positionsSection)); cursor.Next(); {
					w.job.Poll()
					f(file, cursor)
				}
			})
		}
	}
}

// An exitFinder looks up exits for one goroutine.
type exitFinder struct {
	*worker
	targets      loadedScores
	list         moveList
	numbers      []uint32
	scores, best []score.Score
}

// bestExits returns the score of the best exit from each position, or LostEnd.
func (f *exitFinder) bestExits(positions []uint64) []score.Score {
	for f.best = f.best[:0]; len(f.best) < len(positions); {
		f.list.fill(f.worker, positions[len(f.best):])
		exits := f.list.exits
		f.numbers, f.scores = sized(f.numbers, len(exits)), sized(f.scores, len(exits))
		f.targets.index.FindAll(f.numbers, exits)
		for i, number := range f.numbers {
			if number == keyindex.None {
				f.scores[i] = f.end(exits[i])
			} else {
				f.scores[i] = f.targets.scores.Get(int(number))
			}
		}
		start := 0
		for _, end := range f.list.exitEnds {
			best := score.LostEnd
			for _, exit := range f.scores[start:end] {
				best = min(best, exit)
			}
			f.best = append(f.best, best)
			start = end
		}
	}
	return f.best
}
