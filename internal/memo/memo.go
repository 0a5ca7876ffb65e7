// Package memo runs a recursive function over a cache, deeply and from many goroutines.
//
// A goroutine's stack has a ceiling that a program cannot recover from, so every
// few thousand levels the recursion goes on in a new goroutine while the old one
// waits. No lock is held while the function runs.
package memo

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/store"
)

const (
	// MaxDepth is how many calls may be nested in the first: 2^24, or 2^20 on 32-bit.
	MaxDepth = 1 << (16 + bits.UintSize/8)

	levelsPerGoroutine = 1 << 12
)

// A Cache is a memoized function.
type Cache[K comparable, V any] struct {
	f              func(self func(K) V, key K) V
	cycle, tooDeep func(key K) error

	mu    sync.Mutex
	table table[K, V]
	spare *line[K, V]
}

// New returns a cache for f. It panics with the error of cycle for a key that
// depends on itself, and with that of tooDeep past MaxDepth.
func New[K comparable, V any](f func(self func(K) V, key K) V, cycle, tooDeep func(key K) error) *Cache[K, V] {
	return &Cache[K, V]{f: f, cycle: cycle, tooDeep: tooDeep, table: table[K, V]{keys: store.New[K]()}}
}

// A line is the recursion under one call of Get.
type line[K comparable, V any] struct {
	cache *Cache[K, V]
	self  func(K) V
	path  []K // the unfinished keys, outermost first
	next  *line[K, V]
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
		if depth%levelsPerGoroutine == 0 {
			return l.leave(l.callElsewhere())
		}
		return l.leave(l.cache.f(l.self, key))
	}
	return l
}

// enter returns the value of key if it is known, and otherwise adds key to the path.
func (l *line[K, V]) enter(key K) (v V, known bool) {
	if depth := len(l.path); depth > 0 { // Get has looked for the first key
		if v, known = l.cache.find(key, nil); known {
			return v, true
		}
		// A cycle repeats, so comparing with one earlier key finds it, if that key
		// moves down as the depth doubles (Brent's method).
		if l.path[1<<(bits.Len(uint(depth))-1)-1] == key || depth > MaxDepth {
			l.refuse(key)
		}
	}
	l.path = append(l.path, key)
	return v, false
}

// leave stores v for the last key of the path. After the first key, the line is free for another call.
func (l *line[K, V]) leave(v V) V {
	c := l.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	c.table.put(l.path[len(l.path)-1], v)
	if len(l.path) == 1 && cap(l.path) <= levelsPerGoroutine {
		l.path, l.next, c.spare = l.path[:0], c.spare, l
	}
	return v
}

func (l *line[K, V]) refuse(key K) {
	if slices.Contains(l.path, key) {
		panic(l.cache.cycle(key))
	}
	panic(l.cache.tooDeep(key))
}

func (l *line[K, V]) callElsewhere() (v V) {
	ending := make(chan job.Ending, 1)
	go job.Observe(func() { v = l.cache.f(l.self, l.path[len(l.path)-1]) }, func(e job.Ending) { ending <- e })
	(<-ending).Repeat()
	return v
}

// find looks up key. If that fails and spare is not nil, it also hands out an unused line.
func (c *Cache[K, V]) find(key K, spare **line[K, V]) (v V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock() // an interface key can panic when hashed
	if v, ok = c.table.get(key); !ok && spare != nil && c.spare != nil {
		*spare, c.spare = c.spare, c.spare.next
	}
	return v, ok
}
