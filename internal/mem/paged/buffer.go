package paged

import "github.com/cgt/cgt/internal/job"

// A Buffer is a slice for one list at a time, charged to a budget. The zero Buffer is empty.
type Buffer[T any] struct {
	elements []T
	memory   job.Account
}

// Sized returns n elements. They are those of the last call as far as it went, and otherwise of any value.
func (b *Buffer[T]) Sized(budget *job.Budget, n int) []T {
	if n > len(b.elements) {
		b.grow(budget, n)
	}
	return b.elements[:n]
}

func (b *Buffer[T]) grow(budget *job.Budget, n int) {
	n += n / 4
	b.memory.Take(budget, bytes[T](n))
	elements := make([]T, n)
	copy(elements, b.elements)
	b.elements = elements
	b.memory.Resize(budget, bytes[T](n))
}

// Trim keeps the memory only if it is little.
func (b *Buffer[T]) Trim(budget *job.Budget) {
	if b.memory.Held() > keptBytes {
		b.Release(budget)
	}
}

// Release gives the memory back to the budget.
func (b *Buffer[T]) Release(budget *job.Budget) {
	b.elements = nil
	b.memory.Close(budget)
}
