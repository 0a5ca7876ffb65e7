// Package layered solves a game on disk, where no move leads to a lesser layer.
//
// The work is a row of steps. A step has one task for each shard of a layer, and a shard
// is a range of keys. Going up, a find task merges the moves that lead into its shard, keeps
// the positions that are not over, and writes their moves. Going down, a score task lists those
// moves again, sorts them, and merges them with the scores of the layers that they lead to.
// Where every shard would thus read much of those layers, two steps before it gather what each needs.
// A step on the way down takes all the layers whose targets are scored.
//
// A layer with moves into itself may have cycles, and is held whole in memory twice. After it is found,
// a close task adds all that its own moves reach. Its one score task is a retrograde analysis.
//
// No lock is needed, for three reasons. What a file holds depends only on the header and the
// rules, so whoever writes it last changes nothing. A step is logged only when the files of the
// one before are all there. And a file is removed only when the log has passed its last use,
// so a task that misses an input finds, on reading the log again, that it is no longer wanted.
//
// An error ends the current job.
package layered

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/folder"
)

// Rules is a game whose positions are keys, for one goroutine.
type Rules interface {
	// Layers returns the layer of each position, in a slice that is the caller's until the next call.
	Layers(j *job.Job, keys []uint64) []int
	// AppendUnfinished appends the positions where the game is not over.
	AppendUnfinished(j *job.Job, dst, keys []uint64) []uint64
	// Over returns the score of a position where the game is over, and otherwise Unsolved.
	Over(key uint64) score.Score
	// Moves lists the moves from the first of some positions that are not over, and from as many more
	// as fill a batch. Ends says where those of each position end. Both are good until its next call.
	Moves(j *job.Job, keys []uint64) (moves []uint64, ends []int)
	// MoveLayers is Layers of the moves that were listed last.
	MoveLayers(j *job.Job) []int
	// IsStored reports whether a key is the one that is stored for its position.
	IsStored(key uint64) bool
	// Stuck returns the score of a position that is not over and has no move.
	Stuck() score.Score
	// Fail ends the job with an error of the given kind, caused by a position.
	Fail(key uint64, kind error, cause string)
}

// Config describes a tablebase.
type Config struct {
	Name      string
	Starts    []uint64 // which Open reorders and keeps
	Disk      folder.Disk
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

var errUnfinished = fmt.Errorf("%w: the tablebase is not finished; call Solve", job.ErrNotSolved)

// A DB is an open tablebase. It is safe for many goroutines.
type DB struct {
	folder     *folder.Folder
	newRules   func() Rules
	starts     map[int][]uint64 // by layer, in order
	workspaces *workspaces
	meter      meter
	files      *fileCache
	calls      calls
	closed     atomic.Bool

	summary atomic.Pointer[summary] // nil until the game is known to be solved
	checked atomic.Bool             // the solved folder has been compared with the rules
	synced  atomic.Int64            // so many entries of the log are known to be on the disk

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
	db := &DB{newRules: c.NewRules, starts: startsByLayer(j, c.NewRules(), c.Starts), workspaces: newWorkspaces(c.Workers, c.MaxMemory)}
	db.meter.report = c.Progress
	db.files = new(fileCache)
	runtime.AddCleanup(db, (*fileCache).empty, db.files) // if it is never closed, other tablebases still get its share
	db.folder = folder.Open(j, c.Disk, dir, folder.Header{Name: folder.Text(c.Name), Starts: digest(db.starts), Shards: c.Shards})
	if db.folder.Shards < 0 || db.folder.Shards > MaxShards {
		db.folder.Reject(folder.HeaderName, "is damaged")
	}
	db.plan = newPlan(slices.Sorted(maps.Keys(db.starts)))
	db.checkRules(j)
	return db
}

// RequireSolved ends the job unless the tablebase is open and can answer questions.
func (db *DB) RequireSolved() {
	switch {
	case db.closed.Load():
		job.Fail(ErrClosed)
	case db.solved() == nil:
		job.Fail(errUnfinished)
	case !db.checked.Load(): // a process with other rules may have worked in the folder since it was opened
		db.checkRules(new(job.Job))
	}
}

// Len returns the number of positions. The game must be solved.
func (db *DB) Len() int64 { return db.solved().Positions }

// Score returns the stored score of a key in a layer, or Unsolved. The game must be solved.
func (db *DB) Score(number int, key uint64) score.Score {
	if l := db.solved().Layers.get(number); l != nil {
		return db.files.score(db.folder, l, key)
	}
	return score.Unsolved
}
