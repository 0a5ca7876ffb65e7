package explore_test

import (
	"fmt"
	"sort"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func ways[S comparable]() map[string]func(*cgt.Solver[S], S) error {
	return map[string]func(*cgt.Solver[S], S) error{
		"Solve":   func(v *cgt.Solver[S], s S) error { return testkit.ErrOf(v.Solve(ctx, s)) },
		"Outcome": func(v *cgt.Solver[S], s S) error { return testkit.ErrOf(v.Outcome(ctx, s)) },
		"Grundy":  func(v *cgt.Solver[S], s S) error { return testkit.ErrOf(v.Grundy(ctx, s)) },
	}
}

// checkLimit runs calls that can only end at their limit, and samples the live heap as they go.
func checkLimit[S comparable](t *testing.T, name string, start S, next func(dst []S, s S) []S, sampleEvery int) {
	const limit = 16 << 20
	calls := ways[S]()
	calls["parts"] = calls["Grundy"]
	for way, call := range calls {
		t.Run(name+"/"+way, func(t *testing.T) {
			opts := &cgt.Options[S]{MaxMemory: limit}
			if way == "parts" {
				opts.AppendParts = func(dst []S, s S) []S { return append(dst, s) }
			}
			expanded, peak, before := 0, int64(0), testkit.LiveHeap()
			v := cgt.NewSolver(cgt.NormalPlay(func(dst []S, s S) []S {
				expanded++
				if expanded%sampleEvery == 0 {
					peak = max(peak, testkit.LiveHeap()-before)
				}
				return next(dst, s)
			}), opts)
			testkit.WantError(t, call(v, start), cgt.ErrLimit, "MaxMemory", "horizon")
			if peak < limit/2 || peak > limit+limit/32 {
				t.Errorf("the live heap peaked at %d bytes, with a limit of %d", peak, limit)
			}
			if left := testkit.LiveHeap() - before; left > 64<<10 || v.Len() > 0 {
				t.Errorf("nothing was proved, but %d positions and %d bytes are left", v.Len(), left)
			}
		})
	}
}

func TestMaxMemoryIsTrue(t *testing.T) {
	testkit.Long(t)
	checkLimit(t, "chain", 0, func(dst []int, n int) []int { return append(dst, n+1) }, 15_000)
	checkLimit(t, "tree", uint64(1), func(dst []uint64, n uint64) []uint64 {
		return append(dst, n*6364136223846793005+1, n*2862933555777941757+3)
	}, 10_000)
	checkLimit(t, "many moves", 0, func(dst []int, n int) []int {
		for k := range 40 {
			dst = append(dst, n+1+k)
		}
		return dst
	}, 15_000)
	checkLimit(t, "large", [200]int32{}, func(dst [][200]int32, b [200]int32) [][200]int32 {
		b[0]++
		return append(dst, b)
	}, 500)
	checkLimit(t, "strings", "", func(dst []string, s string) []string { return append(dst, s+"a") }, 200)
	checkLimit(t, "boxed strings", any(""), func(dst []any, s any) []any { return append(dst, fmt.Sprint(s, "a")) }, 200)
}

func TestMemoryFollowsPositions(t *testing.T) {
	testkit.Long(t)
	const n = 20_000 // with 1.9 million moves
	opts := &cgt.Options[int]{MaxMemory: 150 * n}
	values := testkit.Must(cgt.NewSolver(testgames.SubtractSquare, nil).GrundyValues(ctx, cgt.Range(0, n+1)))
	testkit.Equal(t, "Grundy", testkit.Must(cgt.NewSolver(testgames.SubtractSquare, opts).Grundy(ctx, n)), int(values[n]))

	// With the move up from 1 the game is one cycle, which gives a loser no way out.
	cyclic := cgt.NormalPlay(func(dst []int, p int) []int {
		if p == 1 {
			dst = append(dst, n)
		}
		return testgames.SubtractSquare.AppendMoves(dst, p)
	})
	for name, g := range map[string]cgt.Game[int]{"acyclic": testgames.SubtractSquare, "cyclic": cyclic} {
		want, v := testgames.Results(testkit.Must(cgt.Tabulate(ctx, g, cgt.Range(0, n+1)))), cgt.NewSolver(g, opts)
		testgames.SameResults(t, name, testkit.Must(v.Solve(ctx, n)), want)
		for p := n; p >= 0; p-- {
			if got := testkit.Must(v.Outcome(ctx, p)); got != want[p].Outcome {
				t.Fatalf("%s: Outcome(%d) = %v, want %v", name, p, got, want[p].Outcome)
			}
		}
	}
}

// endlessBelowZero is a countdown from 0 up, and a scattered game with no end below that.
func endlessBelowZero(refuseAfter *int) cgt.Game[int64] {
	return cgt.NormalPlay(func(dst []int64, n int64) []int64 {
		if n >= 0 {
			return append(dst, n-1)[:min(n, 1)]
		}
		*refuseAfter--
		if *refuseAfter == 0 {
			panic(cgt.ErrInvalidGame)
		}
		for k := range uint64(20) {
			dst = append(dst, -1-int64((uint64(n)*20-k)*0x9e3779b97f4a7c15>>2))
		}
		return dst
	})
}

func TestAFailedCallLeavesAllTheRoom(t *testing.T) {
	testkit.Long(t)
	fuse := -1
	g, opts := endlessBelowZero(&fuse), &cgt.Options[int64]{MaxMemory: 1 << 20}
	for way, call := range ways[int64]() {
		most := int64(sort.Search(1<<16, func(n int) bool { return call(cgt.NewSolver(g, opts), int64(n)) != nil }))
		for failure, fail := range map[string]func(*cgt.Solver[int64]) error{
			"the limit":      func(v *cgt.Solver[int64]) error { return testkit.ErrOf(v.Outcome(ctx, -1)) },
			"Grundy's limit": func(v *cgt.Solver[int64]) error { return testkit.ErrOf(v.Grundy(ctx, -1)) },
			"a cancellation": func(v *cgt.Solver[int64]) error { return testkit.ErrOf(v.Outcome(testkit.StopAtPoll(30_000), -1)) },
			"a late refusal": func(v *cgt.Solver[int64]) error { fuse = 1200; return testkit.ErrOf(v.Grundy(ctx, -1)) },
		} {
			v := cgt.NewSolver(g, opts)
			if fail(v) == nil {
				t.Fatalf("%s did not end the call", failure)
			}
			fuse = -1
			if err := call(v, most*19/20); err != nil {
				t.Errorf("%s of %d fits a new Solver, but after %s: %v", way, most-1, failure, err)
			}
		}
	}
}

func TestARefusalCostsWhatItsCallDid(t *testing.T) {
	fuse := -1
	v := cgt.NewSolver(endlessBelowZero(&fuse), nil)
	const n = 50_000
	testkit.Must(v.Outcome(ctx, n))
	for try := range 5 {
		polls := 0
		watched := job.Watch(ctx, func() { polls++ })
		fuse = 3
		testkit.WantError(t, testkit.ErrOf(v.Outcome(watched, -1)), cgt.ErrInvalidGame)
		testkit.Equal(t, "a known position", testkit.Must(v.Outcome(watched, n)), cgt.Loss)
		// The first stranger makes the store leave its direct index, once.
		if try > 0 && polls > 300 || v.Len() != n+1 {
			t.Fatalf("refusal %d took %d polls, and left %d positions", try, polls, v.Len())
		}
	}
}

func TestResetMakesRoom(t *testing.T) {
	chains := cgt.NormalPlay(func(dst []int, n int) []int { return append(dst, n-1)[:min(n%1000, 1)] })
	v := cgt.NewSolver(chains, &cgt.Options[int]{MaxMemory: 256 << 10})
	player, n := v.Player(nil), 999
	for ; testkit.ErrOf(v.Outcome(ctx, n)) == nil; n += 1000 {
		testkit.Equal(t, "Len", v.Len(), n+1)
	}
	testkit.WantError(t, testkit.ErrOf(v.Outcome(ctx, n)), cgt.ErrLimit, "Reset", "minimax")
	testkit.Equal(t, "a known position, when full", testkit.Must(v.Outcome(ctx, 999)), cgt.Win)
	v.Reset()
	testkit.Equal(t, "Len after Reset", v.Len(), 0)
	testkit.Equal(t, "an old player's move", testkit.Must(player(ctx, n)), n-1)
}
