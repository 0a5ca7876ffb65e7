package raw

import "unsafe"

// Recast returns the memory of a slice as values of another type, as many as fit.
// Neither type may hold a pointer, and To may need no stricter alignment than From.
func Recast[To, From any](from []From) []To {
	n := uintptr(len(from)) * unsafe.Sizeof(*(*From)(nil)) / unsafe.Sizeof(*(*To)(nil))
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), n)
}
