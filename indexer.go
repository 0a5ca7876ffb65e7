package cgt

import (
	"fmt"

	"golang.org/x/exp/constraints"

	"github.com/cgt/cgt/internal/engine/numbering"
)

// An Indexer numbers positions from 0, for [Tabulate], [Table.Save] and [Load].
// Index and At must be each other's inverse. Numbers may be left unused.
type Indexer[S comparable] interface {
	// Len returns one more than the largest number, or math.MaxInt if there are too many.
	Len() int
	// Index returns the number of s, or false if it has none.
	Index(s S) (int, bool)
	// At returns the position with number i, or false if there is none.
	At(i int) (S, bool)
}

// Ints is the positions that are one to eight integers.
type Ints interface {
	~[1]int | ~[2]int | ~[3]int | ~[4]int | ~[5]int | ~[6]int | ~[7]int | ~[8]int
}

// Range numbers the integers with lo <= n < hi, in order. It is empty if hi <= lo.
func Range[T constraints.Integer](lo, hi T) Indexer[T] { return numbering.Range(lo, hi) }

// Grid numbers the arrays with 0 <= a[i] < sizes[i]; the last element varies
// fastest. It panics if a size is negative.
func Grid[A Ints](sizes A) Indexer[A] {
	for i := range len(sizes) {
		mustBeCount("Grid", sizes[i])
	}
	return numbering.Grid(sizes)
}

// Multisets numbers the arrays with 0 <= a[0] <= a[1] <= ... < n, such as piles whose
// order does not matter. They come in order of the last entry, then of the one before.
// Sort the moves, or make sorting the [Options.Representative]. It panics if n is negative.
func Multisets[A Ints](n int) Indexer[A] {
	mustBeCount("Multisets", n)
	return numbering.Multisets[A](n)
}

// Combinations numbers the arrays with 0 <= a[0] < a[1] < ... < n, such as like pieces
// on n squares, in the same order as [Multisets]. It panics if n is negative.
func Combinations[A Ints](n int) Indexer[A] {
	mustBeCount("Combinations", n)
	return numbering.Combinations[A](n)
}

func mustBeCount(indexer string, n int) {
	if n < 0 {
		panic(fmt.Sprintf("cgt: %s with a size of %d", indexer, n))
	}
}
