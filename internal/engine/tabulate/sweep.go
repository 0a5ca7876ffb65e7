package tabulate

import "time"

// sweepWork is about how many moves and positions a worker keeps in one round, if memory allows.
const sweepWork = 1 << 14

// sweep scores the positions in order, ascending if step is 1 and descending if it
// is -1. It gives up at the first move to one that is still ahead and not an end.
//
// Several workers take a stretch each, and fold in the moves that lead to earlier
// rounds. One goroutine then finishes the stretches in order.
func (t *tabulation[S, O]) sweep(step int) bool {
	j, n := t.job, t.numbering.Len
	sweepers := make([]*sweeper[S, O], len(t.readers))
	for i, r := range t.readers {
		sweepers[i] = &sweeper[S, O]{reader: r, job: j, game: t.rules.Game, cells: t.cells, step: step}
		defer sweepers[i].memory.Close(j.Budget)
	}
	mostWork := int(min(j.Budget.Limit()/int64(512*len(sweepers))+16, sweepWork))
	var pace pacer
	for done, size := 0, 1; done < n; {
		size = min(size, n-done)
		workers, started := min(pace.workers(len(sweepers)), (n-done)/size), time.Now()
		j.Parallel(workers, func(worker int) {
			sweepers[worker].scan(firstNumber(n, step)+(done+worker*size)*step, size, workers == 1, done)
		})
		work := 0
		for _, s := range sweepers[:workers] {
			s.finish()
			if s.blocked {
				return false
			}
			t.held += s.scanned
			work = max(work, s.scanned+s.looked)
		}
		pace.record(time.Since(started) / time.Duration(size))
		done += workers * size
		j.RaiseDone(done)
		// Rounds start short, so that the wrong direction is found out early.
		size = max(min(2*size, size*(mostWork/16)/(work/16+1), mostWork), 1)
	}
	return true
}

const (
	// cheapPosition is about what it costs to hand a position from a worker to finish.
	cheapPosition = 80 * time.Nanosecond
	trialPeriod   = 32 // rounds
)

// A pacer keeps a sweep on one worker while its rules are too cheap to share, which only
// the clock can tell. With two workers, it takes a position of a chain from 60 ns to 20.
type pacer struct {
	shared int // rounds since the last trial
	lone   int // rounds still to be done alone
}

// workers returns how many of n workers take the next round.
func (p *pacer) workers(n int) int {
	if p.lone > 0 {
		return 1
	}
	return n
}

// record notes the time that a round took for each position of a stretch.
func (p *pacer) record(each time.Duration) {
	switch {
	case p.lone == 0:
		if p.shared++; p.shared == trialPeriod {
			p.shared, p.lone = 0, 1
		}
	case each < cheapPosition:
		p.lone = 2 // one slow round may be a page fault
	default:
		p.lone--
	}
}
