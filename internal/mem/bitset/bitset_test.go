package bitset

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAgainstBools(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 300).Draw(t, "n")
		set, want := New(n), make([]bool, n+1)
		for k, i := range rapid.SliceOf(rapid.IntRange(0, n-1)).Draw(t, "members") {
			[]func(int){set.Add, set.AddShared}[k%2](i)
			want[i] = true
		}
		hi := rapid.IntRange(0, n).Draw(t, "hi")
		want[hi] = true
		for i := range hi {
			if next := i + slices.Index(want[i:], true); set.Has(i) != want[i] || set.Next(i, hi) != next {
				t.Fatalf("Has(%d) = %v and Next = %d, want %v and %d", i, set.Has(i), set.Next(i, hi), want[i], next)
			}
		}
	})
}
