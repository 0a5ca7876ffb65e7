// Package explore holds the solvers that find positions by following moves: Solve, and the
// searches of a Solver. They number positions as they meet them, and package dfs does the rest.
package explore

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/store"
)

// visited is the positions that a search has met, numbered as they came, with a value for each.
// Between questions a value is 0 exactly if nothing is proved of its position.
type visited[S comparable, V ~uint32] struct {
	job       *job.Job
	positions *store.Store[S]
	values    *paged.Array[V] // the search's
	numbers   paged.Buffer[uint32]
	// With AppendParts, when the value of each position was found.
	proofOrder paged.Array[uint32]

	proved int // something is proved of every position below this
	recent int // the first position that the last question added
}

// resume readies the positions for a job, whatever became of the one before.
func (v *visited[S, V]) resume(j *job.Job, values *paged.Array[V]) {
	if v.positions == nil {
		v.positions = store.New[S]()
	}
	v.values = values
	v.positions.Refresh(j)
	v.values.Reserve(j, v.positions.End())
	v.job = j
}

func (v *visited[S, V]) len() int {
	if v.positions == nil {
		return 0
	}
	return v.positions.Len()
}

// find returns the numbers of keys, or store.None, until the next call.
func (v *visited[S, V]) find(keys []S) []uint32 {
	numbers := v.numbers.Sized(v.job.Budget, len(keys))
	v.positions.FindAll(numbers, keys)
	return numbers
}

// add returns the numbers of keys, until the next call, and gives new keys one.
func (v *visited[S, V]) add(keys []S) []uint32 {
	numbers := v.numbers.Sized(v.job.Budget, len(keys))
	before := v.positions.End()
	v.positions.AddAll(v.job, numbers, keys)
	v.values.Reserve(v.job, v.positions.End())
	v.job.AddDone(v.positions.End() - before)
	return numbers
}

// value returns what is known of a number, which may be store.None.
func (v *visited[S, V]) value(number uint32) V {
	if uint(number) < uint(v.values.Len()) {
		return *v.values.At(int(number))
	}
	return 0
}

// finish lets go of a job.
func (v *visited[S, V]) finish(b *job.Budget) {
	v.job = nil
	v.numbers.Trim(b)
}

// dropUnproved forgets the positions of which nothing is proved: all of them, or only
// those that the last question added. If the job ends early, it can be called again.
func (v *visited[S, V]) dropUnproved(j *job.Job, all bool) {
	first := max(v.recent, v.proved)
	if all {
		first = v.proved
	}
	gapless, end := first == v.proved, v.len()
	proved := func(number int) bool { return v.value(uint32(number)) != 0 }
	for first < end && proved(first) {
		j.Poll()
		first++
	}
	if first < end {
		v.positions.Keep(j, first, proved, func(a, b int) {
			*v.values.At(a), *v.values.At(b) = *v.values.At(b), *v.values.At(a)
			if b < v.proofOrder.Len() {
				*v.proofOrder.At(a) = *v.proofOrder.At(b)
			}
		})
		if end-first > end/8 { // else the copy could cost more than the question did
			v.values.Shrink(j.Budget, v.len())
			v.proofOrder.Shrink(j.Budget, v.len())
		}
	}
	if gapless {
		v.proved = v.len()
	}
}
