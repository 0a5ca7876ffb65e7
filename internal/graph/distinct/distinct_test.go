package distinct

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/testkit"
)

func TestAgainstSorting(t *testing.T) {
	var f Filter
	rapid.Check(t, func(t *rapid.T) {
		lists := rapid.SliceOf(rapid.SliceOfN(rapid.IntRange(0, 5000), 0, 2*longList)).Draw(t, "lists")
		var numbers, ends []int
		for _, list := range lists {
			numbers = append(numbers, list...)
			ends = append(ends, len(numbers))
		}
		testkit.Equal(t, "any struck", f.Strike(numbers, ends), slices.Contains(numbers, Struck))
		for i, list := range lists {
			left := slices.DeleteFunc(numbers[ends[i]-len(list):ends[i]], func(n int) bool { return n == Struck })
			testkit.Equal(t, "what is left", slices.Sorted(slices.Values(left)), slices.Compact(slices.Sorted(slices.Values(list))))
		}
	})
}
