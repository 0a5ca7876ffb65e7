package job

import (
	"errors"
	"math"
	"sync/atomic"
	"testing"
	"time"
)

func TestWorkersShareExactlyTheStepsOfALimit(t *testing.T) {
	for steps, want := range map[int64]int64{math.MinInt64: 0, -1: 0, 1: 1, 257: 257, 10_000: 10_000} {
		var taken atomic.Int64
		err := Run(t.Context(), Config{Workers: 3, Limit: NewLimit(0, steps)}, func(j *Job) {
			j.Parallel(3, func(int) {
				var m Meter
				for n := m.Grant(j); n > 0; n = m.Grant(j) {
					taken.Add(n)
				}
			})
		})
		if err != nil || taken.Load() != want {
			t.Errorf("a limit of %d gave %d steps and %v, want %d", steps, taken.Load(), err, want)
		}
	}
}

func TestPollSeesADeadline(t *testing.T) {
	err := Run(t.Context(), Config{Limit: NewLimit(time.Millisecond, 0)}, func(j *Job) {
		for {
			j.Poll()
		}
	})
	if !errors.Is(err, ErrLimitReached) {
		t.Errorf("got %v", err)
	}
}
