// Package paged has arrays that grow a page at a time. Growth never copies more
// than a page, so it needs no room for two copies and can be cancelled at once.
package paged

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	pageBits = 16
	// PageSize is the number of elements in each page but the last.
	PageSize = 1 << pageBits
)

// An Array is a sequence of zeroed elements. The zero Array is empty.
type Array[T any] struct {
	pages [][]T
	len   int
}

// Len returns the number of elements.
func (a *Array[T]) Len() int { return a.len }

// At returns the address of element i, good until the array grows.
func (a *Array[T]) At(i int) *T { return &a.pages[i>>pageBits][i&(PageSize-1)] }

// From returns the elements from i to the end of its page.
func (a *Array[T]) From(i int) []T { return a.pages[i>>pageBits][i&(PageSize-1):] }

// Reserve makes the array at least n long, with some to spare for later calls.
func (a *Array[T]) Reserve(j *job.Job, n int) {
	if n > a.len {
		a.growAhead(j, n)
	}
}

func (a *Array[T]) growAhead(j *job.Job, n int) {
	ahead := max(n, 2*a.len, 8)
	if ahead > PageSize {
		ahead = (max(n, a.len+a.len/8) + PageSize - 1) &^ (PageSize - 1)
	}
	for ahead > n && !j.Budget.Fits(2*bytes[T](ahead-a.len)) {
		ahead = n + (ahead-n)/2 // near the limit, leave room for the other arrays
	}
	a.Grow(j, max(ahead, a.len+min(a.len/64, PageSize)))
}

// Grow makes the array n long if it is shorter. It may not be called from a parallel task.
func (a *Array[T]) Grow(j *job.Job, n int) {
	if n > a.len {
		j.Budget.Require(bytes[T](n - a.len))
	}
	for a.len < n {
		j.Poll()
		if whole := (n - a.len) / PageSize; whole > 1 && a.len%PageSize == 0 && j.WorkerCount() > 1 {
			a.addPages(j, whole)
			continue
		}
		kept := a.len % PageSize
		size := min(kept+n-a.len, PageSize)
		j.Budget.Take(bytes[T](size - kept))
		page := make([]T, size)
		if kept > 0 {
			copy(page, a.pages[len(a.pages)-1])
			a.pages = a.pages[:len(a.pages)-1]
		}
		a.pages, a.len = append(a.pages, page), a.len+size-kept
	}
}

// addPages has all workers allocate, since that is mostly the clearing of memory.
func (a *Array[T]) addPages(j *job.Job, count int) {
	pages := make([][]T, count)
	j.Each(count, 1, func(_, i, _ int) { pages[i] = make([]T, PageSize) })
	j.Budget.Adjust(bytes[T](count * PageSize))
	a.pages, a.len = append(a.pages, pages...), a.len+count*PageSize
}

// Clear zeroes the elements from lo up to hi.
func (a *Array[T]) Clear(lo, hi int) {
	for lo < hi {
		part := a.From(lo)
		part = part[:min(len(part), hi-lo)]
		clear(part)
		lo += len(part)
	}
}

// Release empties the array and gives its bytes back to the budget.
func (a *Array[T]) Release(b *job.Budget) {
	b.Adjust(-bytes[T](a.len))
	*a = Array[T]{}
}

func bytes[T any](n int) int64 { return int64(n) * int64(raw.Size[T]()) }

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
		s.Height, values = s.Height+n, values[n:]
	}
}

// Top returns the address of the last element.
func (s *Stack[T]) Top() *T { return s.At(s.Height - 1) }

// Empty removes every element, and keeps the memory only if it is little.
func (s *Stack[T]) Empty(b *job.Budget) {
	if s.Height = 0; s.Len() > 1024 {
		s.Release(b)
	}
}
