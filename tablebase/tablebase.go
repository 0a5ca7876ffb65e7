package tablebase

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered"
	"github.com/cgt/cgt/internal/layered/folder"
	"github.com/cgt/cgt/internal/text/plain"
)

// Config describes a game and how to solve it. Game and Layer must be given.
//
// The folder does not hold the rules. Whoever opens it must bring the same Name, Game,
// Starts, Layer, Key, Position and Representative. The other fields may differ.
type Config[S comparable] struct {
	// Name is your word for the rules. Open notices most changes to the rules by itself, but
	// it checks only a sample. So put a version in the name, and raise it when you mend them.
	Name string
	Game cgt.Game[S]
	// Starts and all that they reach are solved. Their order does not matter.
	// The DB keeps 8 bytes for each start, on top of MaxMemory.
	Starts []S

	// Layer returns 0 or more. A move may lead to any greater layer, and to no lesser one.
	// Where something shrinks with each move, such as the counters left, count what is gone.
	// Each layer costs a few files and milliseconds, so few large ones are best.
	//
	// A move may also stay in its layer, and such moves may form cycles, as in chess, where
	// the layer is the material. Such a layer must fit in MaxMemory, at 16 bytes a position.
	Layer func(s S) int

	// Key gives each position a number of its own, and Position gives the position back.
	// Both may be nil where S is an integer type. The numbers need not be dense, but
	// the folder is smallest where they are bit fields, or otherwise lie in patterns.
	Key      func(s S) uint64
	Position func(key uint64) S

	// Representative, if set, lets equivalent positions share one entry, as in [cgt.Options].
	// Layer and Key are asked only about representatives.
	Representative func(s S) S

	// Shards is the number of pieces that a layer is cut into, and so of tasks that can run
	// at once. It may be up to 65,536, and only counts when the folder is made. 0 suits
	// one machine: up to 32, by the layer's size. For a cluster, give a few for each core.
	// A layer with cycles is solved in one piece.
	Shards int

	// Workers is the number of tasks that run at once, in Solve or in calls of Do.
	// Above 1, the game and the functions above are called from that many goroutines.
	Workers int

	// MaxMemory is the bytes that the workers hold together. Work that needs more goes
	// through files. 0 is 1 GiB, and negative is no limit. A worker takes at least 4 MiB.
	// If a layer with cycles does not fit, the error is a [cgt.ErrLimit] that names the layer and the bytes.
	MaxMemory int64

	// Progress, if set, is called about ten times a second during long work, never twice at once,
	// and at the end of Solve. A position counts half when it is found and half when it
	// is scored, earlier runs included. Total is 0 until all have been found.
	// It may call any method of the DB, but Solve and Do then return an error.
	Progress func(cgt.Progress)
}

// A DB is a game in a folder, solved or on its way. It is safe for many goroutines if the functions
// in its Config are, and any number of processes may have the same folder open.
//
// A file that is damaged, cut short or missing is a [cgt.ErrBadFile] that names it, never a wrong answer.
// An error of the disk is returned as it is. While the folder is being solved, a file that
// a shared disk may not be showing yet is an [io/fs.ErrNotExist], and the call can be tried again.
type DB[S comparable] struct {
	rules  *keyedRules[S]
	engine *layered.DB
}

// Open opens the tablebase in dir. If dir is empty or missing, it makes a new one there.
// A solved folder may be read-only.
//
// It returns [cgt.ErrBadFile], and changes nothing, if dir has another name, other starts or a newer
// format, or holds something other than a tablebase. It does so too if the rules disagree with
// a sample of the positions that have been found so far, on which it spends about 0.3 seconds at most.
func Open[S comparable](dir string, c Config[S]) (*DB[S], error) { return open(folder.OS, dir, c) }

func open[S comparable](disk folder.Disk, dir string, c Config[S]) (*DB[S], error) {
	if c.Shards < 0 {
		panic("cgt: tablebase.Config.Shards is negative")
	}
	db := &DB[S]{rules: newKeyedRules(c)}
	config := layered.Config{Name: c.Name, Disk: disk, NewRules: db.rules.forWorker, Shards: c.Shards, Workers: c.Workers, MaxMemory: c.MaxMemory}
	if c.Progress != nil {
		config.Progress = func(done, total int64) { c.Progress(cgt.Progress{Done: done, Total: total}) }
	}
	err := job.Run(context.Background(), job.Config{}, func(j *job.Job) {
		config.Starts = db.rules.storedKeys(j, c.Starts)
		db.engine = layered.Open(j, dir, config)
	})
	if err != nil {
		return nil, err
	}
	return db, nil
}

// Solve finishes the folder: it is [DB.Next] and [DB.Do] in a loop. After any error,
// such as a cancelled context or a full disk, another call goes on from where it stopped.
//
// A move to a lesser layer, or a key that does not give its position back, is [cgt.ErrInvalidGame].
func (db *DB[S]) Solve(ctx context.Context) error {
	return db.run(ctx, func(ctx context.Context, j *job.Job) { db.engine.Solve(ctx, j) })
}

// A Task names a piece of work. It is safe in a file name and as a word of a shell.
type Task string

// Next returns all the tasks that can be done now, in any order or at once. There are
// none once the game is solved. It also removes the files that are no longer needed.
func (db *DB[S]) Next(ctx context.Context) (tasks []Task, err error) {
	err = db.run(ctx, func(_ context.Context, j *job.Job) {
		for _, t := range db.engine.Next(j) {
			tasks = append(tasks, Task(t.String()))
		}
	})
	return tasks, err
}

// Do does a task that Next has given, in this process or another. Most tasks take one core, and wait
// while [Config.Workers] other tasks of this DB are running. A task on a layer with cycles takes all the workers.
//
// A task may be done twice, by two processes at once, or late, and may be killed at any
// instant. The folder still ends with the same bytes, whatever Workers and MaxMemory were,
// as long as all the processes have the same versions of this library and of its compressor.
func (db *DB[S]) Do(ctx context.Context, t Task) error {
	task, ok := layered.ParseTask(strings.TrimFunc(string(t), plain.IsSpace))
	if !ok {
		return fmt.Errorf("cgt: %.40q is not a task; Next gives names such as find-12-3", t)
	}
	return db.run(ctx, func(ctx context.Context, j *job.Job) { db.engine.Do(ctx, j, task) })
}

// Verify reads the whole of a solved folder and checks each block, and checks some
// thousands of positions against the rules. A fault is [cgt.ErrBadFile].
func (db *DB[S]) Verify(ctx context.Context) error {
	return db.run(ctx, func(_ context.Context, j *job.Job) { db.engine.Verify(j) })
}

// Close stops any call of Solve, Next, Do or Verify, waits up to a second for it to return, and frees
// the DB's files and memory. Those calls, and later ones of any method but Close, return [io/fs.ErrClosed].
func (db *DB[S]) Close() error {
	db.mustBeOpened()
	db.engine.Close()
	return nil
}

// MarshalJSON returns an error, so that a DB is never lost in silence. Keep the path of its folder instead.
func (DB[S]) MarshalJSON() ([]byte, error) {
	return nil, errors.New("cgt: a tablebase.DB has no JSON form; keep the path of its folder, and Open that")
}

func (db *DB[S]) run(ctx context.Context, work func(context.Context, *job.Job)) error {
	db.mustBeOpened()
	return db.engine.Run(ctx, work)
}

func (db *DB[S]) mustBeOpened() {
	if db == nil || db.engine == nil {
		panic("cgt: a tablebase.DB must come from Open")
	}
}
