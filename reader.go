package cgt

import (
	"github.com/cgt/cgt/internal/job"
)

// windowSize is how many positions a reader takes from the numbering at a time.
const windowSize = 256

// A reader lists the moves of a stretch of the numbering, a batch at a time.
// Each worker has its own.
type reader[S comparable] struct {
	batch[S]
	numbering *numbering[S]

	numbers []int // of the batch's positions
	targets []int // the number of each move
	leaves  bool  // some move is unnumbered

	next, left, step int // the numbers not yet in the window
	window           [windowSize]int
	keys             []S // of the window
	from, to         int // the part of the window not yet in a batch
	_                [64]byte
}

func newReaders[S comparable](j *job.Job, r *rules[S], n *numbering[S]) []*reader[S] {
	readers := make([]*reader[S], j.WorkerCount())
	for i := range readers {
		readers[i] = &reader[S]{numbering: n}
		readers[i].begin(j, r, nil)
	}
	return readers
}

// seek starts on count numbers from first, ascending if step is 1 and descending if it is -1.
func (r *reader[S]) seek(first, count, step int) {
	r.next, r.left, r.step, r.from, r.to = first, count, step, 0, 0
}

// read fills the batch with the next positions that are keys, and reports whether there were any.
func (r *reader[S]) read() bool {
	for r.from == r.to {
		if !r.slide() {
			return false
		}
	}
	r.expand(r.job, r.rules, r.keys[r.from:r.to])
	r.numbers = r.window[r.from : r.from+len(r.ends)]
	r.targets = resized(r.targets, len(r.moves))
	r.leaves = r.numbering.indexAll(r.job, r.targets, r.moves)
	r.from += len(r.ends)
	return true
}

// outsideEnd returns the outcome of a move that has no number, and so must be an end.
func (r *rules[S]) outsideEnd(from, to S) Outcome {
	o, end := r.end(to)
	if !end {
		job.Fail(errorAt(to, ErrInvalidGame, "the move to it from "+brief(from)+" leaves the numbering, and it is not an end"))
	}
	return o
}

// slide fills the window, and reports whether any numbers were left.
func (r *reader[S]) slide() bool {
	if r.left == 0 {
		return false
	}
	r.job.Poll()
	numbers, next, step := r.window[:min(windowSize, r.left)], r.next, r.step
	for k := range numbers {
		numbers[k], next = next, next+step
	}
	r.next, r.left = next, r.left-len(numbers)
	r.keys = resized(r.keys, len(numbers))
	r.from, r.to = 0, r.numbering.atAll(r.keys, numbers)
	if !r.rules.needsKey() {
		return true
	}
	keys := 0
	for k, s := range r.keys[:r.to] {
		if r.job.Poll(); r.rules.key(s) == s {
			r.keys[keys], numbers[keys] = s, numbers[k]
			keys++
		}
	}
	r.to = keys
	return true
}
