package tabulate

import (
	"fmt"

	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// windowSize is the most positions that a reader takes from the numbering at a time.
const windowSize = 256

// A reader goes through a stretch of the numbering, and numbers the moves of its
// positions: one by one, or a batch at a time. Each worker has its own.
type reader[S comparable, O ~uint8] struct {
	batch     rules.Batch[S, O]
	job       *job.Job
	rules     *rules.Rules[S, O]
	numbering *numbering.Numbering[S]

	numbers []int // of the batch's positions
	targets []int // the number of each move
	leaves  bool  // some move has none

	next, left, step int // the numbers not yet in the window
	window           [windowSize]int
	positions        []S // of the window
	from, to         int // the part of the window not yet in a batch

	listed cycles.Batch

	nodeBuffer     paged.Buffer[uint32]
	positionBuffer paged.Buffer[S]
	targetBuffer   paged.Buffer[int]
	strings        job.Account // behind the positions
	_              [64]byte    // keeps the next worker off this one's cache line
}

func newReader[S comparable, O ~uint8](j *job.Job, r *rules.Rules[S, O], n *numbering.Numbering[S]) *reader[S, O] {
	rd := &reader[S, O]{job: j, rules: r, numbering: n}
	rd.batch.Start(j, r)
	return rd
}

// seek starts on count numbers from first, ascending if step is 1 and descending if it is -1.
func (r *reader[S, O]) seek(first, count, step int) {
	r.next, r.left, r.step = first, count, step
	r.from, r.to = 0, 0
}

// seekAll starts on the whole numbering.
func (r *reader[S, O]) seekAll(step int) {
	r.seek(firstNumber(r.numbering.Len, step), r.numbering.Len, step)
}

func firstNumber(n, step int) int {
	if step < 0 {
		return n - 1
	}
	return 0
}

// resize returns the window's numbers and readies its positions, for at most n of them.
func (r *reader[S, O]) resize(n int) []int {
	const fewStrings = 16 // their size is known only once they are made
	n = min(n, windowSize, rules.BatchLen[S]())
	if !r.rules.Layout.Flat() {
		n = min(n, fewStrings)
	}
	r.positions = r.positionBuffer.Sized(r.job.Budget, n)
	return r.window[:n]
}

// slide fills the window with the next used numbers, and reports whether any numbers were left.
func (r *reader[S, O]) slide() bool {
	if r.left == 0 {
		return false
	}
	r.job.Poll()
	numbers, next, step := r.resize(r.left), r.next, r.step
	for k := range numbers {
		numbers[k] = next
		next += step
	}
	r.next = next
	r.left -= len(numbers)
	r.load(numbers)
	return true
}

// load finds the positions of the window's numbers, which rise or fall.
func (r *reader[S, O]) load(numbers []int) {
	r.from = 0
	if span := numbers[len(numbers)-1] - numbers[0]; max(span, -span) == len(numbers)-1 {
		r.to = r.numbering.AtRun(r.job, r.positions, numbers)
	} else {
		r.to = r.numbering.AtAll(r.job, r.positions, numbers)
	}
	r.strings.Resize(r.job.Budget, r.rules.Layout.HeapBytesOfAll(r.positions))
}

// slideKeys is slide, and leaves out the positions that are not keys.
func (r *reader[S, O]) slideKeys() bool {
	if !r.slide() {
		return false
	}
	r.keepKeys()
	return true
}

// slideTo fills the window with the keys among the first of some ascending numbers.
func (r *reader[S, O]) slideTo(nodes []uint32) {
	numbers := r.resize(len(nodes))
	for k := range numbers {
		numbers[k] = int(nodes[k])
	}
	r.next = numbers[len(numbers)-1] + 1
	r.load(numbers)
	r.keepKeys()
}

func (r *reader[S, O]) keepKeys() {
	if !r.rules.NeedsKey() {
		return
	}
	keys := 0
	for k, s := range r.positions[:r.to] {
		if r.isKey(s) {
			r.positions[keys], r.window[keys] = s, r.window[k]
			keys++
		}
	}
	r.to = keys
}

func (r *reader[S, O]) isKey(s S) bool {
	r.job.Poll()
	return r.rules.Key(s) == s
}

// read fills the batch with the next keys, and reports whether there were any.
func (r *reader[S, O]) read() bool {
	for r.from == r.to {
		if !r.slideKeys() {
			return false
		}
	}
	r.batch.Expand(r.positions[r.from:r.to])
	r.numbers = r.window[r.from : r.from+len(r.batch.Ends)]
	r.from += len(r.numbers)
	r.number(r.batch.Moves)
	return true
}

// number turns moves in the batch's memory into keys, and sets their targets.
func (r *reader[S, O]) number(moves []S) {
	if r.rules.NeedsKey() {
		r.rules.ToKeys(r.job, moves)
	}
	r.targets = r.targetBuffer.Sized(r.job.Budget, len(moves))
	r.leaves = r.numbering.IndexAll(r.job, r.targets, moves)
}

// list returns the moves from s as keys and sets their targets, or else returns the score of an end.
func (r *reader[S, O]) list(s S) (moves []S, end score.Score) {
	r.job.Poll()
	if !r.rules.NeverOver {
		if outcome, over := r.rules.Game.Over(s); over {
			return nil, r.rules.EndScore(s, outcome)
		}
	}
	moves = r.batch.Own(r.rules.Game.AppendMoves(r.batch.Room(), s))
	if len(moves) == 0 {
		return nil, r.rules.Stuck
	}
	r.number(moves)
	return moves, score.Unsolved
}

// outsideEnd returns the score of a move that has no number, and so must be an end.
func (r *reader[S, O]) outsideEnd(from, to S) score.Score {
	r.job.Poll()
	end := r.rules.End(to)
	if !end.Solved() {
		job.FailAt(to, job.ErrInvalidGame, fmt.Sprintf(
			"the move from %s to %s leaves the numbering, and does not end the game; widen the Indexer, or make that position a horizon",
			rules.Brief(from), rules.Brief(to)))
	}
	return end
}

// endAt returns the score of a number if its position is an end, and otherwise Unsolved.
func (r *reader[S, O]) endAt(number int) score.Score {
	r.job.Poll()
	if s, ok := r.numbering.Indexer.At(number); ok {
		return r.rules.End(s)
	}
	return score.Unsolved
}
