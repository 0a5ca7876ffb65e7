package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// checkFind plants the value at every place of every length, with decoys just outside the slices.
func checkFind[T Value](t *testing.T) {
	const want = 0x51
	noted := make([]uint8, 1<<16)
	for n := range 200 {
		front, back := make([]T, n+2), make([]T, n+2)
		for i := range front {
			front[i], back[n+1-i] = T(i*257), T(i*257)^T(0x80<<(i%2*8)|i%2<<1)^want // wrong in one byte
		}
		back[0], back[n+1] = front[n+1]^want, front[0]^want
		for at := -1; at < n; at++ {
			kept := back[n-at]
			back[n-at] = front[at+1] ^ want
			if fast, twin := Find(front[1:n+1], back[1:n+1], want), findGo(front[1:n+1], back[1:n+1], want); fast != (at >= 0) || twin != fast {
				t.Fatalf("%T, length %d, planted at %d: %v, and in Go %v", front, n, at, fast, twin)
			}
			Note(noted, front[1:n+1], back[1:n+1])
			if (noted[want] == 1) != (at >= 0) {
				t.Fatalf("%T, length %d, planted at %d: Note gives %d", front, n, at, noted[want])
			}
			back[n-at], noted[want] = kept, 0
		}
	}
}

func TestFind(t *testing.T) {
	checkFind[uint8](t)
	checkFind[uint16](t)
	checkFind[uint32](t)
}

func TestOrShifted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	row := make([]uint64, 40)
	for i := range row {
		row[i] = rng.Uint64() & rng.Uint64() & rng.Uint64()
	}
	for start := 1000; start < 1130; start++ {
		parts := []uint32{0, rng.Uint32N(1000), rng.Uint32N(1000), 1000}
		classes := []Class{{0, 0, 1}, {3, 1, 3}, {0, 3, 4}, {5, 0, 4}}
		want := make([]Run, 4)
		want[2][3] = 5
		fast, twin := append([]Run(nil), want...), append([]Run(nil), want...)
		for _, class := range classes[:3] { // the last has no run
			for _, part := range parts[class[1]:class[2]] {
				for i := range RunBits {
					at := start - int(part) + i
					want[1^class[0]][i/64] |= row[at/64] >> (at % 64) & 1 << (i % 64)
				}
			}
		}
		OrShifted(fast, row, 1, start, classes, parts)
		orShiftedGo(twin, row, 1, start, classes, parts)
		for value := range want {
			type counted = [RunBits / 64]uint64
			if counted(fast[value][:]) != counted(want[value][:]) || counted(twin[value][:]) != counted(want[value][:]) {
				t.Fatalf("start %d, value %d:\nfast %x\n  Go %x\nwant %x", start, value, fast[value], twin[value], want[value])
			}
		}
	}
}

func checkMark[T Value](t *testing.T, words int) {
	rng := rand.New(rand.NewPCG(1, 1))
	values, scratch := make([]T, 300, 301), make([]uint8, 64*words)
	var parts []Part
	for i := range values {
		values[i] = T(rng.IntN(64 * words))
	}
	for range 60 {
		parts = append(parts, Part{-1 - rng.Int32N(300), rng.Int32N(int32(64 * words))})
		got, want := make([]uint64, words), make([]uint64, words)
		got[0], want[0] = 2, 2
		for _, p := range parts {
			v := int(values[300+p[0]]) ^ int(p[1])
			want[v/64] |= 1 << (v % 64)
		}
		Mark(got, scratch, values, 300, parts)
		if !slices.Equal(got, want) || slices.Max(scratch) != 0 || words == 1 && MarkWord(2, values, 300, parts) != want[0] {
			t.Fatalf("%T, %d parts: got %x, want %x", values, len(parts), got, want)
		}
	}
}

func TestMark(t *testing.T) {
	checkMark[uint8](t, 1)
	checkMark[uint8](t, 4)
	checkMark[uint16](t, 16)
	checkMark[uint32](t, 2)
}

func TestTranspose(t *testing.T) {
	for row := range 64 {
		for column := range 64 {
			var got, want [64]uint64
			got[row], want[column] = 1<<column, 1<<row
			Transpose(&got)
			if got != want {
				t.Fatalf("the bit at %d, %d goes astray", row, column)
			}
		}
	}
}
