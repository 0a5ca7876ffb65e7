package tablebase_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/tablebase"
)

func errorOf[T any](_ T, err error) error { return err }

// questions returns the error of each question about a position.
func questions[S comparable](db *tablebase.DB[S], s S) []error {
	return []error{
		errorOf(db.Result(s)), errorOf(db.WinningMoves(s)), errorOf(db.BestMove(s)),
		errorOf(db.Player(nil)(ctx, s)), errorOf(db.Len()), db.Verify(ctx),
	}
}

func mustAllBe(t *testing.T, errs []error, want error) {
	t.Helper()
	for i, err := range errs {
		if !errors.Is(err, want) {
			t.Errorf("call %d gave %v, want %v", i, err, want)
		}
	}
}

func TestQuestionsWaitForAnyoneToSolve(t *testing.T) {
	dir := t.TempDir()
	asker, solver := open(t, dir, tiny()), open(t, dir, tiny())
	for len(doSteps(solver, 1)) > 0 {
		mustAllBe(t, questions(asker, 0), cgt.ErrNotSolved)
	}
	mustAllBe(t, questions(asker, 0), nil)
	must(0, asker.Close())
	mustAllBe(t, append(questions(asker, 0), asker.Solve(ctx), errorOf(asker.Next(ctx)), asker.Do(ctx, "find-0-0")), fs.ErrClosed)
}

func TestCancelledContext(t *testing.T) {
	db := solve(t, t.TempDir(), tiny())
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	mustAllBe(t, []error{
		db.Solve(cancelled), errorOf(db.Next(cancelled)), db.Do(cancelled, "find-0-0"),
		db.Verify(cancelled), errorOf(db.Player(nil)(cancelled, 0)),
	}, context.Canceled)
}

func TestTasks(t *testing.T) {
	dir := t.TempDir()
	db := open(t, dir, tiny())
	doSteps(db, 1)
	must(db.Next(ctx))
	before := read(dir)
	for _, task := range []tablebase.Task{"", "find", "find-1", "find-01-0", "find-1--1", "find 1 0", "seek-1-0", "../find-1-0", "find-1-2", "find-2-0", "close-1-0", "score-1-0"} {
		if err := db.Do(ctx, task); err == nil || !strings.Contains(err.Error(), "not a task") {
			t.Errorf("Do(%q) = %v, want a refusal", task, err)
		}
	}
	before.mustBe(t, dir)
	tasks := doSteps(db, math.MaxInt)
	for _, task := range tasks {
		if !regexp.MustCompile(`^[a-z][-a-z0-9]*$`).MatchString(string(task)) {
			t.Errorf("%q is not safe in a shell", task)
		}
	}
	if all := fmt.Sprint(tasks); !strings.Contains(all, "ask-") || !strings.Contains(all, "answer-") || !strings.Contains(all, "close-") {
		t.Errorf("the tests of faults need every kind of task, and have %s", all)
	}
}

// A list read from a file may have been saved with other line ends.
func TestTaskWithSpaceAroundIt(t *testing.T) {
	db := open(t, t.TempDir(), tiny())
	first := must(db.Next(ctx))[0]
	must(0, db.Do(ctx, "\ufeff "+first+"\r\n"))
	if next := must(db.Next(ctx)); next[0] == first {
		t.Errorf("%s is still to do", first)
	}
}

func TestShardsAreOfOneSize(t *testing.T) {
	const shards = 6
	sizes := map[string]int{}
	for name, text := range solved(t, scatter{layers: 3, width: 20_000, moves: 2}.config(shards)) {
		if strings.HasPrefix(name, "1-") {
			sizes[name] = len(text)
		}
	}
	for _, size := range sizes {
		if first := sizes["1-0.scores"]; len(sizes) != shards || size > first*3/2 || size < first*2/3 {
			t.Fatalf("the shards have the sizes %v", sizes)
		}
	}
}

func TestShardsAreFixedWithTheFolder(t *testing.T) {
	c, dir := tiny(), t.TempDir()
	open(t, dir, c)
	c.Shards = 7
	solve(t, dir, c)
	solved(t, tiny()).mustBe(t, dir)
}

// broken is counting up to 3, with one answer of Over replaced.
type broken struct{ over func() (cgt.Outcome, bool) }

func (g broken) Over(n int) (cgt.Outcome, bool) {
	if n == 2 && g.over != nil {
		return g.over()
	}
	return cgt.Loss, n == 3
}

func (broken) AppendMoves(dst []int, n int) []int { return append(dst, n+1) }

func TestBrokenLaws(t *testing.T) {
	type config = tablebase.Config[int]
	itself := func(n int) int { return n }
	for name, test := range map[string]struct {
		config
		position any
		want     error
	}{
		"lower after a move that stays": {config{Game: broken{}, Layer: func(n int) int { return 1 - n/3 }}, 3, cgt.ErrInvalidGame},
		"lower, with keys": {config{
			Game: broken{}, Layer: func(n int) int { return n % 3 },
			Key: func(n int) uint64 { return uint64(n + 7) }, Position: func(key uint64) int { return int(key) - 7 },
		}, 3, cgt.ErrInvalidGame},
		"lower layer":    {config{Game: broken{}, Layer: func(n int) int { return n % 3 }}, 3, cgt.ErrInvalidGame},
		"negative layer": {config{Game: broken{}, Layer: func(n int) int { return n - 1 }}, 0, cgt.ErrInvalidGame},
		"shared key": {config{
			Game: broken{}, Layer: itself,
			Key: func(n int) uint64 { return uint64(n % 2) }, Position: func(key uint64) int { return int(key) },
		}, 2, cgt.ErrInvalidGame},
		"no outcome": {config{Game: broken{func() (cgt.Outcome, bool) { return 9, true }}, Layer: itself}, 2, cgt.ErrInvalidGame},
		"refusal":    {config{Game: broken{func() (cgt.Outcome, bool) { panic(cgt.ErrLimit) }}, Layer: itself}, nil, cgt.ErrLimit},
		"shards":     {config{Game: broken{}, Layer: itself, Shards: 1<<16 + 1}, nil, cgt.ErrLimit},
		"name":       {config{Game: broken{}, Layer: itself, Name: strings.Repeat("x", 1<<16)}, nil, cgt.ErrLimit},
	} {
		test.Starts = []int{0}
		db, err := tablebase.Open(t.TempDir(), test.config)
		if err == nil {
			err = db.Solve(ctx)
		}
		var position any
		if at, ok := errors.AsType[*cgt.PositionError](err); ok {
			position = at.Position
		}
		if !errors.Is(err, test.want) || position != test.position {
			t.Errorf("%s: got %v, want %v at %v", name, err, test.want, test.position)
		}
	}
}

func TestUnreachedPositionWithTheKeyOfAnother(t *testing.T) {
	db := solve(t, t.TempDir(), tablebase.Config[int]{
		Game: broken{}, Starts: []int{0}, Layer: func(n int) int { return n % 4 },
		Key: func(n int) uint64 { return uint64(n % 4) }, Position: func(key uint64) int { return int(key) },
	})
	mustAllBe(t, questions(db, 5)[:4], cgt.ErrNotSolved)
}

func TestMistakesInConfig(t *testing.T) {
	g, layer := cgt.NormalPlay(func(dst []string, _ string) []string { return dst }), func(string) int { return 0 }
	key, position := func(string) uint64 { return 0 }, func(uint64) string { return "" }
	for i, c := range []tablebase.Config[string]{
		{Layer: layer, Key: key, Position: position},
		{Game: g, Key: key, Position: position},
		{Game: g, Layer: layer},
		{Game: g, Layer: layer, Key: key},
		{Game: g, Layer: layer, Key: key, Position: position, Shards: -1},
	} {
		dir := t.TempDir()
		if got := fmt.Sprint(testkit.PanicOf(func() { must(tablebase.Open(dir, c)) })); !strings.HasPrefix(got, "cgt: tablebase.Config") {
			t.Errorf("config %d: the panic was %s", i, got)
		}
		files{}.mustBe(t, dir)
	}
}

func TestPanicReachesTheCallerAndLosesNothing(t *testing.T) {
	c, dir := tiny(), t.TempDir()
	var calls atomic.Int32
	layer := c.Layer
	c.Workers, c.Layer = 2, func(n int64) int {
		if calls.Add(1) == int32(len(c.Starts))+9 { // Open asks about each start
			panic("mine")
		}
		return layer(n)
	}
	db := open(t, dir, c)
	if got := testkit.PanicOf(func() { must(0, db.Solve(ctx)) }); got != "mine" {
		t.Fatalf("the panic was %v", got)
	}
	must(0, db.Solve(ctx))
	solved(t, tiny()).mustBe(t, dir)
}

func TestDoWaitsForAWorker(t *testing.T) {
	db := open(t, t.TempDir(), tiny())
	doSteps(db, 1)
	tasks := must(db.Next(ctx))
	var once sync.Once
	must(0, db.Do(job.Watch(ctx, func() {
		once.Do(func() {
			waiting := &cancelledWhenWaiting{ctx, 0}
			if err := db.Do(waiting, tasks[1]); !errors.Is(err, context.Canceled) {
				t.Errorf("a second task gave %v while the only worker was busy", err)
			}
		})
	}), tasks[0]))
	if left := must(db.Next(ctx)); len(left) != 1 || left[0] != tasks[1] {
		t.Errorf("%v are left, want %v", left, tasks[1])
	}
}

// cancelledWhenWaiting passes the check at the start of a call, and ends any wait after it.
type cancelledWhenWaiting struct {
	context.Context
	checks int32
}

func (c *cancelledWhenWaiting) Done() <-chan struct{} {
	done := make(chan struct{})
	close(done)
	return done
}

func (c *cancelledWhenWaiting) Err() error {
	if atomic.AddInt32(&c.checks, 1) == 1 {
		return nil
	}
	return context.Canceled
}

func TestProgressRisesToLen(t *testing.T) {
	c, dir := scatter{layers: 5, width: 20_000, moves: 3, cyclic: 0b100}.config(4), t.TempDir()
	doSteps(open(t, dir, c), 2)
	var reports []cgt.Progress
	c.Workers, c.Progress = 2, func(p cgt.Progress) { reports = append(reports, p) }
	positions := must(solve(t, dir, c).Len())
	for i, p := range reports {
		if p.Total != 0 && p.Total != positions || p.Done > positions || i > 0 && p.Done < reports[i-1].Done {
			t.Fatalf("the reports were %v, of %d positions", reports, positions)
		}
	}
	if last := reports[len(reports)-1]; last != (cgt.Progress{Done: positions, Total: positions}) {
		t.Errorf("the last report was %v, of %d positions", last, positions)
	}
}

func TestOpenCopiesTheStartsOnce(t *testing.T) {
	c := scatter{layers: 3, width: 1 << 18}.config(0)
	for n := range int64(1 << 17) {
		c.Starts = append(c.Starts, mix(n)%(3<<18))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	open(t, t.TempDir(), c)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 16*uint64(len(c.Starts)) {
		t.Errorf("Open allocated %d bytes for %d starts", allocated, len(c.Starts))
	}
}

// A shard's moves take 5 and then 10 MB to hold, and twice that to sort.
func TestMemoryStaysWithinTheLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a large game")
	}
	for _, limit := range []int64{4 << 20, 12 << 20} {
		c := scatter{layers: 3, width: 10_000, moves: 128, skips: true}.config(1)
		c.MaxMemory = limit
		db, before := open(t, t.TempDir(), c), testkit.LiveHeap()
		var polls, peak int64
		must(0, db.Solve(job.Watch(ctx, func() {
			if polls++; polls%20_000 == 0 {
				peak = max(peak, testkit.LiveHeap()-before)
			}
		})))
		if after := testkit.LiveHeap() - before; peak > limit || peak < limit/4 || after > 1<<20 {
			t.Errorf("the heap grew by %d bytes, and %d stayed; the limit was %d", peak, after, limit)
		}
	}
}
