//go:build !(386 || amd64 || arm64 || wasm) || purego

package job

import (
	"fmt"
	"runtime"
)

// currentGoroutine returns a number that is not 0, and that no other live goroutine has: the one in its trace.
func currentGoroutine() (number uintptr) {
	var trace [40]byte
	if _, err := fmt.Sscanf(string(trace[:runtime.Stack(trace[:], false)]), "goroutine %d", &number); err != nil {
		panic(err)
	}
	return number
}
