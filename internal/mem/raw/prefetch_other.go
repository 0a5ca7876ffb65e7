//go:build (!amd64 && !arm64) || purego

package raw

// Prefetch does nothing here: Go has no portable way to ask for it.
func Prefetch([]uintptr) {}
