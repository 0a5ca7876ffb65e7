package layered

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keysort"
)

var errInProgress = errors.New("cgt: Progress may not call Solve or Do, since it holds up the worker that they would wait for")

// Solve does tasks until there are none. The job must be under ctx.
func (db *DB) Solve(ctx context.Context, j *job.Job) {
	for tasks := db.Next(j); len(tasks) > 0; tasks = db.Next(j) {
		if db.meter.reportingHere() {
			job.Fail(errInProgress)
		}
		// In any one order, two processes would do each task together. In two, they share them.
		rand.Shuffle(len(tasks), func(a, b int) { tasks[a], tasks[b] = tasks[b], tasks[a] })
		j.Each(len(tasks), 1, func(_, i, _ int) { db.Do(ctx, j, tasks[i]) })
	}
	db.meter.finish(db.solved().Positions)
}

// Do does a task, unless it has been done. The job must be under ctx.
func (db *DB) Do(ctx context.Context, j *job.Job, t Task) {
	now := db.readLog()
	var err error
	if now != nil && !now.passed(t.step) {
		if !now.has(t) {
			job.Fail(fmt.Errorf("cgt: %v is not a task of this folder now; if Next has given it, a shared disk may take a minute to show that", t))
		}
		if db.meter.reportingHere() {
			job.Fail(errInProgress)
		}
		err = job.Catch(func() { db.attempt(ctx, j, now, t) })
	}
	// A task that was overtaken may have lost its inputs or its temporary file, or have left a file that is not needed.
	switch later := db.readLog(); {
	case later == nil:
		db.sweep(j)
	case later.passed(t.step):
		db.tidy(j, later)
	case err != nil && !db.done(later, t):
		job.Fail(err)
	}
}

// attempt waits for the memory of a task, and does it if it is then still wanted.
func (db *DB) attempt(ctx context.Context, j *job.Job, now *stage, t Task) {
	wanted := func() bool {
		later := db.readLog()
		return later != nil && later.entries == now.entries && !db.done(now, t)
	}
	w := &worker{DB: db, now: now, step: t.step, shard: now.outputShard(t), job: j, rules: db.newRules()}
	if now.takesWholeLayer(t) {
		db.workspaces.borrowAll(ctx, func() {
			if wanted() {
				w.doWhole(ctx)
			}
		})
		return
	}
	db.workspaces.borrow(ctx, func(space *workspace) {
		if w.workspace = space; wanted() {
			w.doShard()
		}
	})
}

// A worker is one task in progress.
type worker struct {
	*DB
	*workspace
	now *stage
	step
	shard int // in the names of its files
	job   *job.Job
	rules Rules

	scored int // positions that a score task has written
}

func (w *worker) doShard() {
	switch w.Phase {
	case finding:
		w.findKeys()
		w.listMoves(movesFile)
	case asking:
		w.listMoves(asksFile)
	case answering:
		w.answer()
	case scoring:
		w.score()
	}
}

// write makes the task's file of a kind, from the blocks that fill gives to w.writer.
func (w *worker) write(k kind, form blockfile.Form, fill func() (tally uint64)) {
	w.folder.WriteBlocks(w.job, w.now.tempPrefix(), k.name(w.Layer, w.shard), &w.writer, form, fill)
}

func newSorter[R keysort.Record](w *worker) *keysort.Sorter[R] {
	return keysort.New[R](w.job, w.space, func() keysort.Scratch { return w.folder.CreateTemp(w.now.tempPrefix()) })
}
