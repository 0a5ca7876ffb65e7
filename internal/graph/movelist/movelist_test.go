package movelist

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func TestABlockKeepsItsListsUpToTheFirstThatIsMissing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const n = 3 * BlockSize
		want := rapid.SliceOfN(rapid.SliceOfN(rapid.Uint32Range(0, n-1), 0, 3), n, n).Draw(t, "lists")
		missing := rapid.IntRange(0, n-1).Draw(t, "missing")
		var lists Lists
		lists.Reserve(n)
		for from, moves := range want {
			if from != missing {
				lists.Append(new(job.Job), from, moves, []int{len(moves)})
			}
		}
		for node := range n {
			kept := node < missing || node/BlockSize > missing/BlockSize
			if moves, ok := lists.Moves(node); ok != kept || ok && !slices.Equal(moves, want[node]) {
				t.Fatalf("%d moves to %v (kept: %v); want %v (%v)", node, moves, ok, want[node], kept)
			}
		}
	})
}

func TestAreCharged(t *testing.T) {
	const n = 50_000
	testkit.Charged(t, func(j *job.Job) *Lists {
		lists := new(Lists)
		lists.Reserve(n)
		for i := range uint32(n) {
			lists.Append(j, int(i), []uint32{i / 2, i / 3, i / 4}, []int{3})
		}
		for block := range n / BlockSize / 2 {
			lists.Take(j.Budget, block)
		}
		return lists
	})
}
