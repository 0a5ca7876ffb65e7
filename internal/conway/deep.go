package conway

import "github.com/cgt/cgt/internal/job"

// The recursions of this package go as deep as a game is long. Each level takes its bytes from
// Universe.room, and when that runs out the recursion goes on with the stack of a new goroutine, which
// counts against the memory limit. The old goroutine waits, so nothing runs at once.
const (
	stackBytes = 256 << 10
	stackRoom  = stackBytes - 16<<10
	// The bytes of a level of each recursion, rounded up.
	searchLevel = 448
	sumLevel    = 640
	recallLevel = 1024
)

// deeper returns f(), called on a new stack.
func deeper[T any](u *Universe, f func() T) (result T) {
	var stack job.Account
	stack.Take(u.budget, stackBytes)
	defer stack.Close(u.budget)
	u.room = stackRoom
	ending := make(chan job.Ending, 1)
	go job.Observe(func() { result = f() }, func(e job.Ending) { ending <- e })
	(<-ending).Repeat()
	u.room = 0
	return result
}

// recall is one level of a recursion over shapes. It returns what a table has for a shape, or
// else enters what find returns.
func recall[V any](u *Universe, t *table[uint32, V], shape uint32, find func() V) V {
	value, found := t.get(shape)
	if found {
		return value
	}
	u.Poll()
	if u.room <= 0 {
		value = deeper(u, find)
	} else {
		u.room -= recallLevel
		value = find()
		u.room += recallLevel
	}
	t.put(u.budget, shape, value)
	return value
}
