// Package distinct finds the repeats in many short lists of numbers.
package distinct

import "slices"

// Struck takes the place of a repeat.
const Struck = -1

const (
	stampBits = 12
	longList  = 48 // from this length, sorting is cheaper than the collisions
)

// A Filter finds most lists free of repeats with one store for each number.
type Filter struct {
	stamps [1 << stampBits]uint16 // by hash, the last list with such a number
	list   uint16
}

// Strike replaces the repeats within each list by Struck, and reports whether there
// were any. List i is numbers[ends[i-1]:ends[i]]. It may reorder a list.
func (f *Filter) Strike(numbers, ends []int) (struck bool) {
	start := 0
	for _, end := range ends {
		if list := numbers[start:end]; len(list) >= longList || f.clashes(list) {
			slices.Sort(list)
			for i := len(slices.Compact(list)); i < len(list); i++ {
				list[i], struck = Struck, true
			}
		}
		start = end
	}
	return struck
}

func (f *Filter) clashes(numbers []int) bool {
	f.list++
	list := f.list
	for _, n := range numbers {
		stamp := &f.stamps[uint32(n)*0x9e3779b1>>(32-stampBits)]
		if *stamp == list {
			return true
		}
		*stamp = list
	}
	return false
}
