package heapgame_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/heapgame"
	"github.com/cgt/cgt/internal/testkit"
)

var ctx = context.Background()

func must[T any](v T, err error) T { return testkit.Must(v, err) }

func compute(text string, maxHeap int) *heapgame.Sequence {
	return must(heapgame.Compute(ctx, must(heapgame.Parse(text)), maxHeap, nil))
}

// valuesTo returns the values up to a heap, with -1 for any that is not known.
func valuesTo(q *heapgame.Sequence, maxHeap int) []int {
	values := make([]int, maxHeap+1)
	for n := range values {
		var ok bool
		if values[n], ok = q.At(n); !ok {
			values[n] = -1
		}
	}
	return values
}

var anyCode = rapid.OneOf(rapid.StringMatching(`[04]\.[0-7]{0,4}`), rapid.StringMatching(`0\.[0-3]{1,12}`), rapid.StringMatching(`0\.[0-7]{1,3}`),
	rapid.StringMatching(`0\.[0-7]0{20,70}[0-7]`))

func firstDifference(got, want []int) string {
	for n := range want {
		if got[n] != want[n] {
			return fmt.Sprintf("heap %d has %d, want %d", n, got[n], want[n])
		}
	}
	return ""
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}

func TestAgainstGeneralSolver(t *testing.T) {
	repeats := heapgame.Func(func(dst []heapgame.Move, heap int) []heapgame.Move {
		return append(dst, heapgame.Move{heap / 2, heap / 3}, heapgame.Move{heap - 1}, heapgame.Move{heap / 3, heap / 2}, heapgame.Move{0, heap - 1})
	})
	rapid.Check(t, func(t *rapid.T) {
		for _, rules := range []heapgame.Rules{must(heapgame.Parse(anyCode.Draw(t, "code"))), must(heapgame.Parse("grundy")), repeats, {}} {
			q := must(heapgame.Compute(ctx, rules, 150, nil))
			whole, byParts := cgt.NewSolver(rules, nil), cgt.NewSolver(rules, &cgt.Options[cgt.Heaps]{AppendParts: cgt.SplitHeaps})
			for i, solver := range []*cgt.Solver[cgt.Heaps]{whole, byParts} {
				h := cgt.NewHeaps(rapid.SliceOfN(rapid.IntRange(0, 4+146*i), 0, 4).Draw(t, "heaps")...)
				if value, ok := q.Grundy(h); !ok || value != must(solver.Grundy(ctx, h)) {
					t.Fatalf("%v: %v has the value %d, want %d", rules, h, value, must(solver.Grundy(ctx, h)))
				}
				if d := cmp.Diff(fmt.Sprint(must(solver.WinningMoves(ctx, h))), fmt.Sprint(slices.Collect(q.WinningMoves(h)))); d != "" {
					t.Fatalf("%v: winning moves from %v (-want +got):\n%s", rules, h, d)
				}
			}
		}
	})
}
