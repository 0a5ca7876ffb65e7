package layered

import (
	"context"
	"fmt"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

const (
	// A layer with cycles needs at most positionBytes for each position, and wholeBytes beside.
	positionBytes = 16
	wholeBytes    = 6 << 20

	// helperBytes is what each worker of such a layer takes for its lists of moves.
	helperBytes = 384 << 10
)

// A wholeTask is a task that has all the workers and all the memory.
type wholeTask struct {
	*worker
	ctx       context.Context
	positions int64 // in the layer, as far as is known
	memory    job.Account
}

// doWhole does a task on a layer with cycles.
func (w *worker) doWhole(ctx context.Context) {
	t := &wholeTask{worker: w, ctx: ctx}
	limit := max(w.workspaces.memory, wholeBytes)
	// Further workers get only memory that the positions cannot need. One that closes a layer takes far less than a workspace.
	work, spare := t.closeLayer, limit/6
	if w.Phase == scoring {
		t.positions = w.now.found.get(w.Layer).Positions
		work, spare = t.solveCycles, (limit-positionBytes*t.positions)/4*3
	} else {
		t.positions = w.countFound()
	}
	fitted := t.runWithin(limit, workersIn(spare, w.workspaces.count()), func(j *job.Job) {
		w.job = j
		t.memory.Take(j.Budget, int64(j.WorkerCount())*helperBytes)
		work()
	})
	if !fitted {
		t.failLimit(limit)
	}
}

// runWithin runs work as a job inside the task's, with a budget and workers of its own. It reports whether that budget sufficed.
func (t *wholeTask) runWithin(bytes int64, workers int, work func(*job.Job)) bool {
	outer, budget := t.job, job.NewBudget(bytes, "")
	err := job.Run(t.ctx, job.Config{Budget: budget, Workers: workers, Progress: func(_, _ int64) { outer.Poll() }}, work)
	if budget.RanOut() {
		return false
	}
	job.Check(err)
	return true
}

// countFound returns the positions that the find tasks of the layer have written.
func (w *worker) countFound() (positions int64) {
	for shard := range w.now.splits.shards() {
		w.job.Poll()
		w.folder.ReadBlocks(keysFile.name(w.Layer, shard), func(f *blockfile.File) { positions += int64(f.Tally()) })
	}
	return positions
}

func (t *wholeTask) failLimit(limit int64) {
	bound := ""
	if t.Phase == closing {
		bound = " or more" // it has not been found whole
	}
	job.Fail(fmt.Errorf("%w: layer %d needs %d bytes of memory%s, since moves stay in it and it has %d positions%s; raise Config.MaxMemory",
		job.ErrLimit, t.Layer, max(positionBytes*t.positions, limit)+wholeBytes, bound, t.positions, bound))
}

// takeWorkspace gives the task's own worker a workspace of so many bytes.
func (t *wholeTask) takeWorkspace(bytes int64) {
	t.memory.Take(t.job.Budget, max(bytes, leastWorkspace))
	t.workspace = newWorkspace(bytes)
}

// helpers returns a worker without a workspace for each goroutine of a job.
func (t *wholeTask) helpers(j *job.Job) (helpers []*worker) {
	for range j.WorkerCount() {
		helpers = append(helpers, &worker{DB: t.DB, now: t.now, step: t.step, job: j, rules: t.newRules()})
	}
	return helpers
}
