package mex

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func TestAgainstDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Set{stamps: make([]uint32, 50), list: math.MaxUint32 - 2} // its count is about to wrap
		for _, values := range rapid.SliceOf(rapid.SliceOf(rapid.Int32Range(-1, 8))).Draw(t, "lists") {
			want := 0
			for slices.Contains(values, int32(want)) {
				want++
			}
			s.Start(nil, len(values))
			for i := range values {
				if s.AddAt(values, []int{i, len(values)}) == 0 {
					s.Add(int(values[i]))
				}
			}
			testkit.Equal(t, "the least", s.Least(), want)
		}
	})
}

func TestIsCharged(t *testing.T) {
	testkit.Charged(t, func(j *job.Job) *Set {
		s := new(Set)
		s.Start(j.Budget, 100_000)
		return s
	})
}
