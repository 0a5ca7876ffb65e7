//go:build (386 || amd64 || arm64 || wasm) && !purego

package job

// currentGoroutine returns a number that is not 0, and that no other live goroutine has:
// the address of the runtime's record of it.
func currentGoroutine() uintptr
