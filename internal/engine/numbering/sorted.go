package numbering

import (
	"math"
	"math/bits"
	"sort"

	"github.com/cgt/cgt/internal/mem/saturate"
)

// tabledEntries is the most values of an entry for which the terms are kept in tables.
const tabledEntries = 1 << 14

// Multisets numbers the arrays with 0 <= a[0] <= a[1] <= ... < n.
func Multisets[A Ints](n int) Indexer[A] { return newSorted[A](n, 0) }

// Combinations numbers the arrays with 0 <= a[0] < a[1] < ... < n.
func Combinations[A Ints](n int) Indexer[A] { return newSorted[A](n, 1) }

// sorted numbers ascending arrays by the combinatorial number system: the number is a sum of
// one term for each entry, which counts the ways to fill the array up to there with lower values.
type sorted[A Ints] struct {
	n, gap int // each entry is at least gap above the one before
	len    int
	terms  []A // by the value of an entry, the term for each place; nil if n is large
}

func newSorted[A Ints](n, gap int) *sorted[A] {
	var a A
	s := &sorted[A]{n: n, gap: gap}
	s.len = s.count(len(a)-1, n)
	if n <= tabledEntries && s.len < math.MaxInt {
		s.terms = make([]A, n)
		for value := range s.terms {
			for i := range len(a) {
				s.terms[value][i] = s.count(i, value)
			}
		}
	}
	return s
}

// count returns the ways to fill the places 0 to i with values below bound, or math.MaxInt if they are more.
func (s *sorted[A]) count(i, bound int) int {
	choices := uint64(bound) + uint64(i*(1-s.gap)) // a repeat is one more thing to choose
	if choices <= uint64(i) {
		return 0
	}
	// Each step is a binomial, and no smaller than the one before.
	ways := uint64(1)
	for k := uint64(1); k <= uint64(i)+1; k++ {
		hi, lo := bits.Mul64(ways, choices-uint64(i)-1+k)
		if hi >= k {
			return math.MaxInt
		}
		ways, _ = bits.Div64(hi, lo, k)
	}
	return int(min(ways, math.MaxInt))
}

func (s *sorted[A]) term(i, value int) int {
	if value < len(s.terms) {
		return s.terms[value][i]
	}
	return s.count(i, value)
}

func (s *sorted[A]) Len() int { return s.len }

func (s *sorted[A]) Index(a A) (int, bool) {
	number, least := 0, 0
	for i := range len(a) {
		if a[i] < least || a[i] >= s.n {
			return 0, false
		}
		number = saturate.Sum(number, s.term(i, a[i]))
		least = a[i] + s.gap
	}
	if number == math.MaxInt {
		return 0, false
	}
	return number, true
}

func (s *sorted[A]) At(number int) (a A, ok bool) {
	if uint(number) >= uint(s.len) {
		return a, false
	}
	for i, bound := len(a)-1, s.n; i >= 0; i-- {
		a[i] = sort.Search(bound, func(value int) bool { return s.term(i, value) > number }) - 1
		number -= s.term(i, a[i])
		bound = a[i] + 1
	}
	return a, true
}

func (s *sorted[A]) indexAll(numbers []int, positions []A) (outside bool) {
	terms, gap := s.terms, s.gap
	for k := range positions {
		a, number, least := &positions[k], 0, 0
		for i := range len(*a) {
			value := (*a)[i]
			if value < least || uint(value) >= uint(len(terms)) { // it has no number, or there are no tables
				var ok bool
				if number, ok = s.Index(*a); !ok {
					number, outside = None, true
				}
				break
			}
			number += terms[value][i]
			least = value + gap
		}
		numbers[k] = number
	}
	return outside
}

func (s *sorted[A]) fill(positions []A, first int) {
	a, _ := s.At(first)
	for k := range positions {
		positions[k] = a
		// The first entry that has room rises, and those before it fall to their least.
		i := 0
		for ; i < len(a)-1 && a[i]+s.gap == a[i+1]; i++ {
			a[i] = i * s.gap
		}
		a[i]++
	}
}
