package dfs

import "github.com/cgt/cgt/internal/job"

// The lists of a line of play may take this much, but no more than an eighth of the budget.
const (
	leastListBytes   = 16 << 20
	listBytesPerNode = 16
)

// A Window says which frames of a stack still have their lists of moves: the top ones.
//
// When the lists outgrow their allowance, all but the newest are dropped at once. More
// than that allowance was listed since the last time, so listing them again, as the search
// returns to each frame, at most doubles the work. The zero Window is for an empty stack.
type Window struct {
	first   int   // the depth of the first frame with a list
	longest int64 // the bytes of the longest list
}

// Has reports whether the frame at a depth has its list.
func (w *Window) Has(depth int) bool { return depth >= w.first }

// Admit takes note of a new frame, and reports whether the lists below it must be dropped.
// The bytes are those of all lists and of its own, in a graph of so many nodes.
func (w *Window) Admit(j *job.Job, depth int, bytes, own int64, nodes int) bool {
	w.longest = max(w.longest, own)
	if bytes-2*w.longest <= min(leastListBytes+listBytesPerNode*int64(nodes), j.Budget.Limit()/8) {
		return false
	}
	w.first = depth
	return true
}

// Restore takes note that the top frame, which had lost its list, has it again.
func (w *Window) Restore(depth int) { w.first = depth }
