package cgt

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/heapcode"
	"github.com/cgt/cgt/internal/text/numlist"
)

// Heaps is a list of heap sizes. It is immutable and comparable, so it can be a
// position. The zero value is the empty list.
type Heaps struct{ code string }

// fewHeaps is how many sizes are worked on without allocating.
const fewHeaps = 16

// NewHeaps returns the heaps of the given sizes. It panics if one is negative.
func NewHeaps(sizes ...int) Heaps {
	mustBeSizes(sizes)
	return Heaps{heapcode.Encode(sizes)}
}

func mustBeSizes(sizes []int) {
	for _, size := range sizes {
		if size < 0 {
			panic(fmt.Sprintf("cgt: a heap of %d; sizes cannot be negative", size))
		}
	}
}

// ParseHeaps reads heaps such as "3 4 5", "3,4,5", "3; 4; 5", "[3 4 5]" or
// "(3, 4, 5)". Any kind of space will do, and a comma may trail. No heaps at all
// are written "[]". A size may be written 1000, 1_000, 1e3 or 10^3; a comma always
// parts two heaps, so "1,000" is refused.
func ParseHeaps(text string) (Heaps, error) {
	sizes, err := numlist.Parse(text)
	if err != nil {
		return Heaps{}, fmt.Errorf("cgt: cannot read the heaps: %w", err)
	}
	return NewHeaps(sizes...), nil
}

// Len returns the number of heaps, empty ones included.
func (h Heaps) Len() int { return heapcode.Len(h.code) }

// At returns the size of heap i, counting from 0. It panics if there is no such heap.
func (h Heaps) At(i int) int {
	h.mustHave(i)
	return heapcode.At(h.code, i)
}

// Sizes returns the sizes in a new slice.
func (h Heaps) Sizes() []int { return heapcode.Append(make([]int, 0, h.Len()), h.code) }

// Replace returns the heaps in which heap i has given way to none, one or several.
func (h Heaps) Replace(i int, sizes ...int) Heaps {
	h.mustHave(i)
	mustBeSizes(sizes)
	return Heaps{heapcode.Replace(h.code, i, sizes...)}
}

// Sorted returns the heaps in ascending order. Heaps.Sorted is an [Options.Representative].
func (h Heaps) Sorted() Heaps {
	sizes := heapcode.Append(make([]int, 0, fewHeaps), h.code)
	if slices.IsSorted(sizes) {
		return h
	}
	slices.Sort(sizes)
	return NewHeaps(sizes...)
}

// SplitHeaps appends each heap of h that is not empty as a position of its own.
// It is an [Options.AppendParts] for games in which a move is made in one heap.
func SplitHeaps(dst []Heaps, h Heaps) []Heaps {
	for i := range h.Len() {
		if size := h.At(i); size > 0 {
			dst = append(dst, Heaps{heapcode.Single(size)})
		}
	}
	return dst
}

// String returns the sizes in brackets, as in "[3 4 5]".
func (h Heaps) String() string { return fmt.Sprint(h.Sizes()) }

// MarshalText returns the same text as String.
func (h Heaps) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads heaps as [ParseHeaps] does. After an error, h is unchanged.
func (h *Heaps) UnmarshalText(text []byte) error {
	parsed, err := ParseHeaps(string(text))
	if err == nil {
		*h = parsed
	}
	return err
}

func (h Heaps) mustHave(i int) {
	if i < 0 || i >= h.Len() {
		panic(fmt.Sprintf("cgt: no heap %d among %d", i, h.Len()))
	}
}
