// Package layered solves a game on disk, where each move leads to a greater layer.
//
// The work is a row of steps. A step has one task for each shard of a layer, and a shard
// is a range of keys. Going up, a find task merges the moves that lead into its shard, keeps
// the positions that are not over, and writes their moves. Going down, a score task lists those
// moves again, sorts them, and merges them with the scores of the layers that they lead to.
// Where every shard would thus read much of those layers, two steps before it gather what each needs.
//
// No lock is needed, for three reasons. What a file holds depends only on the header and the
// rules, so whoever writes it last changes nothing. A step is logged only when the files of the
// one before are all there. And a file is removed only when the log has passed its last use,
// so a task that misses an input finds, on reading the log again, that it is no longer wanted.
//
// An error ends the current job.
package layered

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/folder"
)

// Rules is a game whose positions are keys, for one goroutine.
type Rules interface {
	// Layers returns the layer of each position, until the next call.
	Layers(j *job.Job, keys []uint64) []int
	// AppendUnfinished appends the positions where the game is not over.
	AppendUnfinished(j *job.Job, dst, keys []uint64) []uint64
	// Over returns the score of a position where the game is over, and otherwise Unsolved.
	Over(key uint64) score.Score
	// EachMoves calls f with the moves from each position, which is not over. F may not keep them, or call the rules.
	EachMoves(j *job.Job, keys []uint64, f func(moves []uint64))
	// Stuck returns the score of a position that is not over and has no move.
	Stuck() score.Score
	// Fail ends the job with an error of the given kind, caused by a position.
	Fail(key uint64, kind error, cause string)
}

// Config describes a tablebase.
type Config struct {
	Name      string
	Starts    []uint64
	NewRules  func() Rules
	Shards    int
	Workers   int
	MaxMemory int64
	Progress  func(done, total int64)
}

const (
	// MaxShards is the most shards in a layer.
	MaxShards    = 1 << 16
	maxNameBytes = 1<<16 - 1
)

// A DB is an open tablebase. It is safe for many goroutines.
type DB struct {
	folder   *folder.Folder
	newRules func() Rules
	starts   map[int][]uint64 // by layer, in order
	crew     *crew
	meter    meter
	shelf    shelf

	summary atomic.Pointer[summary] // nil until the game is known to be solved

	planning sync.Mutex
	plan     plan
}

// Open opens the tablebase in dir, and makes it if need be.
func Open(j *job.Job, dir string, c Config) *DB {
	if c.Shards > MaxShards {
		job.Exceed("Config.Shards may be at most %d", MaxShards)
	}
	if len(c.Name) > maxNameBytes {
		job.Exceed("Config.Name may have at most %d bytes", maxNameBytes)
	}
	db := &DB{newRules: c.NewRules, starts: byLayer(j, c.NewRules(), c.Starts), crew: newCrew(c.Workers, c.MaxMemory)}
	db.meter.report = c.Progress
	db.folder = folder.Open(j, dir, folder.Header{Name: folder.Text(c.Name), Starts: digest(db.starts), Shards: c.Shards})
	if db.folder.Shards < 0 || db.folder.Shards > MaxShards {
		db.folder.Reject(folder.HeaderName, "is damaged")
	}
	db.plan = newPlan(slices.Collect(maps.Keys(db.starts)))
	db.look()
	return db
}

// Run runs work as a job with the tablebase's workers and progress reports.
func (db *DB) Run(ctx context.Context, work func(*job.Job)) error {
	c := job.Config{Workers: cap(db.crew.idle)}
	if db.meter.report != nil {
		c.Progress = func(_, _ int64) { db.meter.show() } // the count is shared by all calls
	}
	return job.Run(ctx, c, work)
}

// Close closes the files that questions have opened, and frees the workers' memory.
func (db *DB) Close() {
	db.shelf.close()
	db.crew.rest()
}

func byLayer(j *job.Job, rules Rules, starts []uint64) map[int][]uint64 {
	starts = slices.Compact(slices.Sorted(slices.Values(starts)))
	layers := map[int][]uint64{}
	for i, layer := range rules.Layers(j, starts) {
		if layer < 0 {
			job.FailAt(starts[i], job.ErrInvalidGame, fmt.Sprintf("Layer gives %d, and must give 0 or more", layer))
		}
		layers[layer] = append(layers[layer], starts[i])
	}
	return layers
}

func digest(starts map[int][]uint64) string {
	var text []byte
	for _, layer := range slices.Sorted(maps.Keys(starts)) {
		for _, key := range starts[layer] {
			text = binary.LittleEndian.AppendUint64(text, uint64(layer))
			text = binary.LittleEndian.AppendUint64(text, key)
		}
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}
