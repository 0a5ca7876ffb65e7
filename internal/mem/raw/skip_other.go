//go:build !amd64 || purego

package raw

// SkipMismatches does nothing here, and leaves the probing to its caller.
func SkipMismatches(_, _ []uint32, _ []uintptr, _ uint8) {}
