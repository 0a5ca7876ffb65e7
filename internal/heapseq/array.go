package heapseq

import (
	"math"

	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// An array holds values of one width, with the method that finds more.
type array[T vector.Value] struct {
	game    *Game
	g       []T
	account job.Account // for g

	method interface {
		// fill is as for values, with an end that is within the room.
		fill(j *job.Job, end int) bool
	}
	work workspace // for the method
}

func (a *array[T]) Len() int        { return len(a.g) }
func (a *array[T]) At(heap int) int { return int(a.g[heap]) }

func (a *array[T]) reserve(j *job.Job, last int) {
	n := len(a.g)
	if n < cap(a.g) {
		return
	}
	// Growing by a part of the length, however little is asked for, keeps many small calls linear.
	size := max(min(2*min(n, math.MaxInt/8)+1024, last-1)+2, n+n/4)
	for least := n + n/16 + 1; size > least && !j.Budget.Fits(bytesOf[T](size)); {
		size = least + (size-least)*3/4
	}
	a.g = copied[T](j, a.g, size)
	a.account.Resize(j.Budget, bytesOf[T](size))
}

// copied returns a copy of g with room for size values, if both fit the budget at once. The caller charges it.
func copied[To, From vector.Value](j *job.Job, g []From, size int) []To {
	var during job.Account
	during.Take(j.Budget, bytesOf[To](size))
	defer during.Close(j.Budget)
	larger := make([]To, len(g), size)
	for i, v := range g {
		pollAt(j, i)
		larger[i] = To(v)
	}
	return larger
}

func (a *array[T]) fill(j *job.Job, end int) bool {
	switch {
	case a.method != nil:
	case a.game.splitTakes() != nil:
		a.method = newSparseMethod(a)
	default:
		a.method = &mexMethod[T]{array: a}
	}
	return a.method.fill(j, min(end, cap(a.g)))
}

func (a *array[T]) dropMethod(b *job.Budget) {
	a.method = nil
	a.work.Close(b)
}

func (a *array[T]) widened(j *job.Job) values {
	switch raw.Size[T]() {
	case 1:
		return widenedTo[uint16](j, a)
	case 2:
		return widenedTo[uint32](j, a)
	}
	job.Exceed("a Grundy value is above %d", math.MaxUint32)
	return nil
}

func widenedTo[To, From vector.Value](j *job.Job, a *array[From]) values {
	a.dropMethod(j.Budget)
	wider := &array[To]{game: a.game, g: copied[To](j, a.g, len(a.g)+1)}
	a.account.Close(j.Budget)
	wider.account.Take(j.Budget, bytesOf[To](cap(wider.g)))
	return wider
}

// push adds the value of the next heap, if it fits the width.
func (a *array[T]) push(value int) bool {
	if int(T(value)) != value {
		return false
	}
	a.g = a.g[:len(a.g)+1]
	a.g[len(a.g)-1] = T(value)
	return true
}
