// Package job carries one call of the library: its context, its memory limit,
// its progress reports and its workers.
//
// Work under a Job ends early by panicking, and [Run] turns that panic into an
// error. So the inner loops pass no errors along, and pay one load to be cancellable.
package job

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	reportEvery = 100 * time.Millisecond
	// WebAssembly has no preemption: its timers fire only if a job yields, once in so many polls.
	pollsPerYield = 256
)

// The bits of Job.signals.
const (
	cancelled uint32 = 1 << iota
	reportDue
	workerFailed
	timeUp
	everyPoll // each Poll has something to do
)

// Config describes a call.
type Config struct {
	Budget   *Budget
	Workers  int
	Limit    Limit
	Progress func(done, total int64) // may be nil
}

// A Job is a call in progress. The zero Job has one worker, no limit and no end.
type Job struct {
	Config
	ctx     context.Context
	signals atomic.Uint32
	pool    pool

	granted atomic.Int64 // the steps of the Limit that workers have been given

	watcher func()
	polls   int // in WebAssembly, which has one thread

	reporting   sync.Mutex
	timer       *time.Timer
	done, total atomic.Int64
}

// Run calls work and returns the error that ended it early, if any. Other
// panics go on to the caller. The workers are gone when it returns.
func Run(ctx context.Context, c Config, work func(*Job)) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	j := &Job{Config: c, ctx: ctx}
	j.watcher, _ = ctx.Value(watcherKey{}).(func())
	if j.watcher != nil || runtime.GOARCH == "wasm" {
		j.signals.Or(everyPoll)
	}
	if ctx.Done() != nil {
		defer context.AfterFunc(ctx, func() { j.signals.Or(cancelled) })()
	}
	if !c.Limit.deadline.IsZero() {
		defer time.AfterFunc(time.Until(c.Limit.deadline), func() { j.signals.Or(timeUp) }).Stop()
	}
	if c.Progress != nil {
		j.timer = time.AfterFunc(reportEvery, func() { j.signals.Or(reportDue) })
		defer j.timer.Stop()
	}
	defer j.pool.stop()
	return Catch(func() { work(j) })
}

type watcherKey struct{}

// Watch returns a context under which each Poll calls watcher, from any worker, and then
// sees a cancellation without delay. With it a test can stop a job at any one poll.
func Watch(ctx context.Context, watcher func()) context.Context {
	return context.WithValue(ctx, watcherKey{}, watcher)
}

// Poll ends the job if it has been cancelled or its time is up, and reports progress when that is due.
func (j *Job) Poll() {
	if j.signals.Load() != 0 {
		j.attend()
	}
}

func (j *Job) attend() {
	if runtime.GOARCH == "wasm" {
		j.polls++
		if j.polls%pollsPerYield == 0 {
			runtime.Gosched()
		}
	}
	if j.watcher != nil {
		j.watcher()
		Check(j.ctx.Err())
	}
	signals := j.signals.Load()
	switch {
	case signals&cancelled != 0:
		Fail(j.ctx.Err())
	case signals&timeUp != 0:
		Fail(ErrLimitReached)
	case signals&workerFailed != 0:
		Fail(errOtherWorker)
	case signals&reportDue != 0 && j.reporting.TryLock():
		defer j.reporting.Unlock()
		if j.signals.And(^reportDue)&reportDue != 0 {
			j.Progress(j.done.Load(), j.total.Load())
			j.timer.Reset(reportEvery)
		}
	}
}

// SetTotal sets the total of the progress reports.
func (j *Job) SetTotal(total int) { j.total.Store(int64(total)) }

// AddDone counts n more positions as done.
func (j *Job) AddDone(n int) {
	if j.Progress != nil {
		j.done.Add(int64(n))
	}
}

// RaiseDone raises the count of positions done to n. It never lowers it.
func (j *Job) RaiseDone(n int) {
	for j.Progress != nil {
		if done := j.done.Load(); done >= int64(n) || j.done.CompareAndSwap(done, int64(n)) {
			return
		}
	}
}
