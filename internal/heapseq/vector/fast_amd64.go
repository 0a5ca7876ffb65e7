//go:build !purego

package vector

import "golang.org/x/sys/cpu"

// findStep is how many bytes of each slice the find kernels take at a time.
const findStep = 64

var useAVX2 = cpu.X86.HasAVX2

// Accelerated reports whether the vector kernels are in use.
func Accelerated() bool { return useAVX2 }

func orShiftedFast(found []Run, row []uint64, value, start int, classes []Class, parts []uint32) bool {
	if useAVX2 {
		orShiftedAVX2(&found[0], len(found), &row[0], value, start, &classes[0], len(classes), &parts[0])
	}
	return useAVX2
}

func markFast[T Value](set []uint64, scratch []uint8, values []T, total int, parts []Part) bool {
	if !useAVX2 {
		return false
	}
	// The kernels read only below the address of values[total], which may be the next to be filled.
	switch at := any(&values[:total+1][total]).(type) {
	case *uint8:
		mark8AVX2(&set[0], len(set), &scratch[0], at, &parts[0], len(parts))
	case *uint16:
		mark16AVX2(&set[0], len(set), &scratch[0], at, &parts[0], len(parts))
	default:
		return false
	}
	return true
}

func findFast[T Value](front, back []T, want T) (found, handled bool) {
	switch front := any(front).(type) {
	case []uint8:
		return findWhole(find8AVX2, findStep, front, any(back).([]uint8), uint32(want))
	case []uint16:
		return findWhole(find16AVX2, findStep/2, front, any(back).([]uint16), uint32(want))
	}
	return false, false
}

// findWhole gives a kernel whole steps. The last may overlap the one before.
func findWhole[T Value](kernel func(front, back []T, want uint32) bool, step int, front, back []T, want uint32) (found, handled bool) {
	n := len(front)
	if !useAVX2 || n < step {
		return false, false
	}
	whole := n &^ (step - 1)
	return kernel(front[:whole], back[n-whole:], want) || whole < n && kernel(front[n-step:], back[:step], want), true
}
