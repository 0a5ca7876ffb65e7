// Package mex finds the least number that is missing from one list of values after another.
package mex

import "github.com/cgt/cgt/internal/job"

// A Set is the values of one list. Starting the next list takes constant time.
type Set struct {
	stamps []uint32 // for each value, the last list that had it
	list   uint32
	memory job.Account
}

// Start empties the set for a list of at most n values.
func (s *Set) Start(b *job.Budget, n int) {
	s.list++
	if n < len(s.stamps) && s.list != 0 {
		return
	}
	size := max(n+n/4+1, len(s.stamps))
	s.memory.Resize(b, 4*int64(size))
	s.stamps, s.list = make([]uint32, size), 1
}

// Add takes in a value. One that is negative, or too large to matter, is ignored.
func (s *Set) Add(value int) {
	if uint(value) < uint(len(s.stamps)) {
		s.stamps[value] = s.list
	}
}

// AddAt takes in table[i] for each of the indexes. It stops at the first that is out of
// range or has a negative value, and returns how many it took.
func (s *Set) AddAt(table []int32, indexes []int) int {
	stamps, list := s.stamps, s.list
	for k, i := range indexes {
		if uint(i) >= uint(len(table)) || table[i] < 0 {
			return k
		}
		if value := int(table[i]); value < len(stamps) {
			stamps[value] = list
		}
	}
	return len(indexes)
}

// Least returns the least number from 0 up that was not added.
func (s *Set) Least() int {
	value := 0
	for s.stamps[value] == s.list {
		value++
	}
	return value
}

// Release gives the memory back to the budget.
func (s *Set) Release(b *job.Budget) {
	s.stamps = nil
	s.memory.Close(b)
}
