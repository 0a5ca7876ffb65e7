package layered

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/cgt/cgt/internal/job"
)

// ErrClosed is the error of a tablebase that has been closed.
var ErrClosed = fmt.Errorf("cgt: tablebase: %w", fs.ErrClosed)

// closeWait is the longest that Close waits for the calls that it has stopped. One of them may
// be stuck in the rules or on the disk, or be the caller of Close.
const closeWait = time.Second

// calls is the jobs of a tablebase that are in progress.
type calls struct {
	mu      sync.Mutex
	running map[*call]bool
}

type call struct {
	cancel context.CancelCauseFunc
	ended  chan struct{}
}

type pulseKey struct{}

// WithPulse returns a context under which a call of a tablebase calls pulse as it
// begins, and then about ten times a second for as long as its work goes on.
// So there is no pulse while it waits for the disk, the rules or a workspace.
func WithPulse(ctx context.Context, pulse func()) context.Context {
	return context.WithValue(ctx, pulseKey{}, pulse)
}

// Run runs work as a job with the tablebase's workers and progress reports. Close cancels the context that work gets.
func (db *DB) Run(ctx context.Context, work func(context.Context, *job.Job)) error {
	if db.closed.Load() {
		return ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer db.calls.begin(cancel)()
	if db.closed.Load() { // Close may have missed this call
		return ErrClosed
	}
	pulse, watched := ctx.Value(pulseKey{}).(func())
	if !watched {
		pulse = func() {}
	}
	pulse()
	c := job.Config{Workers: db.workspaces.count(), Progress: func(_, _ int64) {
		pulse()
		db.meter.show() // the count is shared by all calls
	}}
	err := job.Run(ctx, c, func(j *job.Job) { work(ctx, j) })
	if errors.Is(err, context.Canceled) && errors.Is(context.Cause(ctx), ErrClosed) {
		return ErrClosed
	}
	return err
}

// Close stops the calls in progress, closes the files that questions have opened, and frees the workers' memory.
func (db *DB) Close() {
	if !db.closed.Swap(true) {
		db.calls.stop()
	}
	db.files.close()
	db.workspaces.free()
}

// begin enters a call, and returns the function that ends it.
func (cs *calls) begin(cancel context.CancelCauseFunc) (end func()) {
	c := &call{cancel, make(chan struct{})}
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if cs.running == nil {
		cs.running = map[*call]bool{}
	}
	cs.running[c] = true
	return func() {
		cancel(nil)
		close(c.ended)
		cs.mu.Lock()
		defer cs.mu.Unlock()
		delete(cs.running, c)
	}
}

// stop cancels the calls, and waits for them.
func (cs *calls) stop() {
	cs.mu.Lock()
	running := cs.running
	cs.running = nil
	cs.mu.Unlock()
	for c := range running {
		c.cancel(ErrClosed)
	}
	timeout := time.After(closeWait)
	for c := range running {
		select {
		case <-c.ended:
		case <-timeout:
			return
		}
	}
}
