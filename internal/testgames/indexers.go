package testgames

import "slices"

// SparseReverse numbers n-1 down to 0 with every third number.
type SparseReverse struct{ N int }

// Len implements cgt.Indexer.
func (r SparseReverse) Len() int { return 3 * r.N }

// Index implements cgt.Indexer.
func (r SparseReverse) Index(s int) (int, bool) { return 3*(r.N-s) - 2, s >= 0 && s < r.N }

// At implements cgt.Indexer.
func (r SparseReverse) At(i int) (int, bool) { return r.N - (i+2)/3, i%3 == 1 }

// Listed numbers the positions in a sorted list.
type Listed []int

// Len implements cgt.Indexer.
func (l Listed) Len() int { return len(l) }

// Index implements cgt.Indexer.
func (l Listed) Index(s int) (int, bool) { return slices.BinarySearch(l, s) }

// At implements cgt.Indexer.
func (l Listed) At(i int) (int, bool) { return l[i], true }
