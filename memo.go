package cgt

import (
	"fmt"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/memo"
)

// Memoize returns the function that f defines, remembering each value. To recurse,
// f calls self. It may do so only on its own goroutine, and only until it returns.
//
// The function is safe for many goroutines; racing callers may both run f for a key.
// It recurses 2^24 calls deep (2^20 on 32-bit and in WebAssembly) without overflowing
// the stack, even if f's frames take megabytes, since deep calls run on other goroutines.
// Deeper than that, and where a key depends on itself, it panics with an error that
// wraps [ErrLimit] or [ErrCycle].
//
// Depth and cycles are tracked only through self. So functions that call each other
// must be one function, with a key that says which of them is meant.
// As in a map, a key that holds a NaN is never found again: f runs, and its value is
// kept, each time that it is asked for.
//
// A panic in f reaches the caller, and nothing is remembered for the unfinished keys.
func Memoize[K comparable, V any](f func(self func(K) V, key K) V) func(K) V {
	if f == nil {
		panic("cgt: Memoize of a nil function")
	}
	cycle := func(key K) error { return job.Blame(key, ErrCycle, "the key depends on itself") }
	tooDeep := func(key K) error {
		return job.Blame(key, ErrLimit, fmt.Sprintf("the recursion is more than %d calls deep; ask for smaller keys first", memo.MaxDepth()))
	}
	return memo.New(f, cycle, tooDeep).Get
}
