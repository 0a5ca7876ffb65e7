package layered

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keysort"
)

// Solve does tasks until there are none. The job must be under ctx.
func (db *DB) Solve(ctx context.Context, j *job.Job) {
	for tasks := db.Next(j); len(tasks) > 0; tasks = db.Next(j) {
		// In any one order, two processes would do each task together. In two, they share them.
		rand.Shuffle(len(tasks), func(a, b int) { tasks[a], tasks[b] = tasks[b], tasks[a] })
		j.Each(len(tasks), 1, func(_, i, _ int) { db.Do(ctx, j, tasks[i]) })
	}
	db.meter.finish(db.solved().Positions)
}

// Do does a task, unless it has been done. The job must be under ctx.
func (db *DB) Do(ctx context.Context, j *job.Job, t Task) {
	var err error
	db.crew.borrow(ctx, func(space *workspace) {
		now := db.look()
		if now == nil || now.passed(t.step) {
			return
		}
		if now.step != t.step || t.shard >= now.tasks() {
			job.Fail(fmt.Errorf("cgt: %v is not a task that Next has given for this folder", t))
		}
		if !db.done(t) {
			w := &worker{DB: db, workspace: space, stage: now, job: j, rules: db.newRules(), shard: t.shard}
			err = job.Catch(w.do)
		}
	})
	// A task that was overtaken may have lost its inputs or its draft, or have left a file that is not needed.
	switch now := db.look(); {
	case now == nil:
		db.sweep(j)
	case now.passed(t.step):
		db.tidy(j, now)
	case !db.done(t):
		job.Check(err)
	}
}

// A worker is one task in progress.
type worker struct {
	*DB
	*workspace
	*stage
	job   *job.Job
	rules Rules
	shard int
}

func (w *worker) do() {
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
	w.folder.WriteBlocks(w.job, w.owner(), k.name(w.Layer, w.shard), &w.writer, form, fill)
}

// readKeys has the keys of the task's shard open while read runs.
func (w *worker) readKeys(read func(keys blockfile.Section, positions uint64)) {
	w.folder.ReadBlocks(keysFile.name(w.Layer, w.shard), func(f *blockfile.File) { read(f.Section(0), f.Tally()) })
}

func newSorter[R keysort.Record](w *worker) *keysort.Sorter[R] {
	return keysort.New[R](w.job, w.space, func() keysort.Scratch { return w.folder.NewDraft(w.owner()) })
}
