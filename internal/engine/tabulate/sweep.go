package tabulate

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
	for done, size := 0, 1; done < n; {
		size = min(size, n-done)
		workers := min(len(sweepers), (n-done)/size)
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
		done += workers * size
		j.RaiseDone(done)
		// Rounds start short, so that the wrong direction is found out early.
		size = max(min(2*size, size*(mostWork/16)/(work/16+1), mostWork), 1)
	}
	return true
}
