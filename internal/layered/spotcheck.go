package layered

// A spot check compares the rules with a sample from all the layers of a folder, solved or not. It goes
// over the layers several times and takes more each time, so one that is cut short has still seen them all.

import (
	"errors"
	"io/fs"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

const (
	// A spot check stops after so long, once it has seen at least so many files and positions.
	spotCheckTime  = 300 * time.Millisecond
	leastSpotCheck = 32

	spreadOver = 64 // the layers that are seen first, and the most shards of one that are seen at all
	// replayedPositions is how many of a layer are checked where its files have no fingerprints.
	replayedPositions = 256
	replayedMoves     = 256 // of a position that is not scored, each of which opens a file
)

type spotCheck struct {
	*DB
	job   *job.Job
	rules Rules
	now   *stage // nil if the game is solved
	found layers

	cursor, finder blockfile.Cursor
	scores         fileCache
	seen           int
	deadline       time.Time

	disagrees bool
}

// checkRules ends the job if the folder was made with other rules.
func (db *DB) checkRules(j *job.Job) {
	c := &spotCheck{DB: db, job: j, rules: db.newRules(), now: db.readLog(), deadline: time.Now().Add(spotCheckTime)}
	defer c.scores.close()
	if c.now == nil {
		c.found = db.solved().Layers
	} else {
		c.found = c.now.found
	}
	all := c.found
	if c.now != nil && c.now.Phase.ascends() {
		all = append(slices.Clip(all), &layer{Number: c.now.Layer, Splits: c.now.splits})
	}
	stride := len(all)/spreadOver + 1
	for _, pass := range []struct{ shards, positions int }{{1, 4}, {1, 32}, {spreadOver, mostFingerprints}} {
		for first := range stride {
			for i := first; i < len(all) && !c.timeUp(); i += stride {
				c.checkLayer(all[i], pass.shards, pass.positions)
			}
		}
	}
	db.checked.Store(c.now == nil)
}

func (c *spotCheck) timeUp() bool { return c.seen >= leastSpotCheck && time.Now().After(c.deadline) }

// checkLayer checks at most so many shards of a layer, and so many positions of each.
func (c *spotCheck) checkLayer(l *layer, shards, positions int) {
	n := l.Splits.shards()
	for shard := 0; shard < n && !c.timeUp(); shard += (n-1)/shards + 1 {
		name := c.fileOf(l, shard)
		c.seen++
		err := job.Catch(func() {
			// A task that failed may have left keys, which will be written again.
			if c.found.get(l.Number) != nil || c.folder.Has(movesFile.name(l.Number, shard)) {
				c.folder.ReadBlocks(name, func(f *blockfile.File) { c.checkFile(f, l, shard, positions) })
			}
		})
		if c.disagrees {
			c.folder.Reject(name, "disagrees with the rules: it was made with another Game, Layer, Key or Representative; use a new folder")
		}
		// A file that is bad is reported when it is needed. One that is gone may have been used up by another process.
		if !errors.Is(err, job.ErrBadFile) && !errors.Is(err, fs.ErrNotExist) {
			job.Check(err)
		}
	}
}

func (c *spotCheck) isScored(l *layer) bool {
	return c.now == nil || c.now.passed(step{scoring, l.Number})
}

// fileOf returns the file that has the positions of a shard now.
func (c *spotCheck) fileOf(l *layer, shard int) string {
	if c.isScored(l) {
		return scoresFile.name(l.Number, shard)
	}
	return l.keysName(shard)
}

func (c *spotCheck) checkFile(f *blockfile.File, l *layer, shard, positions int) {
	if c.cursor.Open(f.Section(fingerprintsSection)); c.cursor.Next() {
		keys, prints := c.cursor.Keys(), c.cursor.Values()
		c.checkSome(len(keys), positions, func(i int) bool { return fingerprint(c.job, c.rules, keys[i]) == prints[i] })
		return
	}
	// A file of format 1 has none.
	c.cursor.Open(f.Section(positionsSection))
	positions = min(positions, max(replayedPositions/l.Splits.shards(), 4))
	for _, end := range []uint64{0, math.MaxUint64} {
		if c.cursor.Seek(end) {
			c.checkSome(c.cursor.Len(), positions/2, func(i int) bool { return c.replay(l, shard, i) })
		}
	}
}

// checkSome asks agrees about at most so many of the numbers below n, evenly spread.
func (c *spotCheck) checkSome(n, most int, agrees func(i int) bool) {
	for i := 0; i < n && !c.disagrees && !c.timeUp(); i += (n-1)/most + 1 {
		c.seen++
		c.disagrees = !tolerate(func() bool { return agrees(i) })
	}
}

// tolerate is agrees, and false if the rules refuse a position or crash on it, as they may on one of another game.
func tolerate(agrees func() bool) (ok bool) {
	defer func() {
		if p := recover(); p != nil {
			if _, crashed := p.(runtime.Error); !crashed {
				panic(p)
			}
		}
	}()
	if err := job.Catch(func() { ok = agrees() }); !errors.Is(err, job.ErrInvalidGame) && !errors.Is(err, job.ErrLimit) {
		job.Check(err)
	}
	return ok
}

// replay reports whether the rules would have given what the folder holds for position i of the cursor's block.
func (c *spotCheck) replay(l *layer, shard, i int) bool {
	key := c.cursor.Keys()[i]
	if !belongs(c.job, c.rules, key, l) {
		return false
	}
	if c.isScored(l) {
		return rescore(c.job, c.rules, key, c.storedScore).Rank() == c.cursor.Values()[i]
	}
	moves := movesOf(c.job, c.rules, key)
	if alone := l.Positions == 1; alone && int64(len(moves)) != l.Moves {
		return false
	}
	for k, number := range c.rules.Layers(c.job, moves[:min(len(moves), replayedMoves)]) {
		target := c.found.get(number)
		switch {
		case c.found.get(l.Number) != nil && !slices.Contains(l.Targets, number):
			return false
		case target == nil && !c.holds(movesFile.name(l.Number, shard), movesSection(number), moves[k]):
			return false
		case target != nil && !c.rules.Over(moves[k]).Solved() && !c.holds(c.fileOf(target, target.Splits.shardOf(moves[k])), positionsSection, moves[k]):
			return false
		}
	}
	return true
}

// holds reports whether a section of a file has a key.
func (c *spotCheck) holds(name string, section, key uint64) (held bool) {
	c.seen++
	c.folder.ReadBlocks(name, func(f *blockfile.File) {
		c.finder.Open(f.Section(section))
		held = c.finder.Index(key) >= 0
	})
	return held
}

// storedScore returns the score of a key in a layer, or Unsolved if that is not scored or lacks it.
func (c *spotCheck) storedScore(number int, key uint64) score.Score {
	c.seen++
	if l := c.found.get(number); l != nil && c.isScored(l) {
		return c.scores.score(c.folder, l, key)
	}
	return score.Unsolved
}
