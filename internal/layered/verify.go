package layered

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

// verifiedPositions is about how many are checked against the rules, beside the first of each shard.
const verifiedPositions = 4096

// Verify reads every file anew, and checks a sample of the positions against the rules.
func (db *DB) Verify(j *job.Job) {
	db.folder.VerifyHeader()
	db.look()
	db.RequireSolved()
	s := db.readSummary()
	if s == nil {
		db.folder.Reject(summaryName, "is missing")
	}
	// The later layers come first, so that a fault is met in its own file before it spoils another's check.
	for i := len(s.Layers) - 1; i >= 0; i-- {
		l := s.Layers[i]
		j.Each(l.Splits.shards(), 1, func(_, shard, _ int) {
			db.verifyShard(j, l, shard, max(s.Positions/verifiedPositions, 1))
		})
	}
}

// verifyShard checks all the blocks of a shard, and one position in every stride.
func (db *DB) verifyShard(j *job.Job, l *layer, shard int, stride int64) {
	name, rules := scoresFile.name(l.Number, shard), db.newRules()
	db.folder.ReadBlocks(name, func(f *blockfile.File) {
		var cursor blockfile.Cursor
		var next int64 // the index, from the start of the block, of the next position to check
		lo, hi := l.Splits.bounds(shard)
		for cursor.Open(f.Section(0)); cursor.Next(); next -= int64(cursor.Len()) {
			j.Poll()
			keys, ranks := cursor.Keys(), cursor.Values()
			f.Require(keys[0] >= lo && keys[len(keys)-1] <= min(hi, cursor.Reach()) && areRanks(ranks))
			for ; next < int64(len(keys)); next += stride {
				if key := keys[next]; rules.Layers(j, []uint64{key})[0] != l.Number || db.rescore(j, rules, key).Rank() != ranks[next] {
					job.FailAt(key, job.ErrBadFile, fmt.Sprintf("%s disagrees with the rules", name))
				}
			}
		}
	})
}

// rescore returns the score of a stored position by those of its moves, or Unsolved if they do not give one.
func (db *DB) rescore(j *job.Job, rules Rules, key uint64) score.Score {
	if rules.Over(key).Solved() {
		return score.Unsolved
	}
	var moves []uint64
	rules.EachMoves(j, []uint64{key}, func(listed []uint64) { moves = slices.Clone(listed) })
	if len(moves) == 0 {
		return rules.Stuck()
	}
	best := score.LostEnd
	for i, layer := range rules.Layers(j, moves) {
		j.Poll()
		result := rules.Over(moves[i])
		if !result.Solved() {
			result = db.Score(layer, moves[i])
		}
		best = min(best, result)
	}
	if !best.Solved() {
		return score.Unsolved
	}
	return best.Parent()
}
