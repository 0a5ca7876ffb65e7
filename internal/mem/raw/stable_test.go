package raw

import (
	"strings"
	"testing"
)

// checkSpread checks that distinct values get distinct hashes, whose low and high bits both vary.
func checkSpread[T comparable](t *testing.T, value func(n int) T) {
	const count = 200
	h := NewStableHasher[T]()
	whole, low, high := map[uint64]bool{}, map[uint64]bool{}, map[uint64]bool{}
	for n := range count {
		hash := h.Hash(new(value(n)))
		if hash != h.Hash(new(value(n))) {
			t.Fatalf("%v has two hashes", value(n))
		}
		whole[hash], low[hash%1024], high[hash>>54] = true, true, true
	}
	if len(whole) != count || len(low) < count*8/10 || len(high) < count*8/10 {
		t.Errorf("%T: %d hashes, with %d low parts and %d high ones", value(0), len(whole), len(low), len(high))
	}
}

func TestStableHashSeesEveryPart(t *testing.T) {
	type mixed struct {
		a, b string
		x    float32
	}
	checkSpread(t, func(n int) uint8 { return uint8(n) })
	checkSpread(t, func(n int) uint64 { return uint64(n) << 56 })
	checkSpread(t, func(n int) float64 { return float64(n) })
	checkSpread(t, func(n int) any { return n })
	checkSpread(t, func(n int) (a [3]byte) { a[n%3] = byte(n + 1); return a })
	checkSpread(t, func(n int) (a [7]byte) { a[n%7] = byte(n + 1); return a })
	checkSpread(t, func(n int) (a [13]byte) { a[n%13] = byte(n + 1); return a })
	checkSpread(t, func(n int) (a [200]bool) { a[n] = true; return a })
	checkSpread(t, func(n int) string { return strings.Repeat("\x00", n) })
	checkSpread(t, func(n int) string { return strings.Repeat(".", n) + "x" + strings.Repeat(".", 200-n) })
	checkSpread(t, func(n int) mixed { return mixed{strings.Repeat("a", n%5), strings.Repeat("a", n/5%5), float32(n / 25)} })
}

func TestStableHashIgnoresPaddingAndTheHasher(t *testing.T) {
	type padded struct {
		flag bool
		n    int32
		text string
	}
	clean, dirty := padded{true, 5, "abc"}, padded{true, 5, strings.Clone("abc")}
	Bytes(&dirty)[1] = 0xff
	one, another := NewStableHasher[padded](), NewStableHasher[padded]()
	if one.Hash(&clean) != another.Hash(&dirty) {
		t.Error("equal values have different hashes")
	}
}
