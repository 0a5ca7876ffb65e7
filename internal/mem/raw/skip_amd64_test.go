//go:build !purego

package raw

import (
	"testing"

	"github.com/cgt/cgt/internal/testkit"
)

func TestSkipMismatchesAgainstALoop(t *testing.T) {
	rng, slots := testkit.Seeded(1), make([]uint32, 1<<16)
	for i := range slots {
		slots[i] = rng.Uint32() * uint32(min(rng.IntN(20), 1))
	}
	for range 2000 {
		shift, starts := uint8(24+rng.IntN(8)), make([]uint32, rng.IntN(5))
		var hashes, want []uint32
		var addresses []uintptr
		for i := range starts {
			at, hash := rng.IntN(len(slots)-16), rng.Uint32()
			starts[i], hashes, addresses = uint32(at), append(hashes, hash), append(addresses, Address(&slots[at]))
			for slots[at] != 0 && slots[at]>>shift<<shift != hash<<shift {
				at++
				if Address(&slots[at])%64 == 0 {
					break
				}
			}
			want = append(want, uint32(at))
		}
		SkipMismatches(starts, hashes, addresses, shift)
		testkit.Equal(t, "the starts", append([]uint32(nil), starts...), want)
	}
}
