// Package testkit has what the tests of many packages need. Importing it seeds
// the property tests; the flag -rapid.seed overrides that.
package testkit

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
)

func init() {
	Must(0, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")))
}

// A Reporter is what testing.T and rapid.T share.
type Reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must returns v, or panics with err.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// ErrOf returns the error of a call.
func ErrOf[T any](_ T, err error) error { return err }

// Equal ends the test if got is not want.
func Equal[T any](t Reporter, what string, got, want T, opts ...cmp.Option) {
	t.Helper()
	if d := cmp.Diff(want, got, opts...); d != "" {
		t.Fatalf("%s (-want +got):\n%s", what, d)
	}
}

// WantError checks the kind of an error, and that its message has the words.
func WantError(t Reporter, err, kind error, words ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got error %v, want %v", err, kind)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Fatalf("error %q does not mention %q", err, word)
		}
	}
}

// PanicOf returns what f panics with.
func PanicOf(f func()) (p any) {
	defer func() { p = recover() }()
	f()
	return nil
}

// Seeded returns random numbers that repeat.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// LiveHeap returns the bytes that a collection leaves.
func LiveHeap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

// Size returns one size of a test, or the other under -short.
func Size(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

// Long skips a test of millions of positions or moves under -short, which the race detector's run uses.
func Long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("millions of positions or moves")
	}
}

// Repeated checks a cheap property on ten times rapid's count of cases, or twice under -short.
func Repeated(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		for range Size(10, 2) {
			property(t)
		}
	})
}

// StopAtPoll returns a context that a job of one worker finds cancelled at its k-th poll, counting from 1.
func StopAtPoll(k int) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	return job.Watch(ctx, func() {
		k--
		if k == 0 {
			cancel()
		}
	})
}

// Charged checks that a budget is charged what build keeps alive, to within a sixteenth and 32 KiB.
func Charged[T any](t Reporter, build func(*job.Job) T) {
	t.Helper()
	j := &job.Job{Config: job.Config{Budget: job.NewBudget(1<<30, "")}}
	before := LiveHeap()
	built := build(j)
	live, charged := LiveHeap()-before, j.Budget.Limit()-j.Budget.Free()
	runtime.KeepAlive(built)
	if max(live-charged, charged-live) > live/16+32<<10 {
		t.Fatalf("%d bytes are live, and %d are charged", live, charged)
	}
}
