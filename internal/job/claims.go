package job

import "sync/atomic"

// Claims hands out the numbers from 0 up, each to one worker. The zero value has handed out none.
type Claims struct{ next atomic.Int64 }

// Next claims at most step of the numbers below n. When none is left, lo == hi.
func (c *Claims) Next(step, n int) (lo, hi int) {
	end := c.next.Add(int64(step))
	return int(min(end-int64(step), int64(n))), int(min(end, int64(n)))
}

// Count returns how many of the numbers below n have been claimed.
func (c *Claims) Count(n int) int { return int(min(c.next.Load(), int64(n))) }

// Restart makes next the first number to be handed out.
func (c *Claims) Restart(next int) { c.next.Store(int64(next)) }
