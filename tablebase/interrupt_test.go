package tablebase_test

// However a solve is stopped, repeated or overtaken, the folder must end with the same bytes.

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/tablebase"
)

// listing returns the names in a folder.
func listing(dir string) string {
	folder := os.DirFS(dir)
	return fmt.Sprint(must(fs.Glob(folder, "*")), must(fs.Glob(folder, "log/*")), must(fs.Glob(folder, "work/*")))
}

// onChange returns a context that calls f at each poll where the names in a folder have changed.
// A job polls between a write and its rename, and before each removal.
func onChange(dir string, f func()) context.Context {
	var last string
	return job.Watch(ctx, func() {
		if now := listing(dir); now != last {
			last = now
			f()
		}
	})
}

// every returns how many faults to pass over for each that is tried.
func every() int {
	if testing.Short() {
		return 11
	}
	return 1
}

func skipInWasm(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("there are no processes, and each call on a file takes milliseconds")
	}
}

// A copy of the folder is what a kill at that instant would leave.
func TestKillAtEveryChange(t *testing.T) {
	skipInWasm(t)
	dir := t.TempDir()
	var remains []files
	must(0, open(t, dir, tiny()).Solve(onChange(dir, func() { remains = append(remains, read(dir)) })))
	want, temporary := read(dir), 0
	for i := 0; i < len(remains); i += every() {
		resumed := remains[i].write(t)
		temporary += strings.Count(listing(resumed), ".tmp")
		solve(t, resumed, tiny())
		want.mustBe(t, resumed)
	}
	if temporary == 0 {
		t.Error("no kill came between a write and its rename")
	}
}

func TestKillInOpen(t *testing.T) {
	dir := files{"header.0123456789abcdef.tmp": "cgt table"}.write(t)
	solve(t, dir, tiny())
	solved(t, tiny()).mustBe(t, dir)
}

// Each call gets one poll further than the last, unless that one finished a task.
func TestCancelAtEveryPoll(t *testing.T) {
	skipInWasm(t)
	dir := t.TempDir()
	db := open(t, dir, tiny())
	untilDone := func(call func(context.Context) error) {
		for k := 1; ; k += every() {
			polls := 0
			stopping, cancel := context.WithCancel(ctx)
			err := call(job.Watch(stopping, func() {
				if polls++; polls == k {
					cancel()
				}
			}))
			cancel()
			if err == nil {
				return
			}
			if names := listing(dir); !errors.Is(err, context.Canceled) || strings.Contains(names, ".tmp") {
				t.Fatalf("at poll %d the call gave %v, and left %s", k, err, names)
			}
		}
	}
	for tasks := []tablebase.Task{""}; len(tasks) > 0; {
		untilDone(func(ctx context.Context) (err error) {
			tasks, err = db.Next(ctx)
			return err
		})
		for _, task := range tasks {
			untilDone(func(ctx context.Context) error { return db.Do(ctx, task) })
		}
	}
	untilDone(db.Verify)
	solved(t, tiny()).mustBe(t, dir)
}

// One process stalls, another goes on by a little or to the end, and the first then wakes.
func TestOvertakenAtEveryChange(t *testing.T) {
	skipInWasm(t)
	want := solved(t, tiny())
	for at, reached := 1, true; reached; at += every() {
		dir, changes := t.TempDir(), 0
		steps := [...]int{1, 2, math.MaxInt}[at%3]
		slow, quick := open(t, dir, tiny()), open(t, dir, tiny())
		err := slow.Solve(onChange(dir, func() {
			if changes++; changes == at {
				doSteps(quick, steps)
			}
		}))
		if err != nil {
			t.Fatalf("overtaken by %d steps at change %d: %v", steps, at, err)
		}
		want.mustBe(t, dir)
		reached = changes >= at
	}
}

// Each task begins, and goes on only when the game is solved and its inputs are gone.
func TestTasksThatFinishLate(t *testing.T) {
	skipInWasm(t)
	want := solved(t, tiny())
	for steps := 0; ; steps++ {
		dir := t.TempDir()
		late, other := open(t, dir, tiny()), open(t, dir, tiny())
		earlier := doSteps(late, steps)
		tasks := must(late.Next(ctx))
		if len(tasks) == 0 {
			return
		}
		overtaken := false
		must(0, late.Do(job.Watch(ctx, func() {
			if !overtaken {
				overtaken = true
				must(0, other.Solve(ctx))
			}
		}), tasks[0]))
		want.mustBe(t, dir)
		for _, task := range append(earlier, tasks...) {
			must(0, late.Do(ctx, task))
		}
		want.mustBe(t, dir)
	}
}

func TestFilesGoWhenTheyAreNoLongerNeeded(t *testing.T) {
	dir := t.TempDir()
	db := open(t, dir, scatter{layers: 6, width: 40, moves: 2}.config(1))
	doSteps(db, 1)
	litter := dir + "/work/1.0123456789abcdef.tmp"
	must(0, os.WriteFile(litter, nil, 0o666))
	for _, test := range []struct {
		steps      int
		work, keys string
	}{
		{2, "[work/2-0.moves]", "[log/0-0.keys log/1-0.keys log/2-0.keys]"},
		{7, "[]", "[log/0-0.keys log/1-0.keys]"},
	} {
		doSteps(db, test.steps)
		must(db.Next(ctx))
		work, keys := must(fs.Glob(os.DirFS(dir), "work/*")), must(fs.Glob(os.DirFS(dir), "log/*.keys"))
		if fmt.Sprint(work) != test.work || fmt.Sprint(keys) != test.keys {
			t.Errorf("the folder has %v and %v, want %s and %s", work, keys, test.work, test.keys)
		}
	}
}

// childVariable makes the test program solve into the folder that it names.
const childVariable = "TABLEBASE_TEST_FOLDER"

func childConfig() tablebase.Config[int64] {
	return scatter{layers: 5, width: 6000, moves: 2, skips: true, cyclic: 0b100}.config(10)
}

// child prints a line now and then, and "solved" at the end.
func child() {
	c := childConfig()
	c.Workers = 2
	db := must(tablebase.Open(os.Getenv(childVariable), c))
	if len(os.Args) > 1 {
		fillDisk(db)
	}
	must(0, db.Solve(everyPolls(2000, func() { fmt.Println() })))
	fmt.Println("solved")
}

func everyPolls(n int64, f func()) context.Context {
	var polls atomic.Int64
	return job.Watch(ctx, func() {
		if polls.Add(1)%n == 0 {
			f()
		}
	})
}

// runChild runs a process until it has printed so many lines, and kills it. It reports whether that had finished.
func runChild(t *testing.T, dir string, lines int, args ...string) (finished bool) {
	cmd := exec.Command(must(os.Executable()), args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), childVariable+"="+dir), os.Stderr
	out := bufio.NewScanner(must(cmd.StdoutPipe()))
	must(0, cmd.Start())
	for ; lines > 0 && !finished; lines-- {
		if !out.Scan() {
			t.Error("the process ended before it had solved the game")
			finished = true
		}
		finished = finished || out.Text() == "solved"
	}
	_ = cmd.Process.Kill() // it may have ended
	_ = cmd.Wait()
	return finished
}

func TestTwoProcessesThatAreKilled(t *testing.T) {
	skipInWasm(t)
	dir := t.TempDir()
	var kills atomic.Int32
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			for lines := 1; !runChild(t, dir, lines); lines++ {
				kills.Add(1)
			}
		})
	}
	both.Wait()
	if kills.Load() < 4 {
		t.Errorf("there were only %d kills", kills.Load())
	}
	solved(t, childConfig()).mustBe(t, dir)
}
