// Package memo runs a recursive function over a cache, deeply and from many goroutines.
//
// A goroutine's stack has a ceiling that a program cannot recover from, so whenever
// it has grown large the recursion goes on in a new goroutine while the old one
// waits. No lock is held while the function runs.
package memo

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/store"
)

// MaxDepth returns how many calls may be nested in the first: 2^24, or 2^20 where
// addresses have 32 bits, as they do in WebAssembly.
func MaxDepth() int {
	if bits.UintSize == 32 || runtime.GOARCH == "wasm" {
		return 1 << 20
	}
	return 1 << 24
}

// longestSpare is the longest path that is kept for another call.
const longestSpare = 1 << 12

// A Cache is a memoized function.
type Cache[K comparable, V any] struct {
	f              func(self func(K) V, key K) V
	cycle, tooDeep func(key K) error
	maxDepth       int

	mu    sync.Mutex
	table table[K, V]
	spare *line[K, V]
}

// New returns a cache for f. It panics with the error of cycle for a key that
// depends on itself, and with that of tooDeep past MaxDepth.
func New[K comparable, V any](f func(self func(K) V, key K) V, cycle, tooDeep func(key K) error) *Cache[K, V] {
	return &Cache[K, V]{f: f, cycle: cycle, tooDeep: tooDeep, maxDepth: MaxDepth(), table: table[K, V]{keys: store.New[K]()}}
}

// A line is the recursion under one call of Get.
type line[K comparable, V any] struct {
	cache *Cache[K, V]
	self  func(K) V
	path  []level[K] // outermost first
	next  *line[K, V]
}

// A level is an unfinished call.
type level[K comparable] struct {
	key   K
	stack gauge
}

// Get returns the value of key.
func (c *Cache[K, V]) Get(key K) V {
	var l *line[K, V]
	if v, ok := c.find(key, &l); ok {
		return v
	}
	if l == nil {
		l = c.newLine()
	}
	return l.self(key)
}

func (c *Cache[K, V]) newLine() *line[K, V] {
	l := &line[K, V]{cache: c}
	// This is the only frame between two of f's, so it holds as little as it can.
	l.self = func(key K) V {
		v, known := l.enter(key)
		if known {
			return v
		}
		depth := len(l.path)
		defer func() {
			if depth > 1 { // f may recover from a panic and go on
				l.path = l.path[:depth-1]
			}
		}()
		if l.path[depth-1].stack.full() {
			return l.leave(l.callElsewhere(), depth)
		}
		return l.leave(l.cache.f(l.self, key), depth)
	}
	return l
}

// enter returns the value of key if it is known, and otherwise adds key to the path.
func (l *line[K, V]) enter(key K) (v V, known bool) {
	depth := len(l.path)
	if depth == 0 { // Get has looked for the first key
		l.path = append(l.path, level[K]{key, newGauge()})
		return v, false
	}
	if v, known := l.cache.find(key, nil); known {
		return v, true
	}
	// A cycle repeats, so comparing with one earlier key finds it, if that key
	// moves down as the depth doubles (Brent's method).
	if l.path[1<<(bits.Len(uint(depth))-1)-1].key == key || depth > l.cache.maxDepth {
		l.refuse(key)
	}
	l.path = append(l.path, level[K]{key, l.path[depth-1].stack.deeper()})
	return v, false
}

// leave stores v for the last key of the path. After the first key, the line is free for another call.
func (l *line[K, V]) leave(v V, depth int) V {
	if len(l.path) != depth {
		panic("cgt: overlapping calls from two goroutines; the self of Memoize is for the goroutine that it was given to")
	}
	c := l.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	c.table.put(l.path[len(l.path)-1].key, v)
	if len(l.path) == 1 && cap(l.path) <= longestSpare {
		l.path = l.path[:0]
		l.next = c.spare
		c.spare = l
	}
	return v
}

func (l *line[K, V]) refuse(key K) {
	if slices.ContainsFunc(l.path, func(open level[K]) bool { return open.key == key }) {
		panic(l.cache.cycle(key))
	}
	panic(l.cache.tooDeep(key))
}

// callElsewhere runs the last call of the path on a new goroutine.
func (l *line[K, V]) callElsewhere() (v V) {
	ending := make(chan job.Ending, 1)
	go job.Observe(func() {
		last := &l.path[len(l.path)-1]
		last.stack = newGauge()
		v = l.cache.f(l.self, last.key)
	}, func(e job.Ending) { ending <- e })
	(<-ending).Repeat()
	return v
}

// find looks up key. If that fails and spare is not nil, it also hands out an unused line.
func (c *Cache[K, V]) find(key K, spare **line[K, V]) (v V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock() // an interface key can panic when hashed
	v, ok = c.table.get(key)
	if !ok && spare != nil && c.spare != nil {
		*spare = c.spare
		c.spare = c.spare.next
	}
	return v, ok
}
