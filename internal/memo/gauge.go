package memo

import (
	"runtime"

	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	unit = 16 // bytes
	// A stack grows by doubling, so little is wasted if it is left just short of 1 MiB.
	fullUnits = 960 << 10 / unit
	// In WebAssembly each call also takes room on the stack of the host, which has about 1 MB.
	fullUnitsInWasm = fullUnits / 8
	// A step this long is a leap: a large frame, or the runtime has moved the stack.
	leapBytes = 32 << 10
	// Growing to 1 MiB takes fewer moves than this. A stack's ceiling is 512 MiB, or
	// 128 MiB on 32-bit, so each leap may be a frame of up to 16 or 4 MiB.
	fullLeaps = 30
)

// A gauge estimates how much of its goroutine's stack a recursion has used, from the steps
// between the frames of one level and the next. There is one for each level, so it is small.
type gauge struct {
	address uint32 // the low bits of one in the level's frame, when it began
	units   uint16
	leaps   uint8
}

func newGauge() gauge { return gauge{address: stackAddress()} }

// deeper returns the gauge for a level that is called from g's.
func (g gauge) deeper() gauge {
	address := stackAddress()
	// Stacks grow downwards, so a move upwards wraps round to a long step too.
	if step := g.address - address; step < leapBytes {
		g.units += uint16((step + unit - 1) / unit)
	} else {
		g.leaps++
	}
	g.address = address
	return g
}

func (g gauge) full() bool {
	return g.units >= fullUnits || g.leaps >= fullLeaps || runtime.GOARCH == "wasm" && g.units >= fullUnitsInWasm
}

func stackAddress() uint32 {
	var local byte
	return uint32(raw.Address(&local))
}
