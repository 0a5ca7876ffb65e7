package minimax

import (
	"fmt"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/transposition"
)

const (
	// A worker's table of recent entries starts small, and grows once the call has proved not to be.
	firstRecent = 8 << 10
	fullRecent  = 32 << 10 // 256 KiB is a twentieth slower
	smallCall   = 4096     // nodes

	// A stack doubles up to smallStack, and then grows by a quarter, or by less if that would not fit.
	smallStack = 1 << 20
	mostThrift = 64
)

// errLongLine is the error of a line of play that outgrows the memory on its own.
var errLongLine = fmt.Errorf("%w: the line of play outgrows Options.MaxMemory; raise that, or give Think a limit if the game is endless", cgt.ErrLimit)

// needsRoom reports whether the worker must pause for makeRoom.
func (w *worker[S]) needsRoom() bool {
	return w.lacking > 0 || w.gained.Refused || w.gained.Text > w.spare || w.gained.Entries >= w.crew.entryShare || w.recentBytes() > w.recent.Bytes()
}

// makeRoom divides the memory between two rounds. The workers' lines have
// first claim on it, and the table has what they leave.
func (c *crew[S]) makeRoom() {
	for _, w := range c.workers {
		c.table.Settle(&w.gained)
	}
	thrift, lines := c.planLines()
	// The table leaves some slack, so that it need not shrink each time a line or some text grows.
	free := c.maxMemory - lines
	slack := free / 16
	if c.rules.layout.Flat() {
		slack = min(slack, 16<<10)
	}
	if c.table.Bytes() > free-slack/4 {
		c.table.Shrink(free-slack, c.poll)
	}
	for _, w := range c.workers {
		w.provide(thrift)
	}
	// Each open frame has an entry to come, and they may all come at once.
	team := int64(len(c.workers))
	c.entryShare = max(c.table.Grow(free-slack, int64(c.workers[0].ply), c.poll)/team, 1)
	if c.table.Bytes() > free {
		job.Fail(errLongLine)
	}
	for _, w := range c.workers {
		w.spare = (free - c.table.Bytes()) / team
	}
}

// planLines returns how thriftily the stacks must grow, and the bytes that the workers will then hold.
func (c *crew[S]) planLines() (thrift int, bytes int64) {
	thrift = 1
	if c.workers[0].roomBytes(c.workers[0].room()) > smallStack {
		thrift = 4
	}
	if c.lineBytes(thrift) > c.maxMemory/2 {
		c.dismiss(1) // a line this long is for one worker
	}
	for ; thrift <= mostThrift; thrift *= 2 {
		if bytes = c.lineBytes(thrift); bytes <= c.maxMemory-c.maxMemory/64 {
			return thrift, bytes
		}
	}
	job.Fail(errLongLine)
	return 0, 0
}

func (c *crew[S]) lineBytes(thrift int) int64 {
	bytes := int64(4 * len(c.claims))
	for _, w := range c.workers {
		bytes += w.bytes(w.wanted(thrift))
	}
	return bytes
}

// provide gives the worker the memory that it wants.
func (w *worker[S]) provide(thrift int) {
	if bytes := w.recentBytes(); bytes != w.recent.Bytes() {
		w.recent = transposition.NewRecent[S](bytes)
	}
	if w.lacking == 0 {
		return
	}
	room := w.wanted(thrift)
	// Copying a stack cannot be stopped half way. It takes up to about a nanosecond a byte.
	if !w.crew.deadline.IsZero() && w.crew.timeLeft() < time.Duration(w.roomBytes(room)) {
		job.Fail(errLimitReached)
	}
	w.enlarge(room)
}

// recentBytes returns the size that the worker's table of recent entries should have. Positions
// with text get none, since nothing there counts it; and it gives way to a line that is long.
func (w *worker[S]) recentBytes() int64 {
	if !w.flat || w.roomBytes(w.room()) > w.crew.maxMemory/4 {
		return 0
	}
	bytes := min(fullRecent, w.crew.maxMemory/8/int64(w.job.WorkerCount()))
	if w.nodes < smallCall {
		bytes = min(bytes, firstRecent)
	}
	return transposition.RecentBytes[S](bytes)
}
