package layered

import (
	"fmt"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/folder"
)

// verifiedPositions is about how many have their scores checked against the rules, beside the first of each shard.
const verifiedPositions = 4096

// Verify reads every file anew, and checks a sample of the positions against the rules.
func (db *DB) Verify(j *job.Job) {
	db.folder.VerifyHeader()
	if db.readLog() != nil {
		job.Fail(errUnfinished)
	}
	folder.MustReadNote[summary](db.folder, summaryName)
	// The later layers come first, so that a fault is met in its own file before it spoils another's check.
	s := db.solved()
	for i := len(s.Layers) - 1; i >= 0; i-- {
		l := s.Layers[i]
		j.Each(l.Splits.shards(), 1, func(_, shard, _ int) {
			db.verifyShard(j, l, shard, max(s.Positions/verifiedPositions, 1))
		})
	}
}

// verifyShard checks all the blocks and fingerprints of a shard, and the score of one position in every stride.
func (db *DB) verifyShard(j *job.Job, l *layer, shard int, stride int64) {
	name, rules := scoresFile.name(l.Number, shard), db.newRules()
	require := func(key uint64, agrees bool) {
		if !agrees {
			rules.Fail(key, job.ErrBadFile, fmt.Sprintf("%s disagrees with the rules", name))
		}
	}
	db.folder.ReadBlocks(name, func(f *blockfile.File) {
		var cursor blockfile.Cursor
		for cursor.Open(f.Section(fingerprintsSection)); cursor.Next(); {
			for i, key := range cursor.Keys() {
				require(key, fingerprint(j, rules, key) == cursor.Values()[i])
			}
		}
		var next int64 // the index, from the start of the block, of the next position to check
		lo, hi := l.Splits.bounds(shard)
		for cursor.Open(f.Section(positionsSection)); cursor.Next(); next -= int64(cursor.Len()) {
			j.Poll()
			keys, ranks := cursor.Keys(), cursor.Values()
			f.Require(keys[0] >= lo && keys[len(keys)-1] <= min(hi, cursor.Reach()) && areRanks(ranks))
			for ; next < int64(len(keys)); next += stride {
				key := keys[next]
				require(key, belongs(j, rules, key, l) && rescore(j, rules, key, db.Score).Rank() == ranks[next])
			}
		}
	})
}

// belongs reports whether the rules would store a key in a layer.
func belongs(j *job.Job, rules Rules, key uint64, l *layer) bool {
	return rules.IsStored(key) && rules.Layers(j, []uint64{key})[0] == l.Number && !rules.Over(key).Solved()
}

// rescore returns the score of a position that is not over by those of its moves, or Unsolved if one has none.
func rescore(j *job.Job, rules Rules, key uint64, stored func(layer int, key uint64) score.Score) score.Score {
	moves := movesOf(j, rules, key)
	if len(moves) == 0 {
		return rules.Stuck()
	}
	best := score.LostEnd
	for i, layer := range rules.Layers(j, moves) {
		j.Poll()
		result := rules.Over(moves[i])
		if !result.Solved() {
			result = stored(layer, moves[i])
		}
		best = min(best, result)
	}
	if !best.Solved() {
		return score.Unsolved
	}
	return best.Parent()
}
