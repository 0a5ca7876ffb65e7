package keysort

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	_ "github.com/cgt/cgt/internal/testkit" // seeds rapid
)

// randomPairs returns keys that vary in the bits of a mask, each with its index.
func randomPairs(n int, mask, rest uint64) []Pair {
	rng, pairs := rand.New(rand.NewPCG(mask, rest)), make([]Pair, n)
	for i := range pairs {
		pairs[i] = Pair{rng.Uint64()&mask | rest&^mask, uint64(i)}
	}
	return pairs
}

// byKeyThenIndex is the order that a stable sort gives to random pairs.
func byKeyThenIndex(a, b Pair) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }

func TestSortAgainstTheLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{0, 1, insertionLimit, insertionLimit + 1, 300, 1000, 3000, 5000, cacheWords/2 + 1}).Draw(t, "n")
		mask := (uint64(1)<<rapid.IntRange(0, 64).Draw(t, "bits") - 1) << rapid.IntRange(0, 63).Draw(t, "shift")
		mask |= rapid.SampledFrom([]uint64{0, 1, 1 << 63, 0xf0f0f0f0f0f0f0f0}).Draw(t, "more")
		pairs := randomPairs(n, mask, rapid.Uint64().Draw(t, "rest"))
		want := slices.SortedFunc(slices.Values(pairs), byKeyThenIndex)
		Sort(new(job.Job), pairs, make([]Pair, n))
		if !slices.Equal(pairs, want) {
			t.Fatal("the pairs are not in their stable order")
		}
	})
}

// scratches makes files, and counts those that are open.
type scratches struct {
	dir        string
	made, open int
}

type countedFile struct {
	*os.File
	open *int
}

func (f countedFile) Close() error {
	*f.open--
	return f.File.Close()
}

func (s *scratches) new() Scratch {
	f, err := os.CreateTemp(s.dir, "")
	job.Check(err)
	s.made++
	s.open++
	return countedFile{f, &s.open}
}

func sortAll[R Record](j *job.Job, space *Space, files *scratches, pairs []Pair) (sorted []R) {
	s := New[R](j, space, files.new)
	defer s.Close()
	for _, p := range pairs {
		s.Add(p[:1], uint32(p[1]))
	}
	s.Drain(func(records []R) { sorted = append(sorted, records...) })
	return sorted
}

func TestSorterAgainstTheLibrary(t *testing.T) {
	for _, test := range []struct {
		reason string
		bytes  int64
		n      int
		mask   uint64
		files  int // for keys and pairs together
	}{
		{"nothing", 0, 0, 0, 0},
		{"growth", 1 << 30, 40_000, 1<<64 - 1, 0},
		{"one merge, of keys and of pairs", 5 << 20, 270_000, 1<<19 - 1, 2},
		{"a pass for keys and two for pairs", 0, 50_000, 1<<64 - 1, 5},
		{"one key that fills many blocks, but as a key needs no file", 0, 20_000, 0, 2},
	} {
		if testing.Short() && test.n > 100_000 {
			continue
		}
		j, space, files := new(job.Job), NewSpace(test.bytes), &scratches{dir: t.TempDir()}
		pairs := randomPairs(test.n, test.mask, 1<<64-1)
		want := slices.SortedFunc(slices.Values(pairs), byKeyThenIndex)
		if got := sortAll[Key](j, space, files, pairs); !slices.Equal(AppendKeys(nil, got), slices.Compact(AppendKeys(nil, want))) {
			t.Errorf("%s: the keys are wrong", test.reason)
		}
		got := sortAll[Pair](j, space, files, pairs)
		inOrder := slices.IsSorted(AppendKeys(nil, got))
		if slices.SortFunc(got, byKeyThenIndex); !inOrder || !slices.Equal(got, want) {
			t.Errorf("%s: the pairs are wrong", test.reason)
		}
		if files.made != test.files || files.open != 0 {
			t.Errorf("%s: %d files were made and %d are open, want %d and 0", test.reason, files.made, files.open, test.files)
		}
	}
}

func TestStoppedSorterClosesItsFilesAndLeavesItsSpaceSound(t *testing.T) {
	space, files, pairs := NewSpace(0), &scratches{dir: t.TempDir()}, randomPairs(20_000, 1<<10-1, 0)
	for k := 1; ; k += 2 {
		ctx, cancel := context.WithCancel(t.Context())
		polls := 0
		var got []Pair
		err := job.Run(job.Watch(ctx, func() {
			if polls++; polls == k {
				cancel()
			}
		}), job.Config{}, func(j *job.Job) { got = sortAll[Pair](j, space, files, pairs) })
		cancel()
		if files.open != 0 {
			t.Fatalf("%d files are open after a stop at poll %d", files.open, k)
		}
		if err == nil {
			if k < 10 || len(got) != len(pairs) || !slices.IsSorted(AppendKeys(nil, got)) {
				t.Errorf("after %d polls, %d pairs came back", k, len(got))
			}
			return
		}
	}
}

func TestLend(t *testing.T) {
	keys, values := NewSpace(1 << 30).Lend(100_001)
	if len(keys)+len(values) > 0 || cap(keys) < 100_001 || cap(values) < cap(keys) {
		t.Fatalf("there is room for %d keys and %d values", cap(keys), cap(values))
	}
	keys = append(keys, slices.Repeat([]uint64{1<<64 - 1}, cap(keys))...)
	if slices.Max(values[:cap(values)]) != 0 {
		t.Errorf("%d keys overlap the values", len(keys))
	}
}

func BenchmarkSort(b *testing.B) {
	for name, mask := range map[string]uint64{"bits=24": 1<<24 - 1, "bits=64": 1<<64 - 1} {
		b.Run(name, func(b *testing.B) {
			const n = 1 << 21
			pairs, work, spare := randomPairs(n, mask, 0), make([]Pair, n), make([]Pair, n)
			for b.Loop() {
				copy(work, pairs)
				Sort(new(job.Job), work, spare)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/n, "ns/pair")
		})
	}
}
