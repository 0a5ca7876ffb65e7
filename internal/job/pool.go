package job

import (
	"errors"
	"runtime"
	"sync"
)

// MaxWorkers is the most goroutines that a job uses.
const MaxWorkers = 256

// spins is how often an idle worker looks for work before it sleeps. Waking a
// thread can take longer than one step of parallel work.
const spins = 2000

var errOtherWorker = errors.New("another worker failed")

// A pool is the goroutines that work beside the caller's. They start on first need.
type pool struct {
	tasks   []chan func(worker int)
	endings chan Ending
	running sync.WaitGroup
}

// WorkerCount returns the number of workers, the caller's goroutine among them.
func (j *Job) WorkerCount() int { return min(max(j.Workers, 1), MaxWorkers) }

// Parallel runs task on n workers, or on all if there are fewer, and waits for
// them. The caller is worker 0. If one panics, the others stop at their next
// Poll and the panic goes on in the caller.
func (j *Job) Parallel(n int, task func(worker int)) {
	n = min(n, j.WorkerCount())
	if n <= 1 {
		task(0)
		return
	}
	for len(j.pool.tasks) < n-1 {
		j.spawn()
	}
	for _, tasks := range j.pool.tasks[:n-1] {
		tasks <- task
	}
	var first Ending
	defer func() {
		for range n {
			if e := receive(j.pool.endings); e.abrupt && (!first.abrupt || first.panicked == failure{errOtherWorker}) {
				first = e
			}
		}
		first.Repeat()
	}()
	Observe(func() { task(0) }, j.report)
}

// Each calls task for 0 to n-1 in runs of at most step, spread over the workers.
func (j *Job) Each(n, step int, task func(worker, lo, hi int)) {
	var claims Claims
	j.Parallel((n+step-1)/step, func(worker int) {
		for {
			lo, hi := claims.Next(step, n)
			if lo == hi {
				return
			}
			j.Poll()
			task(worker, lo, hi)
		}
	})
}

func (j *Job) spawn() {
	p := &j.pool
	if p.endings == nil {
		p.endings = make(chan Ending, j.WorkerCount())
	}
	tasks := make(chan func(int), 1)
	p.tasks = append(p.tasks, tasks)
	worker := len(p.tasks)
	p.running.Go(func() {
		for task := receive(tasks); task != nil; task = receive(tasks) {
			Observe(func() { task(worker) }, j.report)
		}
	})
}

func (j *Job) report(e Ending) {
	if e.abrupt {
		j.signals.Or(workerFailed)
	}
	j.pool.endings <- e
}

func (p *pool) stop() {
	for _, tasks := range p.tasks {
		close(tasks)
	}
	p.running.Wait()
}

func receive[T any](c <-chan T) T {
	for range spins {
		select {
		case v := <-c:
			return v
		default:
			runtime.Gosched()
		}
	}
	return <-c
}
