package heapcode_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/heapcode"
	"github.com/cgt/cgt/internal/job"
	_ "github.com/cgt/cgt/internal/testkit" // seeds rapid
)

// The twin of a code is a slice. Equal lists must have equal codes, however they were made.
func TestAgainstSlices(t *testing.T) {
	sizes := rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 3), rapid.IntRange(254, 257), rapid.IntRange(65534, 65537), rapid.IntMin(0)), 0, 5)
	rapid.Check(t, func(t *rapid.T) {
		list, parts := sizes.Draw(t, "heaps"), sizes.Draw(t, "parts")
		code := heapcode.Encode(list)
		if got := heapcode.Append(nil, code); heapcode.Len(code) != len(list) || !slices.Equal(got, list) {
			t.Fatalf("%q is read as %v", code, got)
		}
		for i, size := range list {
			if heapcode.At(code, i) != size || heapcode.Single(size) != heapcode.Encode([]int{size}) {
				t.Fatalf("heap %d is misread or misspelt", i)
			}
			for n := range len(parts) + 1 {
				if got, want := heapcode.Replace(code, i, parts[:n]...), heapcode.Encode(slices.Concat(list[:i], parts[:n], list[i+1:])); got != want {
					t.Fatalf("replacing heap %d by %v gives %q, want %q", i, parts[:n], got, want)
				}
			}
		}
	})
}

func TestCheckMoves(t *testing.T) {
	for _, c := range []struct {
		moves, heaps, largest int
		fits                  bool
	}{
		{heapcode.MaxMoves, 1, math.MaxInt, true},
		{heapcode.MaxMoves + 1, 1, 1, false},
		{1 << 20, 239, 255, true}, // 256 bytes each, with a string's header and the width
		{1 << 20, 240, 255, false},
		{1 << 20, 120, 256, false},
		{math.MaxInt, math.MaxInt, math.MaxInt, false},
	} {
		if err := heapcode.CheckMoves(c.moves, c.heaps, c.largest); errors.Is(err, job.ErrLimit) == c.fits {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
