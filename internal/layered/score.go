package layered

// A shard is scored a window at a time: the moves of some blocks of positions are sorted,
// merged with the scores of later layers, and each gives its score to the position that it came from.

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/folder"
	"github.com/cgt/cgt/internal/layered/keysort"
)

const (
	// A window starts with so many moves, since few sort fastest. It grows while the
	// blocks that it reads have more than sparseReads keys for each of them.
	firstWindow = 1 << 18
	sparseReads = 3
	maxWindow   = 1 << 28 // positions
)

// A scoreBoard has the best move so far of each position in a window.
type scoreBoard struct {
	best  []score.Score
	limit int
}

// A scorer finds the best move of each position, among those to greater layers.
type scorer struct {
	*worker
	layer *layer
	list  moveList // used only where moves stay in the layer

	// The shard of a later layer that is being read.
	file     *folder.Blocks
	fileOf   shardID
	keysRead int
}

// score does the score task of a shard whose moves all leave its layer.
func (w *worker) score() {
	w.writeScores(func(keys blockfile.Section) {
		w.scoreBlocks(keys, 0, math.MaxUint64, func(block *blockfile.Cursor, best []score.Score) {
			w.values = w.values[:0]
			for _, move := range best {
				w.values = append(w.values, move.Parent().Rank())
			}
			w.writeBlock(block, w.values)
		})
	})
}

// writeScores makes the task's file of scores. Fill calls writeBlock for each block of the shard's keys.
func (w *worker) writeScores(fill func(keys blockfile.Section)) {
	w.folder.ReadBlocks(w.now.found.get(w.Layer).keysName(w.shard), func(f *blockfile.File) {
		w.write(scoresFile, blockfile.Packed, func() uint64 {
			w.scored = 0
			fill(f.Section(positionsSection))
			w.copyFingerprints(f)
			w.meter.add(int(f.Tally()) - w.scored) // the ends
			return f.Tally()
		})
	})
}

// writeBlock writes the keys of the block that a cursor is at, with their ranks.
func (w *worker) writeBlock(block *blockfile.Cursor, ranks []uint32) {
	w.writer.Copy(positionsSection, block, ranks)
	w.scored += len(ranks)
	w.meter.add(len(ranks))
}

// scoreBlocks calls emit with each block of keys that starts from lo to hi, and with the best move out
// of the layer from each of its positions. Where there is none, that is LostEnd or stands for an end.
func (w *worker) scoreBlocks(keys blockfile.Section, lo, hi uint64, emit func(block *blockfile.Cursor, best []score.Score)) {
	s := &scorer{worker: w, layer: w.now.found.get(w.Layer)}
	defer func() { s.file.Close() }()
	sorter := newSorter[keysort.Pair](w)
	defer sorter.Close()
	ahead, behind := &s.cursors[0], &s.cursors[1]
	ahead.Open(keys)
	behind.Open(keys)
	behind.Seek(lo)
	window := min(firstWindow, sorter.Capacity()/2)
	for more := ahead.Seek(lo); more; {
		s.scores.best, s.keysRead = s.scores.best[:0], 0
		moves := 0
		for more && moves < window && len(s.scores.best)+ahead.Len() <= s.scores.limit {
			moves += s.request(sorter, ahead.Keys())
			more = ahead.Reach() < hi && ahead.Next()
		}
		sorter.Drain(s.resolve)
		for best := s.scores.best; len(best) > 0; behind.Next() {
			s.job.Poll()
			emit(behind, best[:behind.Len()])
			best = best[behind.Len():]
		}
		if s.keysRead/sparseReads > moves {
			window = 4 * min(window, maxWindow)
		}
	}
}

// request adds some positions to the window, and their moves to the sorter. It returns the number of those.
func (s *scorer) request(sorter *keysort.Sorter[keysort.Pair], keys []uint64) (count int) {
	best, stuck := s.scores.best, s.rules.Stuck().EndMove()
	if len(best)+len(keys) > cap(best) {
		best = append(make([]score.Score, 0, min(4*(len(best)+len(keys)), s.scores.limit)), best...)
	}
	for len(keys) > 0 {
		moves, ends := s.exits(keys)
		start := 0
		for _, end := range ends {
			sorter.Add(moves[start:end], uint32(len(best)))
			if end > start {
				best = append(best, score.LostEnd)
			} else {
				best = append(best, stuck)
			}
			start = end
		}
		count += len(moves)
		keys = keys[len(ends):]
	}
	s.scores.best = best
	return count
}

// exits is Rules.Moves without the moves that stay in the layer.
func (s *scorer) exits(keys []uint64) (moves []uint64, ends []int) {
	if !s.layer.cyclic() {
		return s.rules.Moves(s.job, keys)
	}
	s.list.fill(s.worker, keys)
	return s.list.exits, s.list.exitEnds
}

// resolve gives the scores of some sorted moves to their positions.
func (s *scorer) resolve(moves []keysort.Pair) {
	if len(s.layer.Targets) == 1 {
		s.resolveIn(s.layer.Targets[0], moves) // without asking Layer
	} else {
		eachLayer(s.worker, moves, s.resolveIn)
	}
}

// resolveIn is resolve for moves into one layer.
func (s *scorer) resolveIn(target int, moves []keysort.Pair) {
	cursor := &s.cursors[2]
	for len(moves) > 0 {
		s.job.Poll()
		first := moves[0][0]
		reach := s.openShard(cursor, target, first)
		var keys []uint64
		var ranks []uint32
		if cursor.Seek(first) {
			keys, ranks, reach = cursor.Keys(), cursor.Values(), min(reach, cursor.Reach())
			s.keysRead += len(keys)
			s.file.Require(areRanks(ranks))
		}
		moves = moves[s.merge(moves, keys, ranks, reach):]
	}
}

// openShard points the cursor at the scores of the shard that would hold a key, and returns that shard's greatest.
func (s *scorer) openShard(cursor *blockfile.Cursor, target int, key uint64) (hi uint64) {
	index, known := slices.BinarySearch(s.layer.Targets, target)
	if !known {
		s.failChanged(key)
	}
	splits := s.now.found.get(target).Splits
	shard := splits.shardOf(key)
	if s.file == nil || s.fileOf != (shardID{target, shard}) {
		name, section := scoresFile.name(target, shard), uint64(positionsSection)
		if s.now.gathered.get(s.Layer) != nil {
			name, section = answersFile.name(s.Layer, shard), answersSection(s.shard, index)
		}
		s.file.Close()
		s.file, s.fileOf = s.folder.OpenBlocks(name), shardID{target, shard}
		cursor.Open(s.file.Section(section))
	}
	_, hi = splits.bounds(shard)
	return hi
}

// merge resolves the moves as far as reach by one block, and returns their number.
func (s *scorer) merge(moves []keysort.Pair, keys []uint64, ranks []uint32, reach uint64) int {
	best := s.scores.best
	at, _ := slices.BinarySearch(keys, moves[0][0])
	last, result := ^moves[0][0], score.Unsolved
	for i, move := range moves {
		if key := move[0]; key != last {
			if key > reach && i > 0 {
				return i
			}
			for at < len(keys) && keys[at] < key {
				at++
			}
			if at < len(keys) && keys[at] == key {
				result = score.OfRank(ranks[at])
			} else {
				result = s.end(key)
			}
			last = key
		}
		best[move[1]] = min(best[move[1]], result)
	}
	return len(moves)
}

// end returns the score of a move that is not stored, where the game must be over.
func (w *worker) end(key uint64) score.Score {
	w.job.Poll()
	end := w.rules.Over(key)
	if !end.Solved() {
		w.failChanged(key)
	}
	return end
}

func (w *worker) failChanged(key uint64) {
	w.rules.Fail(key, job.ErrInvalidGame, "a move leads to it that did not before; the rules have changed since the folder was begun")
}

// areRanks reports whether each value stands for a solved score.
func areRanks(values []uint32) bool {
	var most uint32
	for _, v := range values {
		most = max(most, v-1)
	}
	return most < score.MaxRank
}
