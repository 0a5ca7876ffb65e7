package layered

// A shard is scored a window at a time: the moves of some blocks of positions are sorted,
// merged with the scores of later layers, and each gives its score to the position that it came from.

import (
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

// A scorer is a score task.
type scorer struct {
	*worker
	targets []int

	// The shard of a later layer that is being read.
	file     *folder.Blocks
	fileOf   shardID
	keysRead int
}

func (w *worker) score() {
	s := &scorer{worker: w, targets: w.found.get(w.Layer).Targets}
	defer func() { s.file.Close() }()
	w.readKeys(func(keys blockfile.Section, positions uint64) {
		w.write(scoresFile, blockfile.Packed, func() uint64 {
			stored := s.scoreAll(keys)
			w.meter.add(int(positions - stored))
			return positions
		})
	})
}

// scoreAll writes the keys with their scores, and returns their number.
func (s *scorer) scoreAll(keys blockfile.Section) (stored uint64) {
	sorter := newSorter[keysort.Pair](s.worker)
	defer sorter.Close()
	ahead, behind := &s.cursors[0], &s.cursors[1]
	ahead.Open(keys)
	behind.Open(keys)
	window := min(firstWindow, sorter.Capacity()/2)
	for more := ahead.Next(); more; {
		s.scores.best, s.keysRead = s.scores.best[:0], 0
		moves := 0
		for more && moves < window && len(s.scores.best)+ahead.Len() <= s.scores.limit {
			moves += s.request(sorter, ahead.Keys())
			more = ahead.Next()
		}
		sorter.Drain(s.resolve)
		s.writeScores(behind)
		stored += uint64(len(s.scores.best))
		if s.keysRead/sparseReads > moves {
			window = 4 * min(window, maxWindow)
		}
	}
	return stored
}

// request adds some positions to the window, and their moves to the sorter. It returns the number of those.
func (s *scorer) request(sorter *keysort.Sorter[keysort.Pair], keys []uint64) (count int) {
	best, stuck := s.scores.best, s.rules.Stuck().EndMove()
	if len(best)+len(keys) > cap(best) {
		best = append(make([]score.Score, 0, min(4*(len(best)+len(keys)), s.scores.limit)), best...)
	}
	s.rules.EachMoves(s.job, keys, func(moves []uint64) {
		sorter.Add(moves, uint32(len(best)))
		count += len(moves)
		if len(moves) > 0 {
			best = append(best, score.LostEnd)
		} else {
			best = append(best, stuck)
		}
	})
	s.scores.best = best
	return count
}

// resolve gives the scores of some sorted moves to their positions.
func (s *scorer) resolve(moves []keysort.Pair) {
	if len(s.targets) == 1 {
		s.resolveIn(s.targets[0], moves) // without asking Layer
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
	index, known := slices.BinarySearch(s.targets, target)
	if !known {
		s.failChanged(key)
	}
	splits := s.found.get(target).Splits
	shard := splits.shardOf(key)
	if s.file == nil || s.fileOf != (shardID{target, shard}) {
		name, section := scoresFile.name(target, shard), uint64(0)
		if s.gathered {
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
func (s *scorer) end(key uint64) score.Score {
	s.job.Poll()
	end := s.rules.Over(key)
	if !end.Solved() {
		s.failChanged(key)
	}
	return end
}

func (s *scorer) failChanged(key uint64) {
	job.FailAt(key, job.ErrInvalidGame, "a move leads to it that did not before; the rules have changed since the folder was begun")
}

// writeScores writes the window's blocks, which are the next of the cursor, with their scores.
func (s *scorer) writeScores(cursor *blockfile.Cursor) {
	for best := s.scores.best; len(best) > 0 && cursor.Next(); best = best[cursor.Len():] {
		s.job.Poll()
		ranks := s.values[:0]
		for _, move := range best[:cursor.Len()] {
			ranks = append(ranks, move.Parent().Rank())
		}
		s.writer.Copy(0, cursor, ranks)
		s.values = ranks
		s.meter.add(len(ranks))
	}
}

// areRanks reports whether each value stands for a solved score.
func areRanks(values []uint32) bool {
	var most uint32
	for _, v := range values {
		most = max(most, v-1)
	}
	return most < score.MaxRank
}
