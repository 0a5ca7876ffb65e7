// An auxiliary search runs within the call of another, on a variant of its game. It has a table
// of its own, since what it proves does not hold in the game itself.

package alphabeta

import (
	"errors"
	"math"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/transposition"
)

// auxiliaryNodes is the least nodes that an auxiliary search may take.
const auxiliaryNodes = 1 << 18

// auxiliary returns a search of other rules that runs within the call of s, in an eighth of its memory.
// It is due to [closeAuxiliary].
func auxiliary[T, S, M comparable](s *Search[S, M], r rules[T, M]) *Search[T, M] {
	share := max(s.budget.Limit()/8, leastMemory/4)
	for s.budget.Free() < share+workerBytes && s.table.Shrink() {
		s.job.Poll()
	}
	r.Workers = 1
	aux := &Search[T, M]{rules: r, budget: s.budget, tableLimit: share, job: s.job, stopAt: math.MaxInt64}
	aux.table = transposition.New[T](s.budget, s.reserve())
	return aux
}

func closeAuxiliary[T, S, M comparable](s *Search[S, M], aux *Search[T, M]) {
	aux.stopWorkers(0)
	aux.table.Close()
	s.nodes += aux.nodes
}

// try is within for an auxiliary search, which also gives up on a line that is too long.
func (s *Search[S, M]) try(nodes int64, work func()) (finished bool) {
	err := job.Catch(func() { finished = s.within(nodes, work) })
	if errors.Is(err, errLongLine) {
		s.stopWorkers(0)
	} else {
		job.Check(err)
	}
	return finished
}
