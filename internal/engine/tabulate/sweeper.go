package tabulate

import (
	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
)

// A sweeper is one worker of a sweep. It takes each position from the rules to
// its score in one go: a sweep has few cache misses for batches to overlap.
// Like a batch, it keeps its state out of local variables.
type sweeper[S comparable, O ~uint8] struct {
	reader *reader[S, O]
	job    *job.Job
	game   rules.Game[S, O]
	cells  *cells.Array
	step   int
	rangeWindow

	alone, blocked  bool
	scanned, looked int
	unfinished      []unfinished
	open            []int // the moves that had no score, position by position
	memory          job.Account
	_               [64]byte // keeps the next worker off this one's cache line
}

type unfinished struct {
	number int
	best   score.Score
	end    int // of its moves in open
}

// scan goes through count numbers from first. Alone, it scores the positions. Otherwise
// it only reads the table, and leaves them to finish. Progress counts on from done.
func (s *sweeper[S, O]) scan(first, count int, alone bool, done int) {
	s.alone, s.scanned, s.looked = alone, 0, 0
	r := s.reader
	for r.seek(first, count, s.step); !s.blocked && r.left > 0; {
		if alone && r.scansRange() {
			n := min(r.left, windowSize)
			s.scanRange(min(r.next, r.next+(n-1)*s.step), n)
			r.seek(r.next+n*s.step, r.left-n, s.step)
			s.scanned += n
		} else {
			r.slideKeys()
			for k := 0; k < r.to && !s.blocked; k++ {
				s.visit(r.window[k], r.positions[k])
			}
			s.scanned += r.to
		}
		s.job.RaiseDone(done + s.scanned)
		s.memory.Resize(s.job.Budget, 8*int64(3*cap(s.unfinished)+cap(s.open)))
	}
}

// visit scores a position by its moves, or keeps it for finish.
func (s *sweeper[S, O]) visit(number int, key S) {
	moves, end := s.reader.list(key)
	best := end.EndMove()
	if !end.Solved() {
		best = s.fold(key, moves)
	}
	if s.alone && len(s.open) == 0 {
		s.cells.Set(s.job.Budget, number, best.Parent())
		return
	}
	s.unfinished = append(s.unfinished, unfinished{number, best, len(s.open)})
	if s.alone {
		s.finish()
	}
}

// fold returns the least score among the reader's targets, and adds to open those that have none.
func (s *sweeper[S, O]) fold(from S, moves []S) score.Score {
	best := score.LostEnd
	s.looked += len(moves)
	for i, number := range s.reader.targets {
		if number == numbering.None {
			best = min(best, s.reader.outsideEnd(from, moves[i]))
		} else if known := s.cells.Get(number); known.Solved() {
			best = min(best, known)
		} else {
			s.open = append(s.open, number)
		}
	}
	return best
}

// finish scores the unfinished positions in turn, unless one is blocked by a move that lies ahead.
func (s *sweeper[S, O]) finish() {
	start := 0
	for _, u := range s.unfinished {
		for _, move := range s.open[start:u.end] {
			// All that comes before this position in the sweep has its score by now.
			known := s.cells.Get(move)
			if !known.Solved() {
				known = s.reader.endAt(move)
			}
			if !known.Solved() {
				s.blocked = true
				return
			}
			u.best = min(u.best, known)
		}
		s.cells.Set(s.job.Budget, u.number, u.best.Parent())
		start = u.end
	}
	s.unfinished, s.open = s.unfinished[:0], s.open[:0]
}
