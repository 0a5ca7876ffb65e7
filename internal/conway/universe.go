package conway

import (
	"context"
	"errors"

	"github.com/cgt/cgt/internal/conway/thermo"
	"github.com/cgt/cgt/internal/job"
)

// A Universe holds canonical forms, and what has been worked out about them.
// Whatever it keeps between calls is true, however a call ends.
type Universe struct {
	shapes    *shapes
	lists     arena[Ref] // of options
	nimbers   []Ref      // the options of a large nimber
	index     table[uint32, uint32]
	specks    table[uint64, uint32]
	order     orderCache
	drafts    uint32 // how many have been numbered
	sums      table[uint64, Ref]
	negatives table[uint32, Ref]
	graphs    table[uint32, thermo.Graph]
	corners   arena[thermo.Point]

	budget   *job.Budget
	progress func(done int64)
	tenants  []tenant
	idle     job.Job // for work that is too brief to need a job of its own

	call
}

// A call is the state that one call of the library has for itself.
type call struct {
	job       *job.Job
	fuel      int  // the polls left to work under the idle job
	room      int  // the bytes that recursion may still take of this goroutine's stack
	reporting bool // the user's Progress is running
	passing   bool // the next search is for LeqOnce
	stack     []Ref
	stackSize job.Account
	draft     shape

	guest  *shapes // of the Universe that guests is for
	guests table[uint32, Ref]
}

const (
	// Starting a job takes longer than most comparisons and sums. So work has this
	// many polls without one, which is some microseconds.
	briefPolls = 1000
	// A stack of options up to this size is kept between calls.
	keptStack = 256
)

var errNotBrief = errors.New("the work needs a job")

// NewUniverse returns a Universe with only numbers in it. Progress may be nil.
func NewUniverse(maxMemory int64, progress func(done int64)) *Universe {
	u := &Universe{shapes: new(shapes), budget: job.NewBudget(maxMemory, job.RaiseLimit), progress: progress}
	u.idle.Budget = u.budget
	return u
}

// Do runs work and returns the error that ended it, if any. It may break work off
// and start it again, so work must have no effect but its result.
func (u *Universe) Do(ctx context.Context, work func()) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if !u.reporting && u.try(work) {
		return nil
	}
	start := u.shapes.Height
	return u.Run(ctx, nil, func() int { return u.shapes.Height - start }, func(*job.Job) { work() })
}

// try runs work with no job, and reports whether it came to an end. If it failed, it will again under a job.
func (u *Universe) try(work func()) (done bool) {
	outer, room := u.job, u.room
	defer func() {
		if !done {
			_ = recover()
		}
		u.endCall(outer, room)
	}()
	u.fuel = briefPolls
	u.beginCall(&u.idle)
	work()
	return true
}

// Run is Do for work that is known to be long. Done counts its progress, and own is the Lease of
// whoever asks, if it has one. Work that runs out of memory starts again if others can give some back.
func (u *Universe) Run(ctx context.Context, own *Lease, done func() int, work func(*job.Job)) error {
	config := job.Config{Budget: u.budget}
	if u.progress != nil {
		config.Progress = func(_, _ int64) {
			u.reporting = true
			defer func() { u.reporting = false }()
			u.progress(int64(done()))
		}
	}
	for {
		err := job.Run(ctx, config, func(j *job.Job) { u.under(j, func() { work(j) }) })
		if err == nil || !u.budget.RanOut() {
			return err
		}
		u.order.release(u.budget)
		free := u.budget.Free()
		if stopped := job.Run(ctx, job.Config{Budget: u.budget}, func(j *job.Job) { u.reclaim(j, own) }); stopped != nil {
			return stopped
		}
		if u.budget.Free() <= free {
			return err
		}
	}
}

// under runs work under a job, and clears up after it. The rules of a game may
// make calls of their own, but never while a game is being built.
func (u *Universe) under(j *job.Job, work func()) {
	if u.reporting {
		panic("cgt: a Universe was called from its own Progress")
	}
	defer u.endCall(u.job, u.room)
	u.beginCall(j)
	work()
}

func (u *Universe) beginCall(j *job.Job) {
	u.job = j
	u.room = stackRoom
	u.order.starved = false
	if u.order.mask == 0 {
		u.furnish()
	}
}

// furnish allocates what every call needs, so that it counts against the limit.
func (u *Universe) furnish() {
	if u.shapes.Height == 0 {
		u.shapes.Push(u.job, shape{traits: numberTraits})
	}
	u.order.start(u.job)
}

func (u *Universe) endCall(outer *job.Job, room int) {
	u.job = outer
	u.room = room
	u.stack = u.stack[:0]
	if cap(u.stack) > keptStack {
		u.stack = nil
		u.draft = shape{}
		u.stackSize.Close(u.budget)
	}
	if u.guest != nil {
		u.guest = nil
		u.guests.release(u.budget)
	}
}

// Poll ends the call if it has been cancelled, or has turned out not to be brief.
func (u *Universe) Poll() {
	u.fuel--
	if u.fuel < 0 {
		u.attend()
	}
}

func (u *Universe) attend() {
	if u.job == &u.idle {
		job.Fail(errNotBrief)
	}
	u.fuel = 0
	u.job.Poll()
}

func (u *Universe) growStack() {
	old := cap(u.stack)
	size := max(2*old, 32)
	u.stackSize.Take(u.budget, bytesOf[Ref](size))
	u.stack = append(make([]Ref, 0, size), u.stack...)
	u.stackSize.Give(u.budget, bytesOf[Ref](old))
}

// Job returns the job of the call in progress.
func (u *Universe) Job() *job.Job { return u.job }
