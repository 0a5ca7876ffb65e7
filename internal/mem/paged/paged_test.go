package paged

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

// checkStack compares a stack with a slice, across the ends of pages.
func checkStack[T comparable](t *testing.T, element func(int) T) {
	page := 1 << pageBits[T]()
	rapid.Check(t, func(t *rapid.T) {
		j := &job.Job{Config: job.Config{Budget: job.NewBudget(1<<30, "")}}
		var s Stack[T]
		var want []T
		for step, n := range rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 40), rapid.IntRange(page-2, page+2)), 0, 4).Draw(t, "counts") {
			for i := range n {
				want = append(want, element(step+i))
			}
			s.PushAll(j, want[len(want)-n:])
			switch kept := len(want) * 2 / 3; rapid.IntRange(0, 2).Draw(t, "then") {
			case 1:
				s.KeepTop(kept)
				want = want[len(want)-kept:]
			case 2:
				s.Shrink(j.Budget, kept)
				s.Height, want = kept, want[:kept]
			}
		}
		for i, v := range want {
			if *s.At(i) != v || s.From(i)[0] != v {
				t.Fatalf("element %d is %v, want %v", i, *s.At(i), v)
			}
		}
		testkit.Equal(t, "the charge", j.Budget.Limit()-j.Budget.Free(), bytes[T](s.Len()))
		s.Release(j.Budget)
		testkit.Equal(t, "the room after Release", j.Budget.Free(), j.Budget.Limit())
	})
}

func TestAgainstSlices(t *testing.T) {
	checkStack(t, func(i int) [40]byte { return [40]byte{byte(i), byte(i >> 8)} })
	if !testing.Short() {
		checkStack(t, func(i int) int32 { return int32(i) })
	}
}

func TestAreCharged(t *testing.T) {
	testkit.Charged(t, func(j *job.Job) *Array[[700]byte] {
		a := new(Array[[700]byte])
		for n := range 10_000 {
			a.Reserve(j, n)
		}
		a.Shrink(j.Budget, 5000)
		return a
	})
	testkit.Charged(t, func(j *job.Job) *Array[int64] {
		a := new(Array[int64])
		testkit.Must(0, job.Run(t.Context(), job.Config{Budget: j.Budget, Workers: 2}, func(j *job.Job) { a.Grow(j, 5*PageSize) }))
		return a
	})
	testkit.Charged(t, func(j *job.Job) *Buffer[int64] {
		b := new(Buffer[int64])
		b.Sized(j.Budget, 50_000)[7] = 1
		testkit.Equal(t, "an element after growth", b.Sized(j.Budget, 100_000)[7], 1)
		return b
	})
}

func TestGrowthNeedsRoomForTheCopy(t *testing.T) {
	var a Array[byte]
	err := job.Run(t.Context(), job.Config{Budget: job.NewBudget(1000, "")}, func(j *job.Job) {
		a.Grow(j, 600)
		a.Grow(j, 601)
	})
	testkit.WantError(t, err, job.ErrLimit)
	testkit.Equal(t, "the length", a.Len(), 600)
}
