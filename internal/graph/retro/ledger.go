package retro

import (
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A ledger remembers what an analysis has taken from its budget.
type ledger struct {
	budget *job.Budget
	taken  atomic.Int64
}

func (l *ledger) take(bytes int64) {
	l.budget.Take(bytes)
	l.taken.Add(bytes)
}

func (l *ledger) release() { l.budget.Adjust(-l.taken.Swap(0)) }

func allocate[T any](l *ledger) *T {
	l.take(int64(raw.Size[T]()))
	return new(T)
}
