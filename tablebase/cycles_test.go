package tablebase_test

import (
	"errors"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/tablebase"
)

// promisedBytes is the memory in which a layer with cycles must be solved.
func promisedBytes(positions int64) int64 { return 16*positions + 6<<20 }

// inLayers cuts a graph into layers of a width, the last nodes first, and drops the moves to lesser layers.
func inLayers(g testgames.Graph, width int) tablebase.Config[int] {
	layer := func(n int) int { return (len(g.Moves) - 1 - n) / width }
	for from, moves := range g.Moves {
		g.Moves[from] = slices.DeleteFunc(moves, func(to int) bool { return layer(to) < layer(from) })
	}
	return tablebase.Config[int]{Game: g, Layer: layer}
}

func TestRandomCyclesAgainstTheSlowSolver(t *testing.T) {
	skipInWasm(t)
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, testkit.Size(600, 60)).Draw(t, "nodes")
		g := testgames.RandomGraph(rapid.Uint64().Draw(t, "seed"), n, rapid.IntRange(1, 5).Draw(t, "degree"), 3, 1+n/rapid.IntRange(1, 20).Draw(t, "reach"))
		c := inLayers(g, 1+n/rapid.IntRange(1, 4).Draw(t, "layers"))
		c.Starts = append(rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 5).Draw(t, "starts"), n-1)
		c.Shards, c.Workers = rapid.IntRange(0, 3).Draw(t, "shards"), rapid.IntRange(1, 20).Draw(t, "workers")
		c.MaxMemory = rapid.SampledFrom([]int64{1, 8 << 20, 64 << 20, 0, -1}).Draw(t, "memory")
		db := solve(t, must(os.MkdirTemp(root, "")), c)
		want := testgames.SlowReach(g, testgames.SlowSolve(g), c.Starts)
		testkit.Equal(t, "Len", must(db.Len()), int64(len(want)))
		for s, result := range want {
			if got := must(db.Result(s)); got != result {
				t.Fatalf("Result(%d) = %v, want %v", s, got, result)
			}
		}
	})
}

// The memory falls by steps until the solve fails, which must be below the promise, and goes on with the bytes that it names.
func TestCyclesInAnyMemory(t *testing.T) {
	skipInWasm(t)
	testkit.Long(t)
	const width = 250_000
	c := scatter{layers: 3, width: width, moves: 1, cyclic: 0b11}.config(0)
	c.Starts, c.Workers, c.MaxMemory = []int64{0, 1, 2}, 3, -1
	roomy := t.TempDir()
	mustAgree(t, solve(t, roomy, c), c, 2000)
	for _, c.MaxMemory = range []int64{promisedBytes(width), 8 << 20, 1} {
		dir := t.TempDir()
		err := open(t, dir, c).Solve(ctx)
		if (err == nil) != (c.MaxMemory == promisedBytes(width)) && c.MaxMemory != 8<<20 {
			t.Fatalf("in %d bytes, got %v", c.MaxMemory, err)
		}
		for raised := c; err != nil; err = open(t, dir, raised).Solve(ctx) {
			named := regexp.MustCompile(`layer [01] needs (\d+) bytes.*Config.MaxMemory`).FindStringSubmatch(err.Error())
			if !errors.Is(err, cgt.ErrLimit) || named == nil || raised.MaxMemory >= promisedBytes(width) {
				t.Fatalf("in %d bytes, got %v", raised.MaxMemory, err)
			}
			raised.MaxMemory = must(strconv.ParseInt(named[1], 10, 64))
		}
		read(roomy).mustBe(t, dir)
	}
}

func TestCyclesStayWithinTheLimit(t *testing.T) {
	skipInWasm(t)
	testkit.Long(t)
	c := scatter{layers: 2, width: 750_000, moves: 1, cyclic: 0b1}.config(0)
	c.Starts, c.MaxMemory = []int64{0}, promisedBytes(600_000) // the start reaches four in five
	db, before := open(t, t.TempDir(), c), testkit.LiveHeap()
	var polls, peak int64
	must(0, db.Solve(job.Watch(ctx, func() {
		if polls++; polls%100_000 == 0 {
			peak = max(peak, testkit.LiveHeap()-before)
		}
	})))
	if after := testkit.LiveHeap() - before; peak > c.MaxMemory || peak < c.MaxMemory/2 || after > 1<<20 {
		t.Errorf("the heap grew by %d bytes, and %d stayed; the limit was %d", peak, after, c.MaxMemory)
	}
}

// A small layer has its exits all over two large ones, which fit in memory beside it or do not.
func TestExitsToLayersOfAnySize(t *testing.T) {
	skipInWasm(t)
	const small = 10_000
	large := testkit.Size(150_000, 10_000)
	c := tablebase.Config[int]{
		Workers: 2, Starts: []int{0},
		Layer: func(n int) int { return min(n/small, 1) * (1 + n%2 + 2*(n/(small+large))) },
		Game: cgt.NormalPlay(func(dst []int, n int) []int {
			if n < small {
				dst = append(dst, (n+1)%small, n*n%small)
				for i := range n % 3 * 40 {
					dst = append(dst, small+int(mix(int64(n*i))%int64(large)))
				}
			} else if n < small+large && n%200 != 0 {
				dst = append(dst, small+large)
			}
			return dst
		}),
	}
	for n := range large {
		c.Starts = append(c.Starts, small+n)
	}
	dir := t.TempDir()
	mustAgree(t, solve(t, dir, c), c, math.MaxInt)
	for _, c.MaxMemory = range []int64{1, 7 << 20, 20 << 20} {
		solved(t, c).mustBe(t, dir)
	}
}

// Each layer is a line, with a move back from each position that only the winner would have, and would not want.
func TestLongPlayAcrossLayersWithCycles(t *testing.T) {
	skipInWasm(t)
	width := testkit.Size(300_000, 20_000)
	end := 3 * width
	c := tablebase.Config[int]{
		Starts: []int{0}, MaxMemory: promisedBytes(int64(width)),
		Layer: func(n int) int { return n / width },
		Game: cgt.NormalPlay(func(dst []int, n int) []int {
			if n%2 == 1 {
				dst = append(dst, n-1)
			}
			if n < end {
				dst = append(dst, n+1)
			}
			return dst
		}),
	}
	db := solve(t, t.TempDir(), c)
	for n := 0; n < end; n += 997 {
		want := cgt.Result{Outcome: []cgt.Outcome{cgt.Loss, cgt.Win}[n%2], Plies: end - n}
		testkit.Equal(t, "the result", must(db.Result(n)), want)
	}
}

func TestLayersThatCannotReachEachOtherGoTogether(t *testing.T) {
	for _, loops := range []bool{false, true} {
		db := open(t, t.TempDir(), forked(loops))
		var tasks []tablebase.Task
		for !slices.Contains(tasks, "score-3-0") {
			tasks = doSteps(db, 1)
		}
		testkit.Equal(t, "the tasks", tasks, []tablebase.Task{"score-1-0", "score-2-0", "score-3-0"})
	}
}

// Layers 0 and 1 both gather from layer 3, which has cycles, while layer 2 reads it in place.
func TestLayersThatGatherTogether(t *testing.T) {
	const width = 1000
	c := tablebase.Config[int]{
		Starts: []int{0, 1, width, width + 1, 2 * width}, Shards: 2,
		Layer: func(n int) int { return n / width },
		Game: cgt.NormalPlay(func(dst []int, n int) []int {
			if n < 4*width-1 {
				dst = append(dst, max(n+1, 3*width+n%7))
			}
			return dst
		}),
	}
	db := open(t, t.TempDir(), c)
	tasks := doSteps(db, math.MaxInt)
	testkit.Equal(t, "the last tasks", tasks[len(tasks)-7:], []tablebase.Task{
		"answer-0-0", "answer-1-0", "score-0-0", "score-0-1", "score-1-0", "score-1-1", "score-2-0",
	})
	mustAgree(t, db, c, math.MaxInt)
}
