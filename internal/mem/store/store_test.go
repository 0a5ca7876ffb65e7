package store

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func mustHold[K comparable](t testkit.Reporter, s *Store[K], want []K, strangers []K) {
	t.Helper()
	testkit.Equal(t, "Len", s.Len(), len(want))
	for number, key := range want {
		if s.Find(key) != uint32(number) || s.Keys(uint32(number))[0] != key {
			t.Fatalf("%v has the number %d, want %d", key, s.Find(key), number)
		}
	}
	for _, key := range strangers {
		if s.Find(key) != None && !slices.Contains(want, key) {
			t.Fatalf("%v is found, though it was dropped", key)
		}
	}
}

// checkKeys adds and drops keys, stopping a drop at any poll, and compares the store with a list.
func checkKeys[K comparable](t *testing.T, key func(int) K) {
	rapid.Check(t, func(t *rapid.T) {
		j, s := new(job.Job), New[K]()
		var want []K
		for range 4 {
			var keys []K
			for _, i := range rapid.SliceOfN(rapid.IntRange(0, 250), rapid.IntRange(0, 100).Draw(t, "count"), 100).Draw(t, "keys") {
				if keys = append(keys, key(i)); !slices.Contains(want, key(i)) {
					want = append(want, key(i))
				}
			}
			s.AddAll(j, make([]uint32, len(keys)), keys)
			mustHold(t, s, want, nil)

			before, first := slices.Clone(want), len(want)-rapid.IntRange(0, len(want)).Draw(t, "tail")
			keep := func(number int) bool { return slices.Index(before, want[number])%3 == 0 }
			err := job.Run(testkit.StopAtPoll(rapid.IntRange(0, 40).Draw(t, "stop")), job.Config{}, func(j *job.Job) {
				s.Keep(j, first, keep, func(to, from int) { want[to], want[from] = want[from], want[to] })
				s.Refresh(j)
			})
			for number := range want {
				if kept := number < s.End(); number >= first && (keep(number) && !kept || err == nil && keep(number) != kept) {
					t.Fatalf("key %d of %d: kept is %v", number, len(want), kept)
				}
			}
			want = want[:s.End()]
			s.Refresh(j)
			mustHold(t, s, want, before)
		}
		switch rapid.IntRange(0, 2).Draw(t, "compaction") {
		case 1:
			s.Compact(j)
			mustHold(t, s, want, nil)
		case 2:
			s.CompactTo(j, func(number int) bool { return number%2 == 0 })
			for number, key := range want {
				testkit.Equal(t, "found in part of the index", s.Find(key) == uint32(number), number%2 == 0)
			}
		}
		frozen := s.Freeze(j)
		for i := range 260 {
			testkit.Equal(t, "the number when frozen", frozen.Find(key(i)), uint32(slices.Index(want, key(i))))
		}
	})
}

func TestAgainstAList(t *testing.T) {
	type padded struct {
		small uint8
		large int64
	}
	type boxed struct {
		None, some any
		_          int
	}
	checkKeys(t, func(i int) int16 { return int16(100 - i) })
	checkKeys(t, func(i int) uint64 { return uint64(i) << 50 })
	checkKeys(t, func(i int) [3]uint8 { return [3]uint8{2: uint8(i)} })
	checkKeys(t, func(i int) padded { return padded{uint8(i % 7), int64(i / 7)} })
	checkKeys(t, strconv.Itoa)
	checkKeys(t, func(i int) boxed {
		return boxed{some: []any{nil, i, strconv.Itoa(i), [2]any{float64(i)}, i > 9, uint8(i), complex(0, float64(i)), t}[i%8]}
	})
}

// The index is too large for the cache, so the keys go through the pipeline.
func TestBatchesInALargeIndex(t *testing.T) {
	const n = 100_000
	j, s, keys, numbers := new(job.Job), New[uint64](), make([]uint64, 2*n), make([]uint32, 2*n)
	for i := range keys {
		keys[i] = uint64(i) << 30
	}
	s.AddAll(j, numbers, keys[:n])
	for range 2 {
		s.FindAll(numbers, keys)
		for i, number := range numbers {
			if i < n && number != uint32(i) || i >= n && number != None {
				t.Fatalf("key %d has the number %d", i, number)
			}
		}
		s.Compact(j)
	}
}

func TestWritersAgreeOnNumbers(t *testing.T) {
	const n, workers = 30_000, 3
	s, keys := New[[2]int](), make([][2]int, n)
	for i := range keys {
		keys[i][1] = i
	}
	var numbers [workers][n]uint32
	var done [workers]int
	testkit.Must(0, job.Run(t.Context(), job.Config{Workers: workers}, func(j *job.Job) {
		for slices.Min(done[:]) < n {
			s.Grow(j, keys)
			s.Concurrently(j, workers, func(i int, w *Writer[[2]int]) { done[i] += w.Add(j, numbers[i][done[i]:], keys[done[i]:]) })
		}
	}))
	testkit.Equal(t, "Len", s.Len(), n)
	for i, key := range keys {
		if number := s.Find(key); number != numbers[0][i] || number != numbers[workers-1][i] {
			t.Fatalf("%v has the numbers %d, %d and %d", key, number, numbers[0][i], numbers[workers-1][i])
		}
	}
}

func TestAreCharged(t *testing.T) {
	for _, keepEvery := range []int{1, 5} {
		testkit.Charged(t, func(j *job.Job) *Store[string] {
			s := New[string]()
			for i := range 50_000 {
				s.AddAll(j, make([]uint32, 1), []string{fmt.Sprintf("%060d", i)})
			}
			s.Keep(j, 0, func(number int) bool { return number%keepEvery == 0 }, func(int, int) {})
			return s
		})
	}
	testkit.Charged(t, func(j *job.Job) *BloomFilter {
		s := new(BloomFilter)
		for hash := range uint32(50_000) {
			s.Add(j.Budget, 2*hash)
			if !s.MayHave(2*hash) || s.MayHave(2*hash+1) {
				t.Fatalf("the filter is wrong about %d", hash)
			}
		}
		return s
	})
}
