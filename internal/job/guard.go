package job

import "sync/atomic"

// A Guard catches overlapping calls of a value that is for one goroutine at a time. A call opens with
//
//	defer g.Leave(g.Enter("Solver"))
//
// The goroutine that is in a call may make others, as a game's rules do. The zero Guard is free.
type Guard struct{ owner atomic.Uintptr }

// Enter starts a call, and reports whether this goroutine was in one already.
// It panics if another goroutine is, with a message that names the type.
func (g *Guard) Enter(typeName string) (nested bool) {
	self := currentGoroutine()
	if g.owner.CompareAndSwap(0, self) {
		return false
	}
	if g.owner.Load() != self {
		panic("cgt: overlapping calls from two goroutines; each " + typeName + " is for one goroutine at a time")
	}
	return true
}

// Leave ends a call, given what Enter returned.
func (g *Guard) Leave(nested bool) {
	if !nested {
		g.owner.Store(0)
	}
}

// Entered reports whether the calling goroutine is in a call.
func (g *Guard) Entered() bool { return g.owner.Load() == currentGoroutine() }

// Busy reports whether some goroutine is in a call. It lets readers, of whom there may be many, stay out of the Guard.
func (g *Guard) Busy() bool { return g.owner.Load() != 0 }
