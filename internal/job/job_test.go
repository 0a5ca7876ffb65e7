package job_test

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func TestAccounts(t *testing.T) {
	b := job.NewBudget(100, "take less")
	var a, other job.Account
	step := func(what string, do func(), wantHeld, wantFree int64, fits bool) {
		t.Helper()
		err := job.Catch(do)
		if !fits {
			testkit.WantError(t, err, job.ErrLimit, "100 bytes", "take less")
		}
		testkit.Equal(t, what, fmt.Sprint(a.Held(), b.Free(), err == nil, b.RanOut()), fmt.Sprint(wantHeld, wantFree, fits, !fits))
	}
	step("two owners take", func() { a.Take(b, 60); other.Take(b, 10) }, 60, 30, true)
	step("too much is not taken", func() { a.Take(b, 31) }, 60, 30, false)
	step("a smaller size gives back", func() { a.Resize(b, 20) }, 20, 70, true)
	step("too much is still owed", func() { a.Owe(b, 80) }, 100, -10, false)
	step("closing leaves the other's", func() { a.Close(b) }, 0, 90, true)
	testkit.Equal(t, "the limits", []int64{job.NewBudget(0, "").Limit(), job.NewBudget(-1, "").Limit()}, []int64{job.DefaultMemory(), math.MaxInt64})
}

func TestEachCoversEveryNumberOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		counts := make([]int, rapid.IntRange(0, 500).Draw(t, "n"))
		step, workers := rapid.IntRange(1, 50).Draw(t, "step"), rapid.IntRange(-1, 4).Draw(t, "workers")
		testkit.Must(0, job.Run(t.Context(), job.Config{Workers: workers}, func(j *job.Job) {
			j.Each(len(counts), step, func(_, lo, hi int) {
				for i := lo; i < hi; i++ {
					counts[i]++
				}
			})
		}))
		testkit.Equal(t, "the counts", counts, slices.Repeat([]int{1}, len(counts)))
	})
}

func pollForEver(j *job.Job) {
	for {
		j.Poll()
	}
}

func TestOneWorkersFailureEndsTheOthers(t *testing.T) {
	for failing := range 3 {
		testkit.WantError(t, job.Run(t.Context(), job.Config{Workers: 3}, func(j *job.Job) {
			j.Parallel(3, func(worker int) {
				if worker == failing {
					job.Fail(io.ErrClosedPipe)
				}
				pollForEver(j)
			})
		}), io.ErrClosedPipe)
	}
}

// Under WebAssembly these end only if polls yield to the timers.
func TestTimersFireInABusyJob(t *testing.T) {
	brief, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	testkit.WantError(t, job.Run(brief, job.Config{}, pollForEver), context.DeadlineExceeded)

	report := func(done, total int64) { job.Fail(fmt.Errorf("%w at %d of %d", io.EOF, done, total)) }
	testkit.WantError(t, job.Run(t.Context(), job.Config{Progress: report}, func(j *job.Job) {
		j.SetTotal(9)
		j.AddDone(5)
		j.RaiseDone(3)
		pollForEver(j)
	}), io.EOF, "5 of 9")
}
