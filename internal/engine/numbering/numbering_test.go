package numbering

import (
	"math"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

// checkIndexer compares an indexer, one by one and in batches, with the list of its positions.
func checkIndexer[S comparable](t *testing.T, ix Indexer[S], want []S, strangers ...S) {
	t.Helper()
	j, n := new(job.Job), New(ix)
	testkit.Equal(t, "Len", n.Len, len(want))
	all, numbers := slices.Concat(want, strangers), make([]int, len(want)+len(strangers))
	testkit.Equal(t, "some have no number", n.IndexAll(j, numbers, all), len(strangers) > 0)
	var cursor Cursor[S]
	for i, s := range all {
		if i >= len(want) {
			i = None
		} else if at, ok := ix.At(i); !ok || at != s || cursor.At(n, i) != s {
			t.Fatalf("At(%d) = %v, want %v", i, at, s)
		}
		if n.Index(s) != i || numbers[0] != i {
			t.Fatalf("%v has the number %d, and %d in a batch; want %d", s, n.Index(s), numbers[0], i)
		}
		numbers = numbers[1:]
	}
	if len(want) > 2 {
		got := make([]S, 3)
		n.AtRun(j, got, []int{len(want) - 1, len(want) - 2, len(want) - 3})
		slices.Reverse(got)
		testkit.Equal(t, "a falling run", got, want[len(want)-3:])
	}
	_, below := ix.At(-1)
	_, above := ix.At(len(want))
	testkit.Equal(t, "At out of range", below || above, false)
}

func TestRange(t *testing.T) {
	checkIndexer(t, Range(3, 3), nil, 3)
	checkIndexer(t, Range(5, 3), nil, 4)
	checkIndexer(t, Range[int8](-2, 2), []int8{-2, -1, 0, 1}, -3, 2, 127, -128)
	checkIndexer(t, Range[int32](-2, 1), []int32{-2, -1, 0}, math.MinInt32)
	checkIndexer(t, Range[uint64](math.MaxUint64-2, math.MaxUint64), []uint64{math.MaxUint64 - 2, math.MaxUint64 - 1}, 0, math.MaxUint64)
	testkit.Equal(t, "the whole of int8", Range[int8](-128, 127).Len(), 255)
}

// checkArrays tries every array with entries from -1 to n against the definition of each indexer.
func checkArrays[A Ints](t *testing.T, n int) {
	var sizes, a A
	for i := range len(a) {
		sizes[i], a[i] = max(n-i%2, 0), -1
	}
	var inside, outside [3][]A
	for i := 0; i >= 0; {
		grid, multiset, combination := true, true, true
		for k := range len(a) {
			grid = grid && a[k] >= 0 && a[k] < sizes[k]
			multiset = multiset && a[k] >= 0 && a[k] < n && (k == 0 || a[k-1] <= a[k])
			combination = combination && multiset && (k == 0 || a[k-1] < a[k])
		}
		for kind, numbered := range []bool{grid, multiset, combination} {
			if numbered {
				inside[kind] = append(inside[kind], a)
			} else {
				outside[kind] = append(outside[kind], a)
			}
		}
		for i = len(a) - 1; i >= 0 && a[i] == n; i-- {
			a[i] = -1
		}
		if i >= 0 {
			a[i]++
		}
	}
	lastFirst := func(a, b A) (order int) {
		for k := len(a) - 1; k >= 0 && order == 0; k-- {
			order = a[k] - b[k]
		}
		return order
	}
	slices.SortFunc(inside[1], lastFirst)
	slices.SortFunc(inside[2], lastFirst)
	for kind, ix := range []Indexer[A]{Grid(sizes), Multisets[A](n), Combinations[A](n)} {
		checkIndexer(t, ix, inside[kind], outside[kind]...)
		if s, ok := ix.(*sorted[A]); ok {
			s.terms = nil // as for a large n
			checkIndexer(t, ix, inside[kind], outside[kind]...)
		}
	}
}

func TestArraysAgainstDefinition(t *testing.T) {
	for n := range 7 {
		checkArrays[[1]int](t, n)
		checkArrays[[2]int](t, n)
		checkArrays[[3]int](t, n)
		checkArrays[[5]int](t, n)
	}
	checkArrays[[8]int](t, 2)
}

func TestVastNumberings(t *testing.T) {
	const most = math.MaxInt
	checkIndexer(t, Grid([3]int{most, most, 0}), nil)
	for name, ix := range map[string]Indexer[[2]int]{"Grid": Grid([2]int{most, most}), "Multisets": Multisets[[2]int](most), "Combinations": Combinations[[2]int](most)} {
		_, numbered := ix.Index([2]int{most - 2, most - 1})
		testkit.Equal(t, name+" is too large", ix.Len() == most && !numbered, true)
		last, _ := ix.At(most - 1)
		back, _ := ix.Index(last)
		testkit.Equal(t, name+": its last number", back, most-1)
	}
	testkit.Equal(t, "eight pieces on 40 squares", Combinations[[8]int](40).Len(), 76_904_685)
	testkit.Equal(t, "three piles up to 1000", Multisets[[3]int](1001).Len(), 1003*1002*1001/6)
}
