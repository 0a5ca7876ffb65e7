package movelist

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func TestListsAndTheirReverse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const n = 3 * BlockSize
		want := rapid.MapOf(rapid.IntRange(0, n-1), rapid.SliceOf(rapid.Uint32Range(0, n-1))).Draw(t, "lists")
		j, parents := new(job.Job), make([][]int, n)
		var lists Lists
		lists.Reserve(n)
		for _, from := range slices.Sorted(maps.Keys(want)) {
			lists.Set(j, from, want[from])
			for _, to := range want[from] {
				parents[to] = append(parents[to], from)
			}
		}
		var reversed Reversed
		reversed.Build(j, n, lists.All)
		for node := range n {
			moves, _ := lists.Moves(node)
			got, _ := reversed.Parents(nil, []int{node})
			if slices.Sort(got); !slices.Equal(moves, want[node]) || !slices.Equal(got, parents[node]) {
				t.Fatalf("%d moves to %v and from %v; want %v and %v", node, moves, got, want[node], parents[node])
			}
		}
	})
}

func TestAreCharged(t *testing.T) {
	const n = 50_000
	testkit.Charged(t, func(j *job.Job) *struct {
		Lists
		Reversed
	} {
		both := new(struct {
			Lists
			Reversed
		})
		both.Reserve(n)
		for i := range uint32(n) {
			both.Set(j, int(i), []uint32{i / 2, i / 3, i / 4})
		}
		both.Build(j, n, both.All)
		return both
	})
}
