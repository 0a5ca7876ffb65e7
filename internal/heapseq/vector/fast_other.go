//go:build !amd64 || purego

package vector

// Accelerated reports whether the vector kernels are in use.
func Accelerated() bool { return false }

func orShiftedFast([]Run, []uint64, int, int, []Class, []uint32) bool { return false }

func findFast[T Value](_, _ []T, _ T) (found, handled bool) { return false, false }

func markFast[T Value]([]uint64, []uint8, []T, int, []Part) bool { return false }
