package cgt

import (
	"time"

	"github.com/cgt/cgt/internal/job"
)

// sweepWork is about how many moves and positions a worker keeps in one round, if memory allows.
const sweepWork = 1 << 14

// sweep scores the positions in order, ascending if step is 1 and descending if it
// is -1. It gives up, and clears the table, at the first move to one that is still ahead.
//
// Several workers take a stretch each, and fold in the moves that lead to earlier
// rounds. One goroutine then finishes the stretches in order. With cheap rules and
// short moves that is slower than working alone, so the clock chooses between the two.
func (t *tabulated[S]) sweep(j *job.Job, readers []*reader[S], step int) bool {
	n, first := t.numbering.len, 0
	if step < 0 {
		first = n - 1
	}
	sweepers := make([]*sweeper[S], len(readers))
	for i, r := range readers {
		sweepers[i] = newSweeper(r, t.cells)
		defer sweepers[i].share.Resize(j.Budget, 0)
	}
	mostWork := int(min(j.Budget.Limit()/int64(512*len(readers))+16, sweepWork))
	var pace pacer
	for done, size := 0, 1; done < n; {
		workers := min(len(readers), (n-done)/size)
		if workers <= 1 || pace.alone() {
			workers, size = 1, min(size, n-done)
		}
		started := time.Now()
		j.Parallel(workers, func(worker int) {
			sweepers[worker].scan(first+(done+worker*size)*step, size, step, workers == 1, done)
		})
		work := 0
		for _, s := range sweepers[:workers] {
			if s.finish(); s.blocked {
				t.clear(j)
				return false
			}
			t.held, work = t.held+s.scanned, max(work, s.scanned+s.looked)
		}
		done += workers * size
		j.RaiseDone(done)
		pace.record(workers == 1, time.Since(started), workers*size)
		size = max(min(2*size, size*(mostWork/16)/(work/16+1), mostWork), 1)
	}
	return true
}

// A pacer chooses for each round the way that was faster, and ever less often tries the other.
type pacer struct {
	aloneNanos, togetherNanos float64 // for each number, in the last such round
	prefersAlone              bool
	rounds, trialAt           int
}

func (p *pacer) alone() bool {
	const dearRules = 300 // nanoseconds, from which workers always pay
	if p.rounds++; p.rounds < p.trialAt || p.togetherNanos == 0 || !p.prefersAlone && p.togetherNanos > dearRules {
		return p.prefersAlone
	}
	p.trialAt = 2*p.rounds + 2
	return !p.prefersAlone
}

func (p *pacer) record(alone bool, took time.Duration, numbers int) {
	if nanos := float64(took) / float64(numbers); alone {
		p.aloneNanos = nanos
	} else {
		p.togetherNanos = nanos
	}
	if faster := p.aloneNanos > 0 && p.aloneNanos < p.togetherNanos; faster != p.prefersAlone {
		p.prefersAlone, p.rounds, p.trialAt = faster, 0, 2
	}
}
