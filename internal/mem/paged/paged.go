// Package paged has arrays that grow a page at a time. Growth never copies more
// than a page, so it needs no room for two copies and can be cancelled at once.
package paged

import (
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// PageSize is the most elements in a page. Large elements have shorter pages, which divide it.
const PageSize = 1 << 16

// pageBits returns log2 of the elements in each page but the last. It compiles to a constant.
func pageBits[T any]() int { return 16 - 4*min(raw.Size[T]()/33, 1) }

// An Array is a sequence of zeroed elements, charged to a budget. The zero Array is empty.
type Array[T any] struct {
	pages  [][]T
	len    int
	memory job.Account
}

// Len returns the number of elements.
func (a *Array[T]) Len() int { return a.len }

// At returns the address of element i, good until the array grows or shrinks.
func (a *Array[T]) At(i int) *T {
	bits := pageBits[T]()
	return &a.pages[i>>bits][i&(1<<bits-1)]
}

// From returns the elements from i to the end of its page.
func (a *Array[T]) From(i int) []T {
	bits := pageBits[T]()
	return a.pages[i>>bits][i&(1<<bits-1):]
}

// Reserve makes the array at least n long, with some to spare for later calls.
func (a *Array[T]) Reserve(j *job.Job, n int) {
	if n > a.len {
		a.growAhead(j, n)
	}
}

func (a *Array[T]) growAhead(j *job.Job, n int) {
	page := 1 << pageBits[T]()
	ahead := max(n, 2*a.len, 256/(raw.Size[T]()+1))
	if ahead > page {
		ahead = (max(n, a.len+a.len/8) + page - 1) &^ (page - 1)
	}
	for ahead > n && !j.Budget.Fits(2*bytes[T](ahead-a.len+a.len%page)) {
		ahead = n + (ahead-n)/2 // near the limit, leave room for the other arrays
	}
	// The least step keeps the copying of a last page in proportion to the growth.
	a.Grow(j, max(ahead, a.len+min(a.len, page)/64))
}

// Grow makes the array n long if it is shorter. It may not be called from a parallel task.
func (a *Array[T]) Grow(j *job.Job, n int) {
	if n > a.len {
		j.Budget.Require(bytes[T](n - a.len))
	}
	if bytes[T](a.len) <= raw.LargeTable && bytes[T](n) > raw.LargeTable {
		for _, page := range a.pages {
			j.Poll()
			raw.UseHugePages(page)
		}
	}
	page := 1 << pageBits[T]()
	for a.len < n {
		j.Poll()
		if whole := (n - a.len) / page; whole > 1 && a.len%page == 0 && j.WorkerCount() > 1 {
			a.addPages(j, whole, page)
			continue
		}
		kept := a.len % page
		size := min(kept+n-a.len, page)
		a.memory.Take(j.Budget, bytes[T](size))
		grown := newPage[T](size, n)
		if kept > 0 { // a short last page is live beside its successor until here
			copy(grown, a.pages[len(a.pages)-1])
			a.pages = a.pages[:len(a.pages)-1]
			a.memory.Give(j.Budget, bytes[T](kept))
		}
		a.pages = append(a.pages, grown)
		a.len += size - kept
	}
}

// newPage returns a page of an array that is to have the length n.
func newPage[T any](size, n int) []T {
	page := make([]T, size)
	if bytes[T](n) > raw.LargeTable {
		raw.UseHugePages(page)
	}
	return page
}

// addPages has all workers allocate, since that is mostly the clearing of memory.
func (a *Array[T]) addPages(j *job.Job, count, size int) {
	pages := make([][]T, count)
	j.Each(count, 1, func(_, i, _ int) { pages[i] = newPage[T](size, a.len+count*size) })
	a.pages = append(a.pages, pages...)
	a.len += count * size
	a.memory.Owe(j.Budget, bytes[T](count*size))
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

// Shrink makes the array n long if it is longer, and gives the rest back to the budget.
func (a *Array[T]) Shrink(b *job.Budget, n int) {
	if n >= a.len {
		return
	}
	pages := slices.Clone(a.pages[:n>>pageBits[T]()])
	if kept := n - len(pages)<<pageBits[T](); kept > 0 {
		pages = append(pages, slices.Clone(a.pages[len(pages)][:kept]))
	}
	a.memory.Give(b, bytes[T](a.len-n))
	a.pages, a.len = pages, n
}

// Release empties the array and gives its bytes back to the budget.
func (a *Array[T]) Release(b *job.Budget) {
	a.memory.Close(b)
	a.pages, a.len = nil, 0
}

func bytes[T any](n int) int64 { return int64(n) * int64(raw.Size[T]()) }
