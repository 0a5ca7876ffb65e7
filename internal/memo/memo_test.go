package memo

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/cgt/cgt/internal/testkit"
)

var errCycle, errTooDeep = errors.New("cycle"), errors.New("too deep")

func newCache[K comparable, V any](f func(self func(K) V, key K) V) *Cache[K, V] {
	return New(f, func(K) error { return errCycle }, func(K) error { return errTooDeep })
}

// slowMemoize is the twin: plain recursion over a map.
func slowMemoize[K comparable, V any](f func(self func(K) V, key K) V) (self func(K) V) {
	values := map[K]V{}
	return func(key K) V {
		if _, ok := values[key]; !ok {
			values[key] = f(self, key)
		}
		return values[key]
	}
}

func collatz(self func(int64) int, n int64) int {
	switch {
	case n <= 1:
		return int(n)
	case n%2 == 0:
		return 1 + self(n/2)
	}
	return 1 + self(3*n+1)
}

func depth(self func(int) int, n int) int {
	if n == 0 {
		return 0
	}
	return self(n-1) + 1
}

func shuffled(seed uint64, n int) []int { return rand.New(rand.NewPCG(seed, 0)).Perm(n) }

// The keys start in the store, and move to the array as it widens.
func TestAgainstMap(t *testing.T) {
	ran := map[int64]bool{}
	got, want := newCache(func(self func(int64) int, n int64) int {
		if ran[n] {
			t.Fatalf("f ran twice for %d", n)
		}
		ran[n] = true
		return collatz(self, n)
	}), slowMemoize(collatz)
	for _, n := range shuffled(1, 50_000) {
		if n := int64(n); got.Get(n) != want(n) || got.Get(-n) != want(-n) {
			t.Fatalf("wrong at %d", n)
		}
	}
}

func TestFromManyGoroutines(t *testing.T) {
	const keys = 5000
	cache, slow := newCache(collatz), slowMemoize(collatz)
	var want [keys]int
	for n := range want {
		want[n] = slow(int64(n))
	}
	var group sync.WaitGroup
	for seed := range uint64(8) {
		group.Go(func() {
			for _, n := range shuffled(seed, keys) {
				if cache.Get(int64(n)) != want[n] {
					t.Errorf("wrong at %d", n)
				}
			}
		})
	}
	group.Wait()
}

func TestDepthLimit(t *testing.T) {
	cache := newCache(depth)
	cache.maxDepth = 50_000
	if got := testkit.PanicOf(func() { cache.Get(50_001) }); got != any(errTooDeep) {
		t.Errorf("past the limit, the panic is %v", got)
	}
	if got := cache.Get(50_000); got != 50_000 {
		t.Errorf("at the limit, the depth is %d", got)
	}
}

// underFrames calls f beneath so many frames of 100 KB.
func underFrames(frames int, f func() int) int {
	if frames == 0 {
		return f()
	}
	var local [100_000]byte
	local[frames] = 1
	return underFrames(frames-1, f) * int(local[frames])
}

func TestLargeFrames(t *testing.T) {
	// Under this ceiling, each recursion overflows any one goroutine.
	defer debug.SetMaxStack(debug.SetMaxStack(64 << 20))
	for _, c := range []struct{ levels, frames, every int }{{800, 1, 1}, {50, 15, 1}, {4000, 9, 50}} {
		cache := newCache(func(self func(int) int, n int) int {
			if n%c.every != 0 {
				return depth(self, n)
			}
			return underFrames(c.frames, func() int { return depth(self, n) })
		})
		if got := cache.Get(c.levels); got != c.levels {
			t.Errorf("%+v: the depth is %d", c, got)
		}
	}
}

// A stack that moves as it grows must not pass for a full one.
func TestShallowCallsStayOnTheirGoroutine(t *testing.T) {
	goroutine := func() string { return strings.Fields(string(debug.Stack()))[1] }
	deepest := newCache(func(self func(int) string, n int) string {
		if n == 0 {
			return goroutine()
		}
		return self(n - 1)
	}).Get(400)
	if deepest != goroutine() {
		t.Errorf("level 400 ran on goroutine %s, not on %s", deepest, goroutine())
	}
}

func TestCycles(t *testing.T) {
	for _, c := range []struct{ tail, cycle int }{{0, 1}, {0, 2}, {5, 3}, {20_000, 9001}} {
		cache := newCache(func(self func(int) int, n int) int {
			if n+1 == c.tail+c.cycle {
				return self(c.tail)
			}
			return self(n + 1)
		})
		for range 2 {
			if got := testkit.PanicOf(func() { cache.Get(0) }); got != any(errCycle) {
				t.Errorf("%+v: the panic is %v", c, got)
			}
		}
	}
}

func TestFunctionMayCallItsCache(t *testing.T) {
	var cache *Cache[int, int]
	cache = newCache(func(_ func(int) int, n int) int { return depth(cache.Get, n) })
	if got := cache.Get(1000); got != 1000 {
		t.Errorf("the depth is %d", got)
	}
}

func TestAfterAPanic(t *testing.T) {
	for _, recovers := range []bool{false, true} {
		armed := true
		cache := newCache(func(self func(int) int, n int) int {
			if n == 3 && armed {
				armed = false
				panic("boom")
			}
			if n == 10_000 && recovers {
				testkit.PanicOf(func() { self(n - 1) })
			}
			return depth(self, n)
		})
		if got := testkit.PanicOf(func() { cache.Get(15_000) }); (got == "boom") == recovers {
			t.Errorf("the panic is %v", got)
		}
		if got := cache.Get(15_000); got != 15_000 {
			t.Errorf("asked again, the depth is %d", got)
		}
	}
}

func TestKeysWithInterfaces(t *testing.T) {
	type key struct{ tag, rest any }
	runs := 0
	cache := newCache(func(_ func(key) string, k key) string {
		runs++
		return fmt.Sprint(k)
	})
	for range 2 {
		for _, k := range []key{{}, {tag: 1}, {rest: "a"}, {key{}, nil}, {tag: math.NaN()}} {
			if got := cache.Get(k); got != fmt.Sprint(k) {
				t.Errorf("%v has the value %s", k, got)
			}
		}
		if testkit.PanicOf(func() { cache.Get(key{tag: []int{1}}) }) == nil {
			t.Error("a key that cannot be hashed is accepted")
		}
	}
	if runs != 6 {
		t.Errorf("f ran %d times, want once for each key and again for the NaN", runs)
	}
}
