package heapgame

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync/atomic"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/heapseq"
	"github.com/cgt/cgt/internal/job"
)

// Options tune [Compute]. They mean what they do in [cgt.Options], and the zero value works.
type Options struct {
	// Workers, if above 1, is how many goroutines may share the work. They help
	// where a heap costs the most: in games that split heaps and have large values.
	Workers int
	// MaxMemory limits the bytes that the Sequence holds at its peak.
	// 0 means 4 GiB (1 GiB on 32-bit), and a negative number no limit.
	MaxMemory int64
	// Progress, if set, is called about ten times a second with a count of heaps.
	Progress func(cgt.Progress)
}

// A Sequence holds the Grundy values of single heaps, in a byte each while they are
// below 256. Many goroutines may ask it at once, but not during [Sequence.Extend]:
// a call that overlaps another goroutine's Extend panics.
type Sequence struct {
	rules  Rules
	config job.Config
	values *heapseq.Sequence

	extending job.Guard
	reporting atomic.Bool // Progress is running, perhaps on a worker's goroutine
}

// A Period says that heap n+Length has the value of heap n, for all n from Start on. Both are the least such.
type Period struct{ Start, Length int }

// Compute finds the values of the heaps from 0 to maxHeap. It may stop sooner once it
// has proved a period, so maxHeap may be far more than memory holds. Nil options are the
// defaults. It panics if maxHeap is negative.
//
// With an error, such as the context's or [cgt.ErrLimit], it returns what it has so far.
func Compute(ctx context.Context, r Rules, maxHeap int, opts *Options) (*Sequence, error) {
	if opts == nil {
		opts = new(Options)
	}
	q := &Sequence{rules: r, config: job.Config{
		Budget: job.NewBudget(opts.MaxMemory, job.RaiseLimit), Workers: opts.Workers,
	}}
	if report := opts.Progress; report != nil {
		q.config.Progress = func(done, total int64) {
			q.reporting.Store(true)
			defer q.reporting.Store(false)
			report(cgt.Progress{Done: done, Total: total})
		}
	}
	q.values = heapseq.New(&q.rules.game)
	return q, q.Extend(ctx, maxHeap)
}

// Extend goes on up to maxHeap, as [Compute] would have and with its options.
// Many small calls cost about what one large call does.
func (q *Sequence) Extend(ctx context.Context, maxHeap int) error {
	if maxHeap < 0 {
		panic(fmt.Sprintf("cgt: a heap of %d; sizes cannot be negative", maxHeap))
	}
	q.mustBeMade()
	defer q.extending.Leave(q.extending.Enter(guarded))
	return job.Run(ctx, q.config, func(j *job.Job) { q.values.Extend(j, maxHeap) })
}

const guarded = "Sequence, while it is being extended,"

func (q *Sequence) mustBeMade() {
	if q == nil || q.values == nil {
		panic("cgt: a nil or zero Sequence; make one with Compute")
	}
}

// read returns the values, unless another goroutine is extending them.
func (q *Sequence) read() *heapseq.Sequence {
	q.mustBeMade()
	if q.extending.Busy() && !q.reporting.Load() {
		q.extending.Leave(q.extending.Enter(guarded))
	}
	return q.values
}

// MarshalText returns an error, so that a Sequence is not saved as an empty object.
// Save its [Rules] and compute it again, or save the values that [Sequence.At] gives.
func (*Sequence) MarshalText() ([]byte, error) {
	return nil, errors.New("heapgame: a Sequence cannot be saved; save its Rules, or the values that At gives")
}

// Len returns the number of heaps computed: those from 0 to Len()-1.
func (q *Sequence) Len() int { return q.read().Len() }

// At returns the value of a heap in constant time. It reports false if the heap
// is negative, or is not computed and no period is proved.
func (q *Sequence) At(heap int) (int, bool) {
	if uint(heap) < uint(q.Len()) {
		return q.values.At(heap), true
	}
	p, ok := q.Period()
	if heap < 0 || !ok {
		return 0, false
	}
	return q.values.At(p.Start + (heap-p.Start)%p.Length), true
}

// Period returns the period, if the heaps computed prove one. An octal game needs
// about twice Start+Length heaps for that. There is no such proof for Grundy's game or a [Func].
func (q *Sequence) Period() (Period, bool) {
	start, length := q.read().Period()
	return Period{start, length}, length > 0
}

// Grundy returns the value of a sum of heaps, which is 0 exactly if the player to
// move loses. It reports false if [Sequence.At] does for one of them.
func (q *Sequence) Grundy(h cgt.Heaps) (int, bool) {
	q.mustBeMade()
	sum := 0
	for i := range h.Len() {
		value, ok := q.At(h.At(i))
		if !ok {
			return 0, false
		}
		sum ^= value
	}
	return sum, true
}

// WinningMoves yields the distinct moves from h to a value of 0, in the game's order,
// and nothing if h has no known value. A huge heap can have as many, so they are
// found one at a time; the work between two is bounded by the period, not the heap.
func (q *Sequence) WinningMoves(h cgt.Heaps) iter.Seq[cgt.Heaps] {
	return func(yield func(cgt.Heaps) bool) {
		sum, _ := q.Grundy(h)
		for i := 0; sum != 0 && i < h.Len(); i++ {
			own, _ := q.At(h.At(i))
			seen := map[family]bool{}
			for _, f := range q.rules.appendFamilies(nil, h, i) {
				// Removing either of two equal neighbours is one move, and a Func may list a move twice.
				if f.total == 0 && i > 0 && h.At(i-1) == h.At(i) || seen[f] {
					continue
				}
				for smaller := range q.splitsOf(f, sum^own) {
					seen[f] = true
					if !yield(f.move(h, smaller)) {
						return
					}
				}
			}
		}
	}
}

// splitsOf yields the smaller part of each move of a family that has a value.
func (q *Sequence) splitsOf(f family, value int) iter.Seq[int] {
	return func(yield func(int) bool) {
		period, periodic := q.Period()
		// Once both parts are past the start, a whole period without a find is the end.
		for smaller, lastFind := f.first, period.Start; smaller <= f.last && (!periodic || smaller-lastFind <= period.Length); smaller++ {
			a, _ := q.At(smaller)
			b, _ := q.At(f.total - smaller)
			if a^b != value {
				continue
			}
			lastFind = max(lastFind, smaller)
			if !yield(smaller) {
				return
			}
		}
	}
}
