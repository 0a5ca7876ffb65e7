package conway

import "github.com/cgt/cgt/internal/job"

const (
	firstChunk = 32
	lastChunk  = 1 << 15
)

// An arena hands out short slices that last as long as it does, cut from long ones.
type arena[T any] struct {
	free    []T
	chunk   int // the length of the last
	account job.Account
}

func (a *arena[T]) make(b *job.Budget, n int) []T {
	if n > len(a.free) {
		chunk := min(max(2*a.chunk, firstChunk), lastChunk)
		for chunk > firstChunk && !b.Fits(8*bytesOf[T](chunk)) {
			chunk /= 2 // near the limit, leave room for the tables
		}
		for chunk < n {
			chunk *= 2 // the allocator adds nothing to a power of two
		}
		a.account.Take(b, bytesOf[T](chunk))
		a.free = make([]T, chunk)
		a.chunk = chunk
	}
	list := a.free[:n:n]
	a.free = a.free[n:]
	return list
}

func (a *arena[T]) copy(b *job.Budget, list []T) []T {
	return append(a.make(b, len(list))[:0], list...)
}

// release gives back the bytes of every slice that was handed out.
func (a *arena[T]) release(b *job.Budget) {
	a.free = nil
	a.chunk = 0
	a.account.Close(b)
}
