package keyindex

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func TestFindAllAgainstBinarySearch(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		asked := rapid.SliceOf(rapid.Uint64()).Draw(t, "keys")
		for _, first := range asked[:min(len(asked), 4)] {
			for i := range uint64(rapid.IntRange(0, 100).Draw(t, "cluster")) {
				asked = append(asked, first+3*i)
			}
		}
		keys := slices.Compact(slices.Sorted(slices.Values(asked)))
		for _, key := range keys {
			asked = append(asked, key+1, key-1, key^1<<63)
		}
		places := make([]uint32, len(asked)+1)
		asked = append(asked, 0)
		New(new(job.Job), keys, rapid.Int64Range(0, 4000).Draw(t, "bytes")).FindAll(places, asked)
		for i, key := range asked {
			want := uint32(None)
			if at, found := slices.BinarySearch(keys, key); found {
				want = uint32(at)
			}
			if places[i] != want {
				t.Fatalf("%d is at %d, want %d", key, places[i], want)
			}
		}
	})
}

func TestLeastIndexTakesAByteAKey(t *testing.T) {
	keys := make([]uint64, 10_000)
	for i := range keys {
		keys[i] = uint64(i * i)
	}
	if bytes := 4 * len(New(new(job.Job), keys, 0).slots); bytes > len(keys)+4 {
		t.Errorf("%d keys took %d bytes", len(keys), bytes)
	}
}

func TestGallopAgainstBinarySearch(t *testing.T) {
	keys := make([]uint64, 100)
	for i := range keys {
		keys[i] = uint64(2*i + 1)
	}
	for key := range uint64(203) {
		want, _ := slices.BinarySearch(keys, key)
		for at := range want + 1 {
			if got := Gallop(keys, at, key); got != want {
				t.Fatalf("from %d, %d is at %d, want %d", at, key, got, want)
			}
		}
	}
}
