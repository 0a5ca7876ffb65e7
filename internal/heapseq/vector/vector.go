// Package vector has the inner loops of heap games. Each is defined here in Go.
// OrShifted has a twin for AVX2, and so have Find and Mark for values of one or two bytes.
// The twins are used where the processor and the build allow.
package vector

//go:generate go -C gen run . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg vector

// RunBits is the number of bits of a Run that count.
const RunBits = 15 * 64

// A Run is a stretch of a bitmap. Its last word is scratch.
type Run = [16]uint64

// A Class is a value with the range of a list of parts that have it, which is not empty.
type Class = [3]uint32

// Value is a width in which Grundy values are kept.
type Value interface{ uint8 | uint16 | uint32 }

// OrShifted ORs stretches of a bitmap into found. For each part of each class, the
// stretch from bit start-part of row goes into found[value ^ the class's value], if there is one.
// The caller sees to it that each stretch lies within row, as long as a whole Run.
func OrShifted(found []Run, row []uint64, value, start int, classes []Class, parts []uint32) {
	if len(classes) > 0 && !orShiftedFast(found, row, value, start, classes, parts) {
		orShiftedGo(found, row, value, start, classes, parts)
	}
}

func orShiftedGo(found []Run, row []uint64, value, start int, classes []Class, parts []uint32) {
	for _, class := range classes {
		if value^int(class[0]) >= len(found) {
			continue
		}
		run := &found[value^int(class[0])]
		for _, part := range parts[class[1]:class[2]] {
			at := uint(start) - uint(part)
			words, right, left := (*Run)(row[at/64:]), at&63, ^at&63
			for i := 0; i < RunBits/64; i += 3 {
				run[i] |= words[i]>>right | words[i+1]<<1<<left
				run[i+1] |= words[i+1]>>right | words[i+2]<<1<<left
				run[i+2] |= words[i+2]>>right | words[i+3]<<1<<left
			}
		}
	}
}

// Find reports whether some front[i] XOR back[len(back)-1-i] is want. The slices are of one length.
func Find[T Value](front, back []T, want T) bool {
	if found, handled := findFast(front, back, want); handled {
		return found
	}
	return findGo(front, back, want)
}

func findGo[T Value](front, back []T, want T) bool {
	for i, v := range front {
		if v^back[len(back)-1-i] == want {
			return true
		}
	}
	return false
}

// Note sets noted[v] to 1 for each value v that Find would find.
func Note[T Value](noted []uint8, front, back []T) {
	for len(front) >= 4 && len(back) >= 4 {
		last := back[len(back)-4:]
		a, b, c, d := front[0]^last[3], front[1]^last[2], front[2]^last[1], front[3]^last[0]
		noted[a], noted[b], noted[c], noted[d] = 1, 1, 1, 1
		front, back = front[4:], back[:len(back)-4]
	}
	for i, v := range front {
		noted[v^back[len(back)-1-i]] = 1
	}
}

// A Part is a heap, as its negative size, and its value.
type Part = [2]int32

// Mark adds to a set the value of each split of total that has one of the parts. The caller
// sees to it that the parts are below total, that the values fit the set, and that
// scratch has a zero for each bit of it.
func Mark[T Value](set []uint64, scratch []uint8, values []T, total int, parts []Part) {
	if len(parts) < 2*len(set) || !markFast(set, scratch, values, total, parts) {
		markGo(set, values, total, parts)
	}
}

func markGo[T Value](set []uint64, values []T, total int, parts []Part) {
	for _, p := range parts {
		v := uint(values[total+int(p[0])]) ^ uint(p[1])
		set[v/64] |= 1 << (v % 64)
	}
}

// MarkWord is Mark for a set of one word.
func MarkWord[T Value](set uint64, values []T, total int, parts []Part) uint64 {
	for i := len(parts) - 1; i >= 0; i-- { // the first parts need the newest values
		set |= 1 << ((uint(values[total+int(parts[i][0])]) ^ uint(parts[i][1])) % 64)
	}
	return set
}

// Transpose swaps the rows and columns of a square of bits.
func Transpose(square *[64]uint64) {
	swapCorners(square, 32, 0x00000000ffffffff)
	swapCorners(square, 16, 0x0000ffff0000ffff)
	swapCorners(square, 8, 0x00ff00ff00ff00ff)
	swapCorners(square, 4, 0x0f0f0f0f0f0f0f0f)
	swapCorners(square, 2, 0x3333333333333333)
	swapCorners(square, 1, 0x5555555555555555)
}

// swapCorners swaps two opposite quarters, of the given size, in each small square.
func swapCorners(square *[64]uint64, size int, mask uint64) {
	for i := 0; i < 64; i = (i + size + 1) &^ size {
		swap := (square[i&63]>>size ^ square[(i+size)&63]) & mask
		square[i&63] ^= swap << size
		square[(i+size)&63] ^= swap
	}
}
