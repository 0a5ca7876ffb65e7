//go:build (amd64 || arm64) && !purego

package raw

// Prefetch asks the processor to bring the addresses into its cache, and does
// not wait. Any address is harmless.
//
//go:noescape
func Prefetch(addresses []uintptr)
