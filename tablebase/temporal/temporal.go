// Package temporal runs the tasks of a tablebase on Temporal (https://temporal.io), which
// supplies the queue, retries, heartbeats and a web view. Each machine opens the shared folder and runs a worker:
//
//	w := worker.New(c, "cram", worker.Options{MaxConcurrentActivityExecutionSize: workers})
//	temporal.Register(w, db)
//	err := w.Start()
//
// Any machine then starts the job, and waits for it:
//
//	err := temporal.Solve(ctx, c, "cram")
//
// The folder holds all the state, so a job that is lost or ended can simply be started again.
package temporal

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

// Tasks is the work to be done. A *tablebase.DB is one.
type Tasks interface {
	Next(ctx context.Context) ([]tablebase.Task, error)
	Do(ctx context.Context, t tablebase.Task) error
}

const (
	workflowName = "tablebase.Solve"
	nextName     = "tablebase.Next"
	doName       = "tablebase.Do"
)

// These are variables so that tests can make them small.
var (
	// window is the most tasks that are pending at once; Temporal allows 2,000.
	// A workflow that has run so many continues as a new one, which bounds its history.
	window = 1000
	// lostAfter is how long a worker may be silent before its task is given to another.
	lostAfter = 20 * time.Second
	// stuckAfter is how long a task may do no work, as on a mount that hangs, before its worker falls silent about it.
	stuckAfter = 5 * time.Minute
)

// lastingErrors are those that no retry would mend. Each travels with its text as its type.
var lastingErrors = []error{cgt.ErrInvalidGame, cgt.ErrLimit, cgt.ErrBadFile}

// Register makes w a worker for db. All the workers of a queue must have the same folder open.
//
// Set the worker's MaxConcurrentActivityExecutionSize to the tablebase's Workers.
// With more, it takes tasks that must then wait, while other machines may be idle.
func Register(w worker.Registry, db Tasks) {
	next := func(ctx context.Context) (tasks []tablebase.Task, err error) {
		err = withHeartbeat(ctx, func(ctx context.Context) (err error) {
			tasks, err = db.Next(ctx)
			return err
		})
		return tasks[:min(len(tasks), window)], err
	}
	do := func(ctx context.Context, t tablebase.Task) error {
		return withHeartbeat(ctx, func(ctx context.Context) error { return db.Do(ctx, t) })
	}
	w.RegisterWorkflowWithOptions(solveWorkflow, workflow.RegisterOptions{Name: workflowName})
	w.RegisterActivityWithOptions(next, activity.RegisterOptions{Name: nextName})
	w.RegisterActivityWithOptions(do, activity.RegisterOptions{Name: doName})
}

// Solve starts the job of a task queue, or joins it if it is running, and waits until the
// game is solved. Cancelling ctx ends the wait, and the job goes on.
//
// A panic in the rules, [cgt.ErrInvalidGame], [cgt.ErrLimit] and [cgt.ErrBadFile] end the job at once,
// and [errors.Is] still knows those three. After a lost worker, five minutes without progress,
// a full disk or any other error, a task is tried again.
func Solve(ctx context.Context, c client.Client, queue string) error {
	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: "tablebase-" + queue, TaskQueue: queue}, workflowName)
	if err == nil {
		err = run.Get(ctx, nil)
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if failure, ok := errors.AsType[*sdk.ApplicationError](err); ok {
		for _, kind := range lastingErrors {
			if failure.Type() == kind.Error() {
				return &remoteError{failure.Message(), kind}
			}
		}
	}
	return err
}

func solveWorkflow(ctx workflow.Context) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 365 * 24 * time.Hour, // one is required, but it is the heartbeat that finds a lost worker
		HeartbeatTimeout:    lostAfter,
		RetryPolicy:         &sdk.RetryPolicy{MaximumInterval: time.Minute, NonRetryableErrorTypes: []string{"PanicError"}},
	})
	for begun := 0; begun < window; {
		var tasks []tablebase.Task
		if err := workflow.ExecuteActivity(ctx, nextName).Get(ctx, &tasks); err != nil || len(tasks) == 0 {
			return err
		}
		if err := doAll(ctx, tasks); err != nil {
			return err
		}
		begun += 1 + len(tasks)
	}
	return workflow.NewContinueAsNewError(ctx, workflowName)
}

// doAll runs tasks at once. It returns the first error without waiting for the others.
func doAll(ctx workflow.Context, tasks []tablebase.Task) (err error) {
	ended := workflow.NewSelector(ctx)
	for _, t := range tasks {
		ended.AddFuture(workflow.ExecuteActivity(ctx, doName, t), func(f workflow.Future) { err = f.Get(ctx, nil) })
	}
	for pending := len(tasks); pending > 0 && err == nil; pending-- {
		ended.Select(ctx)
	}
	return err
}

// classify tells Temporal not to retry after a lasting error.
func classify(err error) error {
	for _, kind := range lastingErrors {
		if errors.Is(err, kind) {
			return sdk.NewNonRetryableApplicationError(err.Error(), kind.Error(), nil)
		}
	}
	return err
}

// A remoteError is a worker's error, with its text and its kind.
type remoteError struct {
	text string
	kind error
}

func (e *remoteError) Error() string { return e.text }
func (e *remoteError) Unwrap() error { return e.kind }
