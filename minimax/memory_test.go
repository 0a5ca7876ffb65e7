package minimax_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/minimax"
)

// checkHeap fills an engine, and weighs it now and then as it searches, at the end, and after Reset.
func checkHeap[S comparable](t *testing.T, write func(uint64) S, read func(S) uint64, nodes int64) {
	const limit = 600_000
	var before, peak, calls int64
	g := cgt.NormalPlay(func(dst []S, s S) []S {
		if calls++; calls%(nodes/20) == 0 {
			peak = max(peak, testkit.LiveHeap()-before)
		}
		return append(dst, write(3*read(s)+1), write(3*read(s)+2), write(3*read(s)+3))
	})
	e := minimax.New(g, &minimax.Options[S]{MaxMemory: limit, Evaluate: func(s S) int { return noise(int(read(s))) }})
	before = testkit.LiveHeap()
	must(e.Think(ctx, write(0), minimax.Limit{Nodes: nodes}))
	kept := testkit.LiveHeap() - before
	e.Reset()
	left := testkit.LiveHeap() - before
	runtime.KeepAlive(e)
	if peak > limit*105/100 || kept > limit || kept < limit*4/10 || left > limit/20 {
		t.Errorf("%T: %d bytes at the peak, %d kept and %d after Reset, with a limit of %d", write(0), peak, kept, left, limit)
	}
}

func TestMemoryAgainstTheHeap(t *testing.T) {
	testkit.Long(t)
	type text struct {
		n       uint64
		padding string
	}
	checkHeap(t, func(n uint64) uint64 { return n }, func(n uint64) uint64 { return n }, 600_000)
	checkHeap(t, func(n uint64) [9]uint64 { return [9]uint64{n} }, func(s [9]uint64) uint64 { return s[0] }, 200_000)
	checkHeap(t, func(n uint64) text { return text{n, strings.Repeat("x", 10+int(n%7)*min(int(n%(1<<20)>>10), 300))} }, func(s text) uint64 { return s.n }, 40_000)
	checkHeap(t, func(n uint64) any { return [4]uint64{n} }, func(s any) uint64 { return s.([4]uint64)[0] }, 60_000)
}

func TestASmallQuestionIsCheap(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(minimax.New(countdown, nil).Solve(ctx, 10))
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; bytes > leastMemory {
		t.Errorf("%d bytes were allocated", bytes)
	}
}

func TestTooLittleMemory(t *testing.T) {
	testkit.Equal(t, "with no limit", must(minimax.New(countdown, &options{MaxMemory: -1}).Solve(ctx, 5000)).Plies, 5000)
	for _, bytes := range []int64{leastMemory - 1, 1} {
		e := minimax.New(countdown, &options{MaxMemory: bytes})
		testkit.WantError(t, testkit.ErrOf(e.Solve(ctx, 1)), cgt.ErrLimit)
		testkit.WantError(t, testkit.ErrOf(e.Outcome(ctx, 1)), cgt.ErrLimit)
		testkit.WantError(t, testkit.ErrOf(e.Think(ctx, 1, minimax.Limit{Depth: 1})), cgt.ErrLimit)
	}
}

func TestALongLine(t *testing.T) {
	plies := testkit.Size(1_000_000, 20_000)
	got := must(minimax.New(countdown, &options{Workers: 2}).Solve(ctx, plies))
	if got.Outcome != cgt.Loss || got.Plies != plies || len(got.Line) != plies {
		t.Errorf("a %v in %d plies, with a line of %d", got.Outcome, got.Plies, len(got.Line))
	}
	testkit.Equal(t, "past the depths of estimates", must(minimax.New(countdown, nil).Think(ctx, 9001, minimax.Limit{})).Plies, 9001)
	if got := must(minimax.New(countdown, nil).Think(ctx, 9001, minimax.Limit{Depth: 9000})); got.Exact {
		t.Errorf("a win past the limit of depth: %v", got.Plies)
	}
}

func TestALineTakesTheTablesMemoryAndNoMore(t *testing.T) {
	const limit = 1 << 20
	g := cgt.NormalPlay(func(dst []uint64, n uint64) []uint64 {
		if n == 0 || n > 1e9 {
			return append(dst, 3*n+2e9, 3*n+2e9+1, 3*n+2e9+2) // a tree, to fill the table
		}
		return append(dst, n-1)[:min(n-1, 1)]
	})
	e := minimax.New(g, &minimax.Options[uint64]{MaxMemory: limit, Workers: 2})
	must(e.Think(ctx, 0, minimax.Limit{Nodes: 400_000}))
	testkit.Equal(t, "a line that fits on its own", must(e.Solve(ctx, 6001)).Plies, 6000)
	testkit.WantError(t, testkit.ErrOf(e.Outcome(ctx, 100_000)), cgt.ErrLimit)
	testkit.Equal(t, "a question after the error", must(e.Outcome(ctx, 6)), cgt.Win)

	endless := minimax.New(cgt.NormalPlay(func(dst []string, s string) []string { return append(dst, s+"x") }), &minimax.Options[string]{MaxMemory: limit})
	testkit.WantError(t, testkit.ErrOf(endless.Solve(ctx, "")), cgt.ErrLimit)
	testkit.WantError(t, testkit.ErrOf(endless.Think(ctx, "", minimax.Limit{})), cgt.ErrLimit)
	testkit.Equal(t, "an endless game with time to spare", must(endless.Think(ctx, "", minimax.Limit{Time: time.Hour})).Line[0], "x")
}

func TestLargeScoresAreRememberedToo(t *testing.T) {
	nodes := func(scale int32) int64 {
		// A position is two counters, as text, so that only the shared table can hold it.
		g := scoredFunc[string](func(dst []minimax.Move[string], s string) []minimax.Move[string] {
			for i := range 2 {
				if to := []byte(s); to[i] > 0 {
					to[i]--
					dst = append(dst, minimax.Move[string]{To: string(to), Gain: scale * int32(1+noise(int(to[0])*64+int(s[1]))&7)})
				}
			}
			return dst
		})
		return must(minimax.NewScored(g, nil).Solve(ctx, "\x10\x10")).Nodes
	}
	if small, large := nodes(1), nodes(100_000); large > 3*small {
		t.Errorf("%d nodes with small scores, and %d with large ones", small, large)
	}
}
