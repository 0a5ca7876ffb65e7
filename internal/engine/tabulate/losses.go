package tabulate

// A sweep from the losses: each loss marks its unmoves as wins, so that moves are listed only
// where no loss has left a mark. It works alone.
//
// A mark is the quickest win found so far. It is final when the sweep arrives, as long as
// no later loss would improve it; and if one would, the sweep gives up. So if it gets through,
// every score follows from those of all its moves, and only the true scores do that.
//
// A loss with no number leaves no mark. The sweep looks for one among the moves of a sample
// of the marked positions, which also tells how much work the marks save.

import (
	"math/rand/v2"
	"runtime"

	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/graph/score"
)

const (
	// The sample is every marked position until it has so many moves, and every one among the last
	// numbers, since moves leave a numbering most often at its edges.
	firstSampledMoves = 1 << 15
	lastSampled       = 64
	// Between those, it passes over so many marked positions for each move that it lists.
	skippedPerMove = 8

	// The sweep compares its work with a plain sweep's after each of so many stretches.
	stretches    = 32
	leastStretch = 1024
	rangeSpeedUp = 4 // of a move in scanRange, where the rules cost nothing
	listingWork  = 3 // a call of the rules, in moves
)

// A lossSweep is the sweeps from the losses of one tabulation.
type lossSweep[S comparable, O ~uint8] struct {
	*tabulation[S, O]
	reader  *reader[S, O]
	rng     *rand.Rand
	useless bool // in either direction: a plain sweep is quicker, or a loss has no number

	unsampled    int // marked positions until the next of the sample
	sampledMoves int
	tally
}

// A tally is the work of a stretch, in moves.
type tally struct {
	unmarked, marking      int64 // listing the moves of unmarked positions, and the unmoves of losses
	marked                 int64
	samples, workInSamples int64 // with a share of the earlier stretches'
}

func (t *tabulation[S, O]) newLossSweep() *lossSweep[S, O] {
	return &lossSweep[S, O]{tabulation: t, reader: t.readers[0], rng: rand.New(rand.NewPCG(1, 1))}
}

// sweep reports whether it got through.
func (l *lossSweep[S, O]) sweep(step int) bool {
	r, n := l.reader, l.numbering.Len
	l.tally, l.unsampled, l.sampledMoves = tally{}, 0, 0
	stretchStart := n
	for r.seekAll(step); !l.useless && r.slide(); {
		for k, number := range r.window[:r.to] {
			if !l.visit(r.positions[k], number) {
				return false
			}
		}
		if stretchStart-r.left >= max(n/stretches, leastStretch) {
			l.useless = l.useless || l.restartPays()
			l.tally = tally{samples: (l.samples + 1) / 2, workInSamples: (l.workInSamples + 1) / 2}
			l.unsampled, stretchStart = 0, r.left
		}
		l.job.RaiseDone(n - r.left)
	}
	return !l.useless
}

// visit scores a position, and reports false if the sweep must give up.
func (l *lossSweep[S, O]) visit(s S, number int) bool {
	mark := l.cells.Get(number)
	known := mark
	switch {
	case mark.Solved(): // it is a key, since an unmove gave its number
		l.marked++
		l.unsampled--
		if l.unsampled < 0 || l.reader.left < lastSampled {
			l.sample(s)
		}
		if l.rules.NeverOver {
			break
		}
		l.job.Poll()
		if end := l.rules.Over(s); end.Solved() {
			known = end
		}
	case l.reader.isKey(s):
		known = l.scoreByMoves(s, number)
	default:
		return true
	}
	l.held++
	if known == mark {
		return known.Solved()
	}
	l.cells.Set(l.job.Budget, number, known)
	return !known.IsLoss() || l.markUnmoves(s, number, known.Parent())
}

// sample checks the moves of a marked position that leave the numbering.
func (l *lossSweep[S, O]) sample(s S) {
	moves, _ := l.reader.list(s)
	for i, target := range l.reader.targets[:len(moves)] {
		if target == numbering.None {
			l.outsideEnd(s, moves[i])
		}
	}
	l.samples++
	l.workInSamples += int64(listingWork + len(moves))
	l.unsampled = 0
	if l.sampledMoves < firstSampledMoves {
		l.sampledMoves += len(moves) + 1
	} else {
		l.unsampled = l.rng.IntN(2 * skippedPerMove * (listingWork + len(moves)))
	}
}

func (l *lossSweep[S, O]) outsideEnd(from, to S) score.Score {
	end := l.reader.outsideEnd(from, to)
	l.useless = l.useless || end.IsLoss()
	return end
}

// restartPays reports whether a plain sweep of all the numbers is less work than the
// rest of this one, judging both by the last stretch.
func (l *lossSweep[S, O]) restartPays() bool {
	own := float64(l.unmarked + l.marking + l.marked)
	plain := float64(l.unmarked) + float64(l.marked)*float64(l.workInSamples+listingWork)/float64(l.samples+1)
	plain /= float64(min(l.job.WorkerCount(), runtime.GOMAXPROCS(0)))
	if l.reader.scansRange() {
		plain /= rangeSpeedUp
	}
	return plain*float64(l.numbering.Len) < own*float64(l.reader.left)
}

// passed reports whether the reader, which is at one number, has been at another.
func (r *reader[S, O]) passed(at, other int) bool { return (at-other)*r.step > 0 }

// scoreByMoves returns the score of s, or Unsolved if it has a move that lies ahead and is not an end.
func (l *lossSweep[S, O]) scoreByMoves(s S, number int) score.Score {
	r := l.reader
	moves, end := r.list(s)
	l.unmarked += int64(listingWork + len(moves))
	if end.Solved() {
		return end
	}
	best := score.LostEnd
	for i, target := range r.targets {
		switch {
		case target == numbering.None:
			best = min(best, l.outsideEnd(s, moves[i]))
		case r.passed(number, target):
			best = min(best, l.cells.Get(target))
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
func (l *lossSweep[S, O]) markUnmoves(s S, number int, win score.Score) bool {
	r := l.reader
	l.job.Poll()
	r.number(r.batch.Own(l.unmoves(r.batch.Room(), s)))
	l.marking += int64(listingWork + len(r.targets))
	for _, predecessor := range r.targets {
		// Every other score is below a win, and a longer win is below a quicker one.
		if predecessor == numbering.None || l.cells.Get(predecessor) >= win {
			continue
		}
		if r.passed(predecessor, number) {
			l.cells.Set(l.job.Budget, predecessor, win)
		} else if !r.endAt(predecessor).Solved() {
			return false
		}
	}
	return true
}
