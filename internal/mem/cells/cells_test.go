package cells

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

// fillBoth writes the same scores to an Array, in a random order, and to a Packed.
func fillBoth(budgets [2]*job.Budget, want []score.Score) (*Array, *Packed) {
	a, p := New(budgets[0], len(want)), new(Packed)
	const run = 100
	for _, k := range testkit.Seeded(1).Perm((len(want) + run - 1) / run) {
		scores := want[k*run : min((k+1)*run, len(want))]
		if !slices.Contains(scores, score.Unsolved) && k%3 == 0 {
			a.SetRun(budgets[0], k*run, scores)
			continue
		}
		for i, s := range scores {
			if s.Solved() && k%3 == 1 {
				a.Prepare(budgets[0], k*run+i, s)
				a.SetAll([]int{k*run + i}, s)
			} else if s.Solved() {
				a.Set(budgets[0], k*run+i, s)
			}
		}
	}
	for first := 0; first < len(want); first += PageSize {
		page := want[first:min(first+PageSize, len(want))]
		p.AddPage(budgets[1], first, len(page), func(yield func(int, score.Score) bool) {
			for at, s := range page {
				if s.Solved() && !yield(at, s) {
					return
				}
			}
		})
	}
	return a, p
}

func TestAgainstASlice(t *testing.T) {
	testkit.Long(t)
	const n = PageSize + 5000
	for _, c := range []struct{ distinct, spacing, every, bytes int }{
		{255, 1, 1, 1}, {255, 1024, 1, 1}, {256, 1, 1, 2}, {65_535, 1, 1, 2}, {65_536, 1, 1, 4}, {300, 1000, 2, 4}, {1000, 1, 50, 2},
	} {
		want := make([]score.Score, n)
		for i := 0; i < n; i += c.every {
			want[i] = score.OfRank(uint32(1 + i/c.every%c.distinct*c.spacing))
		}
		a, p := fillBoth([2]*job.Budget{}, want)
		for name, cells := range map[string]interface {
			Get(int) score.Score
			All(func(int, score.Score) bool)
		}{"Array": a, "Packed": p} {
			all := make([]score.Score, n)
			for i, s := range cells.All {
				all[i] = s
			}
			for i, s := range want {
				if cells.Get(i) != s || all[i] != s {
					t.Fatalf("%s %+v: cell %d has the rank %d, want %d", name, c, i, cells.Get(i).Rank(), s.Rank())
				}
			}
		}
		testkit.Equal(t, fmt.Sprintf("%+v: the bytes of a cell", c), a.pages[0].bytes()/PageSize, int64(c.bytes))
		if p.memory.Held() > min(a.memory.Held(), 12*int64(p.Len())) {
			t.Errorf("%+v: Packed takes %d bytes, and Array %d", c, p.memory.Held(), a.memory.Held())
		}
		testkit.Charged(t, func(j *job.Job) *Array { a, _ := fillBoth([2]*job.Budget{0: j.Budget}, want); return a })
		testkit.Charged(t, func(j *job.Job) *Packed { _, p := fillBoth([2]*job.Budget{1: j.Budget}, want); return p })
		runtime.KeepAlive(want)
	}
}
