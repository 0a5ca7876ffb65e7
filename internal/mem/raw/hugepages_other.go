//go:build !linux || purego

package raw

// UseHugePages does nothing here.
func UseHugePages[T any]([]T) {}
