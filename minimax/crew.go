// Workers all run the same test over one table, and the first to finish has the answer. They
// part by ABDADA's rule (Weill, 1996): once a position's first move has failed, a worker puts off
// any move that another is searching. Whenever one needs memory they all pause, so the table
// and the stacks change size only while nobody searches.

package minimax

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/transposition"
)

const (
	defaultMemory = 256 << 20
	leastMemory   = 64 << 10

	// stride is the most positions that a worker visits between two check-ins.
	stride = 256
	// soloNodes is how far a test goes before the other workers join it.
	soloNodes = 1024
	// claimSlots is the size of the set of positions that workers are in.
	claimSlots = 1 << 10
	// watchedPlies is how much of its line a worker looks up, in case another has settled it.
	watchedPlies = 48
)

// errLimitReached ends a job at its Limit.
var errLimitReached = errors.New("the limit is reached")

// A crew is the workers of an Engine and what they share.
type crew[S comparable] struct {
	rules     rules[S]
	size      int
	maxMemory int64
	table     *transposition.Table[S]
	era       int // tells this call from the ones just before

	// For one call.
	job      *job.Job
	workers  []*worker[S] // the first is the caller's goroutine
	deadline time.Time    // or zero
	maxNodes int64
	claims   []atomic.Uint32

	// For one round, from pause to pause.
	pauseAt    int64 // a count of nodes
	entryShare int64 // the entries that each worker may add
	pausing    atomic.Bool
	counted    atomic.Int64 // the nodes of this call, as of each worker's last check-in
}

func newCrew[S comparable](r rules[S], opts *Options[S]) *crew[S] {
	c := &crew[S]{rules: r, size: opts.Workers, maxMemory: opts.MaxMemory}
	if c.maxMemory == 0 {
		c.maxMemory = defaultMemory
	}
	return c
}

// call runs work, which may run tests, as one job. It ends that with errLimitReached
// at the deadline, if there is one, or after so many nodes.
func (c *crew[S]) call(ctx context.Context, deadline time.Time, maxNodes int64, progress func(done, total int64), work func()) error {
	c.counted.Store(0)
	if c.maxMemory < leastMemory {
		return fmt.Errorf("%w: Options.MaxMemory is %d, and must be at least %d", cgt.ErrLimit, c.maxMemory, leastMemory)
	}
	if c.table == nil {
		// Plies to a win need wide entries, and so do most estimates.
		c.table = transposition.New[S](c.rules.scored == nil || c.rules.evaluate != nil)
	}
	c.deadline, c.maxNodes = deadline, maxNodes
	c.era = (c.era + 1) % transposition.Eras
	defer func() {
		c.dismiss(0)
		c.job, c.claims = nil, nil
	}()
	return job.Run(ctx, job.Config{Workers: c.size, Progress: progress}, func(j *job.Job) {
		c.job = j
		work()
	})
}

func (c *crew[S]) reset() { c.table, c.era = nil, 0 }

// nodes returns the positions visited by the latest call, up to its last test.
func (c *crew[S]) nodes() int64 { return c.counted.Load() }

// test runs a test of a key that has moves, and returns the worker that finished it.
// It returns nil if the test is not done within a budget of nodes.
func (c *crew[S]) test(key S, t test, budget int64) *worker[S] {
	if len(c.workers) == 0 {
		c.hire(firstRoom)
	}
	for _, w := range c.workers[1:] {
		w.unwind(0)
	}
	c.workers[0].begin(key, t)
	start := c.nodes()
	end := start + min(budget, math.MaxInt64-start)
	for team := 1; c.nodes() < end; {
		if c.nodes() >= c.maxNodes {
			job.Fail(errLimitReached)
		}
		c.pauseAt = min(end, c.maxNodes)
		if team < c.job.WorkerCount() && c.nodes()-start < soloNodes {
			c.pauseAt = min(c.pauseAt, start+soloNodes)
		} else if team < c.job.WorkerCount() {
			team = c.job.WorkerCount()
			c.join(key, t)
		}
		c.makeRoom()
		if w := c.round(c.workers[:min(team, len(c.workers))]); w != nil {
			return w
		}
	}
	return nil
}

// round runs workers until one of them stops, and returns one that is done, if any is.
func (c *crew[S]) round(team []*worker[S]) *worker[S] {
	c.table.Shared = len(team) > 1
	c.pausing.Store(false)
	c.job.Parallel(len(team), func(i int) {
		team[i].due = 0
		team[i].run()
		c.pausing.Store(true)
	})
	c.table.Shared = false
	for _, w := range team {
		c.count(w)
	}
	if i := slices.IndexFunc(team, func(w *worker[S]) bool { return w.done }); i >= 0 {
		return team[i]
	}
	return nil
}

// join sets the other workers to the first one's test, as many as a quarter of the memory has room for.
func (c *crew[S]) join(key S, t test) {
	first := c.workers[0]
	for len(c.workers) < c.job.WorkerCount() && int64(len(c.workers))*first.bytes(first.room()) < c.maxMemory/4 {
		c.hire(first.room())
	}
	if c.claims == nil {
		c.claims = make([]atomic.Uint32, claimSlots)
	}
	for _, w := range c.workers[1:] {
		w.begin(key, t)
		w.guide = first.guide
	}
}

func (c *crew[S]) hire(r room) {
	w := &worker[S]{rules: c.rules, crew: c, job: c.job, table: c.table}
	w.flat = c.rules.layout.Flat()
	w.enlarge(r)
	c.workers = append(c.workers, w)
}

// dismiss lets go of all but so many workers.
func (c *crew[S]) dismiss(keep int) {
	c.table.Shared = false
	for _, w := range c.workers[keep:] {
		c.count(w)
		c.table.Settle(&w.gained)
	}
	clear(c.claims)
	c.workers = slices.Delete(c.workers, keep, len(c.workers))
}

// count adds a worker's new nodes to the crew's, and returns the sum.
func (c *crew[S]) count(w *worker[S]) int64 {
	fresh := w.nodes - w.told
	w.told = w.nodes
	c.job.AddDone(int(fresh))
	return c.counted.Add(fresh)
}

// checkIn sets when the worker is next due, and returns its top frame. It returns nil if it must pause or is done.
func (w *worker[S]) checkIn() *frame[S] {
	c := w.crew
	left := c.pauseAt - c.count(w)
	if left <= 0 || c.pausing.Load() || w.needsRoom() {
		return nil
	}
	steps := int64(stride)
	if !c.deadline.IsZero() {
		steps = w.pace.next(c.timeLeft())
	}
	w.due = w.nodes + min(steps, left)
	if c.table.Shared {
		return w.catchUp()
	}
	return &w.frames[w.ply]
}

// timeLeft returns the time to the deadline, or ends the job if there is none left. A timer
// alone would not do: it fires late when every processor is busy.
func (c *crew[S]) timeLeft() time.Duration {
	left := time.Until(c.deadline)
	if left <= 0 {
		job.Fail(errLimitReached)
	}
	return left
}

// poll ends the job if it is cancelled or out of time.
func (c *crew[S]) poll() {
	c.job.Poll()
	if !c.deadline.IsZero() {
		c.timeLeft()
	}
}

// A pace finds how many positions a worker can visit between two looks at the clock.
type pace struct {
	left  time.Duration // at the last look
	steps int64
}

func (p *pace) next(left time.Duration) int64 {
	if p.left-left > 200*time.Microsecond {
		p.steps /= 8
	}
	p.left = left
	p.steps = min(p.steps+p.steps/2+1, stride)
	return p.steps
}

// catchUp drops the part of the worker's line that another has settled. It returns as deliver does.
func (w *worker[S]) catchUp() *frame[S] {
	for ply := 2; ply <= min(w.ply, watchedPlies); ply++ {
		f := &w.frames[ply]
		if e := w.table.Find(f.hash, &f.key); e != 0 {
			if r, ok := w.read(e, f.beta, w.depth-ply+1); ok {
				w.unwind(ply - 1)
				return w.deliver(f.parent, r)
			}
		}
	}
	return &w.frames[w.ply]
}

// The claims are hints: one that is lost or false costs only time.

func (c *crew[S]) claim(hash uint64) { c.claims[hash%claimSlots].Store(uint32(hash >> 32)) }

func (c *crew[S]) release(hash uint64) {
	if c.claimed(hash) {
		c.claims[hash%claimSlots].Store(0)
	}
}

func (c *crew[S]) claimed(hash uint64) bool {
	return c.claims[hash%claimSlots].Load() == uint32(hash>>32)
}
