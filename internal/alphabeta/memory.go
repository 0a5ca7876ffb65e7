package alphabeta

import (
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
)

// cacheBytes is about how large a table must be for prefetching to pay.
const cacheBytes = 1 << 20

// errLongLine is the error of a line of play that outgrows the memory on its own.
var errLongLine = fmt.Errorf("%w: the line of play outgrows MaxMemory; raise that, or give Think a limit if the game is endless", cgt.ErrLimit)

// reserve returns the bytes that the table leaves for the workers' lines of play, so that it seldom has to shrink.
func (s *Search[S, M]) reserve() int64 {
	limit := s.budget.Limit()
	return min(max(limit/128, int64(min(max(s.rules.Workers, 1), job.MaxWorkers))*workerBytes), limit/2)
}

// charge brings the worker's account up to date.
func (w *worker[S, M]) charge() {
	w.charged = w.frameBytes
	w.account.Borrow(w.search.budget, w.bytes()-w.account.Held())
}

// makeRoom divides the memory between two rounds. The lines of play have first claim on it, and the table has what they leave.
func (s *Search[S, M]) makeRoom() {
	for s.budget.Free() < 0 {
		s.job.PollClock()
		switch long := s.workers[0].account.Held() > s.budget.Limit()/2; {
		case long && len(s.workers) > 1:
			s.stopWorkers(1)
		case s.table.Shrink():
		case len(s.workers) > 1:
			s.stopWorkers(1)
		default:
			job.Fail(errLongLine)
		}
	}
	s.growTable()
}

// growTable lets the table grow for the keys that the workers have added, and shares out how many more they may.
func (s *Search[S, M]) growTable() {
	for _, w := range s.workers {
		s.table.Count(w.added)
		w.added = 0
	}
	addable := s.table.Grow(s.tableLimit, s.job.PollClock)
	for _, w := range s.workers {
		w.prefetches = w.flat && !w.isMatch() && s.table.Bytes() > cacheBytes
		w.addable = max(addable/int64(len(s.workers)), 1)
	}
}

// growTable makes room for more keys: at once if the worker is alone, and otherwise at its next check-in.
func (w *worker[S, M]) growTable() {
	if w.table.Shared {
		w.due = 0
	} else {
		w.search.growTable()
	}
}
