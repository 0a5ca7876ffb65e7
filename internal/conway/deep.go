package conway

import "github.com/cgt/cgt/internal/job"

// The recursions of this package go as deep as a game is long. Each level takes its bytes from
// Universe.stackLeft, and when that runs out the recursion goes on with the stack of a new goroutine, which
// counts against the memory limit. The old goroutine waits, so nothing runs at once.
const (
	stackBytes  = 256 << 10
	usableStack = stackBytes - 16<<10
	// The bytes of a level of each recursion, rounded up.
	searchLevel = 448
	sumLevel    = 640
	memoLevel   = 1024
)

// onNewStack returns f(), called on a new stack.
func onNewStack[T any](u *Universe, f func() T) (result T) {
	var stack job.Account
	stack.Take(u.budget, stackBytes)
	defer stack.Close(u.budget)
	u.stackLeft = usableStack
	ending := make(chan job.Ending, 1)
	go job.Observe(func() { result = f() }, func(e job.Ending) { ending <- e })
	(<-ending).Repeat()
	u.stackLeft = 0
	return result
}

// descend returns find(), as one level of a recursion.
func descend[T any](u *Universe, find func() T) T {
	u.Poll()
	if u.stackLeft <= 0 {
		return onNewStack(u, find)
	}
	u.stackLeft -= memoLevel
	result := find()
	u.stackLeft += memoLevel
	return result
}

// memoized is one level of a recursion over shapes. It returns what a table has for a shape, or
// else enters what find returns.
func memoized[V any](u *Universe, t *table[uint32, V], shape uint32, find func() V) V {
	value, found := t.get(shape)
	if !found {
		value = descend(u, find)
		t.put(u.budget, shape, value)
	}
	return value
}
