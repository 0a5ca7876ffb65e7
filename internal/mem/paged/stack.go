package paged

import "github.com/cgt/cgt/internal/job"

// keptBytes is the most memory that an empty stack keeps for its next use.
const keptBytes = 4096

// A Stack is an Array of which the first Height elements are in use.
type Stack[T any] struct {
	Array[T]
	Height int
}

// Push adds v on top.
func (s *Stack[T]) Push(j *job.Job, v T) {
	s.Reserve(j, s.Height+1)
	*s.At(s.Height) = v
	s.Height++
}

// PushAll adds the values in order.
func (s *Stack[T]) PushAll(j *job.Job, values []T) {
	s.Reserve(j, s.Height+len(values))
	for len(values) > 0 {
		n := copy(s.From(s.Height), values)
		s.Height += n
		values = values[n:]
	}
}

// Top returns the address of the last element.
func (s *Stack[T]) Top() *T { return s.At(s.Height - 1) }

// KeepTop removes all but the last n elements.
func (s *Stack[T]) KeepTop(n int) {
	for i := range n {
		*s.At(i) = *s.At(s.Height - n + i)
	}
	s.Height = n
}

// Empty removes every element, and keeps the memory only if it is little.
func (s *Stack[T]) Empty(b *job.Budget) {
	s.Height = 0
	if s.memory.Held() > keptBytes {
		s.Release(b)
	}
}
