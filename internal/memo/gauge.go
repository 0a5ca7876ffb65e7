package memo

import "github.com/cgt/cgt/internal/mem/raw"

const (
	// A goroutine takes from 32 levels of the largest frames to 4096 of small ones. Its
	// ceiling is 512 MiB, or 128 MiB on 32-bit, so a level may really take 16 or 4 MiB.
	stackPerGoroutine = 32 << 20
	leastPerLevel     = 8 << 10
	mostPerLevel      = 1 << 20
)

// A gauge estimates how much of its goroutine's stack a recursion has used, from
// the distance between the frames of one level and the next.
//
// The runtime moves a stack when it doubles or halves it, and the distance across a move
// means nothing. So each counts only within limits: a dozen moves then do not fill the gauge.
type gauge struct {
	address uintptr // in the level's frame, when it began
	used    uintptr
}

func newGauge() gauge { return gauge{address: stackAddress()} }

// deeper returns the gauge for a level that is called from g's.
func (g gauge) deeper() gauge {
	address := stackAddress()
	return gauge{address, g.used + min(max(g.address-address, leastPerLevel), mostPerLevel)}
}

func (g gauge) full() bool { return g.used >= stackPerGoroutine }

func stackAddress() uintptr {
	var local byte
	return raw.Address(&local)
}
