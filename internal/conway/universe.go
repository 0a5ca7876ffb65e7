package conway

import (
	"context"
	"errors"

	"github.com/cgt/cgt/internal/conway/thermo"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// A Universe holds canonical forms, and what has been worked out about them.
// Whatever it keeps between calls is true, however a call ends.
type Universe struct {
	comparer                      // with the shapes
	freeShape uint32              // the first of the unused numbers, or 0; the fingerprint of each has the next
	handedOut paged.Array[uint64] // a bit for each shape that a user has had as a Value
	lists     arena[Ref]          // of options
	nimbers   []Ref               // the options of a large nimber
	index     table[uint32, uint32]
	upStars   table[uint64, uint32]

	order       orderCache
	candidates  uint32 // how many have been numbered
	sums        table[uint64, Ref]
	negatives   table[uint32, Ref]
	nimberParts table[uint32, starred]
	nimberOrder memo[difference, nimberSet]
	graphs      table[uint32, thermo.Graph]
	corners     arena[thermo.Point]

	budget     *job.Budget
	shares     []shareRecord
	collecting bool // garbage must be collected before any other work

	guard            job.Guard
	progress         func(done int64)
	steps, positions int64   // the two measures of progress
	idle             job.Job // for work that is too brief to need a job of its own

	call
}

// A call is the state that one call of the library has for itself.
type call struct {
	job       *job.Job
	config    job.Config // of the outermost call
	crowded   bool       // other calls have taken a part of the memory that is worth collecting
	pollsLeft int        // until the job is next asked, or the idle job is given up
	stackLeft int        // the bytes that recursion may still take of this goroutine's stack
	reporting bool       // the user's Progress is running
	stack     []Ref
	stackSize job.Account
	candidate shape

	foreign  *shapes // of the Universe that imported is for
	imported table[uint32, Ref]
}

const (
	// Starting a job takes longer than most comparisons and sums. So work has this
	// many polls without one, which is some microseconds.
	briefPolls = 1000
	// A stack of options up to this size is kept between calls.
	keptStack = 256
	// A call that runs out of memory is tried again if more than one part in so many was taken before it.
	crowdedShare = 16
)

var errNotBrief = errors.New("the work needs a job")

// NewUniverse returns a Universe with only numbers in it. Progress may be nil.
func NewUniverse(maxMemory int64, progress func(done int64)) *Universe {
	u := &Universe{budget: job.NewBudget(maxMemory, job.RaiseLimit), progress: progress}
	u.comparer = comparer{shapes: new(shapes), owner: u}
	u.idle.Budget = u.budget
	return u
}

// Enter starts a call of the Universe or of an evaluator, as [job.Guard] does.
func (u *Universe) Enter() (nested bool) { return u.guard.Enter("Universe, with its Evaluators,") }

// Leave ends a call, given what Enter returned.
func (u *Universe) Leave(nested bool) { u.guard.Leave(nested) }

// Do runs work and returns the error that ended it, if any. It may break work off
// and start it again, so work must have no effect but its result.
func (u *Universe) Do(ctx context.Context, work func()) error {
	defer u.Leave(u.Enter())
	if err := ctx.Err(); err != nil {
		return err
	}
	if !u.reporting && !u.collecting && u.try(work) {
		return nil
	}
	return u.run(ctx, &u.steps, func(*job.Job) { work() })
}

// Evaluate is Do for an evaluator, whose caller has entered the Universe. Its progress is in positions.
func (u *Universe) Evaluate(ctx context.Context, work func(*job.Job)) error {
	return u.run(ctx, &u.positions, work)
}

// CountPositions adds to the progress of an evaluator.
func (u *Universe) CountPositions(n int) { u.positions += int64(n) }

// try runs work with no job, and reports whether it came to an end. If it failed, it will again under a job.
func (u *Universe) try(work func()) (done bool) {
	outer, stackLeft := u.job, u.stackLeft
	defer func() {
		if !done {
			_ = recover()
		}
		u.endCall(outer, stackLeft)
	}()
	u.pollsLeft = briefPolls
	u.beginCall(&u.idle)
	work()
	return true
}

// run is Do under a job, whose progress is what a counter gains. Work that runs out of
// memory starts again once, after a collection, unless it had nearly all of that to itself.
func (u *Universe) run(ctx context.Context, counter *int64, work func(*job.Job)) error {
	if u.reporting {
		panic("cgt: a Universe was called from its own Progress")
	}
	if u.job != nil {
		// The rules of a game have called, and their evaluator holds games that a collection would not see.
		err := u.attempt(ctx, work)
		u.crowded = u.crowded || errors.Is(err, job.ErrLimit)
		return err
	}
	u.config = job.Config{Budget: u.budget, Progress: u.reporter(counter)}
	u.crowded = u.budget.Limit()-u.budget.Free() > u.budget.Limit()/crowdedShare
	u.budget.RanOut() // of earlier calls
	err := u.attempt(ctx, work)
	if u.crowded && errors.Is(err, job.ErrLimit) && u.budget.RanOut() {
		u.collecting = true
		err = u.attempt(ctx, work)
	}
	return err
}

func (u *Universe) reporter(counter *int64) func(done, total int64) {
	if u.progress == nil {
		return nil
	}
	start := *counter
	return func(_, _ int64) {
		u.reporting = true
		defer func() { u.reporting = false }()
		u.progress(*counter - start)
	}
}

// attempt runs work under a job, and clears up after it. The rules of a game may
// make calls of their own, but never while a game is being built.
func (u *Universe) attempt(ctx context.Context, work func(*job.Job)) error {
	return job.Run(ctx, u.config, func(j *job.Job) {
		defer u.endCall(u.job, u.stackLeft)
		u.pollsLeft = 0
		if u.collecting {
			u.job = j
			u.collect()
		}
		u.beginCall(j)
		work(j)
	})
}

func (u *Universe) beginCall(j *job.Job) {
	u.job = j
	u.stackLeft = usableStack
	u.order.starved = false
	if u.order.mask == 0 {
		u.allocate()
	}
}

// allocate makes what every call needs, so that it counts against the limit.
func (u *Universe) allocate() {
	if u.shapes.Height == 0 {
		u.shapes.Push(u.job, shape{traits: numberTraits})
	}
	u.order.start(u.job)
}

func (u *Universe) endCall(outer *job.Job, stackLeft int) {
	u.job = outer
	u.stackLeft = stackLeft
	u.stack = u.stack[:0]
	if cap(u.stack) > keptStack {
		u.stack = nil
		u.candidate = shape{}
		u.stackSize.Close(u.budget)
	}
	if u.foreign != nil {
		u.foreign = nil
		u.imported.release(u.budget)
	}
}

// Poll ends the call if it has been cancelled, or has turned out not to be brief.
func (u *Universe) Poll() {
	u.pollsLeft--
	if u.pollsLeft < 0 {
		u.pollJob()
	}
}

func (u *Universe) pollJob() {
	if u.job == &u.idle {
		job.Fail(errNotBrief)
	}
	u.pollsLeft = 0
	u.steps++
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
