package tabulate

import (
	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/graph/score"
)

// sweepFromLosses is a sweep in which each loss marks its unmoves as wins, so that moves
// are listed only where no loss has left a mark. It works alone.
//
// A mark is the quickest win found so far. It is final when the sweep arrives, as long as
// no later loss would improve it; and if one would, the sweep gives up. So if it gets through,
// every score follows from those of all its moves, and only the true scores do that.
func (t *tabulation[S, O]) sweepFromLosses(step int) bool {
	r := t.readers[0]
	for r.seekAll(step); r.slide(); {
		for k, number := range r.window[:r.to] {
			known := t.cells.Get(number)
			if known.Solved() && t.rules.NeverOver {
				t.held++ // it is a key, since an unmove gave its number
				continue
			}
			s, mark := r.positions[k], known
			switch {
			case mark.Solved():
				t.job.Poll()
				if end := t.rules.Over(s); end.Solved() {
					known = end
				}
			case r.isKey(s):
				known = t.scoreByMoves(r, s, number)
			default:
				continue
			}
			if !known.Solved() {
				return false
			}
			if known != mark {
				t.cells.Set(t.job.Budget, number, known)
			}
			if known.IsLoss() && !t.markUnmoves(r, s, number, known.Parent()) {
				return false
			}
			t.held++
		}
		t.job.RaiseDone(t.numbering.Len - r.left)
	}
	return true
}

// passed reports whether the reader, which is at one number, has been at another.
func (r *reader[S, O]) passed(at, other int) bool { return (at-other)*r.step > 0 }

// scoreByMoves returns the score of s, or Unsolved if it has a move that lies ahead and is not an end.
func (t *tabulation[S, O]) scoreByMoves(r *reader[S, O], s S, number int) score.Score {
	moves, end := r.list(s)
	if end.Solved() {
		return end
	}
	best := score.LostEnd
	for i, target := range r.targets {
		switch {
		case target == numbering.None:
			best = min(best, r.outsideEnd(s, moves[i]))
		case r.passed(number, target):
			best = min(best, t.cells.Get(target))
		default: // its cell may hold a mark, which is not final
			best = min(best, r.endAt(target))
		}
	}
	if !best.Solved() {
		return score.Unsolved
	}
	return best.Parent()
}

// markUnmoves offers a win to each position with a move to s, and reports false if that comes too late for one.
func (t *tabulation[S, O]) markUnmoves(r *reader[S, O], s S, number int, win score.Score) bool {
	t.job.Poll()
	r.number(r.batch.Own(t.unmoves(r.batch.Room(), s)))
	for _, parent := range r.targets {
		// Every other score is below a win, and a longer win is below a quicker one.
		if parent == numbering.None || t.cells.Get(parent) >= win {
			continue
		}
		if r.passed(parent, number) {
			t.cells.Set(t.job.Budget, parent, win)
		} else if !r.endAt(parent).Solved() {
			return false
		}
	}
	return true
}
