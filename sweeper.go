package cgt

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A sweeper is one worker of a sweep. It takes each position from the rules to
// its score in one go: a sweep has few cache misses for batches to overlap.
// Like a batch, it keeps its state out of local variables.
type sweeper[S comparable] struct {
	reader *reader[S]
	job    *job.Job
	game   Game[S]
	cells  *cells.Array
	room   []S // for the moves of one position

	// For scanRange: a window of the numbers from low on, whose scores are not in the table yet.
	scores         [windowSize]score.Score
	low, length    uint64 // the length is that of the numbering
	lowKey, window uint64 // the position of number low, and the count of numbers
	at, stop, step int

	alone, blocked  bool
	scanned, looked int
	unfinished      []unfinished
	open            []int // the moves that had no score, position by position
	share           job.Account
	_               [64]byte
}

type unfinished struct {
	number int
	best   score.Score
	end    int // of its moves in open
}

func newSweeper[S comparable](r *reader[S], table *cells.Array) *sweeper[S] {
	return &sweeper[S]{reader: r, job: r.job, game: r.game, cells: table, length: uint64(r.numbering.len)}
}

// scan goes through count numbers from first. Alone, it scores the positions. Otherwise
// it only reads the table, and leaves them to finish. Progress counts on from done.
func (s *sweeper[S]) scan(first, count, step int, alone bool, done int) {
	s.alone, s.step, s.scanned, s.looked = alone, step, 0, 0
	r := s.reader
	for r.seek(first, count, step); !s.blocked && r.left > 0; {
		if alone && r.numbering.isRange && r.rules.representative == nil {
			n := min(r.left, windowSize)
			s.scanRange(min(r.next, r.next+(n-1)*step), n)
			r.seek(r.next+n*step, r.left-n, step)
			s.scanned += n
		} else {
			r.slide()
			for k := 0; k < r.to && !s.blocked; k++ {
				s.visit(r.window[k], r.keys[k])
			}
			s.scanned += r.to
		}
		s.job.RaiseDone(done + s.scanned)
		s.share.Resize(s.job.Budget, int64(cap(s.room))*int64(raw.Size[S]())+8*int64(3*cap(s.unfinished)+cap(s.open)))
	}
}

func (s *sweeper[S]) visit(number int, key S) {
	s.job.Poll()
	if o, over := s.game.Over(key); over {
		s.settle(number, endMove(key, o))
	} else {
		s.settle(number, s.fold(key, s.game.AppendMoves(s.room[:0], key)))
	}
}

// scanRange is visit for n numbers of a Range, from low on. Positions and numbers differ
// by a constant there, and a move within the window finds its score without the table.
// Whatever is unusual goes the long way.
func (s *sweeper[S]) scanRange(low, n int) {
	s.low, s.lowKey, s.at, s.stop = uint64(low), s.reader.numbering.first+uint64(low), 0, n
	if clear(s.scores[:]); s.step < 0 {
		s.at, s.stop = n-1, -1
	}
	for s.window = uint64(n); s.at != s.stop; s.at += s.step {
		s.job.Poll()
		best := score.LostEnd
		if o, over := s.game.Over(s.key()); over {
			best = endMove(s.key(), o)
		} else if moves := s.game.AppendMoves(s.room[:0], s.key()); len(moves) == 0 {
			best = endMoves[s.reader.rules.stuck]
		} else {
			if len(moves) > len(s.room) || &moves[0] != &s.room[0] {
				moves = s.adopt(moves)
			}
			for i := range moves {
				var known score.Score
				if at := raw.Truncate[S](raw.Word(&moves[i]) - s.lowKey); at < s.window {
					known = s.scores[at%windowSize]
				} else if number := raw.Truncate[S](at + s.low); number < s.length {
					known = s.cells.Get(int(number))
				} else if o, over := s.game.Over(moves[i]); over && o <= Win {
					known = endScores[o]
				}
				best = min(best, known)
			}
			if best == score.Unsolved {
				if best = s.foldSlowly(moves); s.blocked {
					return
				}
			}
		}
		s.scores[uint(s.at)%windowSize] = best.Parent()
	}
	s.cells.SetRun(s.job.Budget, low, s.scores[:n])
}

func (s *sweeper[S]) key() (key S) {
	raw.SetWord(&key, s.lowKey+uint64(s.at))
	return key
}

// foldSlowly is fold for scanRange, with the open moves looked up in the window or asked of the rules.
func (s *sweeper[S]) foldSlowly(moves []S) score.Score {
	best := s.fold(s.key(), moves)
	for _, number := range s.open {
		if at := uint64(number) - s.low; at < s.window && s.scores[at].Solved() {
			best = min(best, s.scores[at])
		} else {
			best = min(best, s.endAhead(number))
		}
	}
	s.open, s.blocked = s.open[:0], !best.Solved()
	return best
}

// adopt copies moves to the room, since a slice of the game's own would not outlast its next call.
func (s *sweeper[S]) adopt(moves []S) []S {
	if len(moves) > len(s.room) {
		s.room = make([]S, 2*len(moves))
	}
	return s.room[:copy(s.room, moves)]
}

// fold returns the least score among the moves from a position, and adds to open those that have none.
func (s *sweeper[S]) fold(from S, moves []S) score.Score {
	rules, best := s.reader.rules, score.LostEnd
	if len(moves) == 0 {
		return endMoves[rules.stuck]
	}
	s.looked += len(moves)
	for _, move := range s.adopt(moves) {
		if rules.needsKey() {
			s.job.Poll()
			move = rules.key(move)
		}
		if number := s.reader.numbering.index(move); number == unnumbered {
			s.job.Poll()
			best = min(best, endScores[rules.outsideEnd(from, move)])
		} else if known := s.cells.Get(number); known.Solved() {
			best = min(best, known)
		} else {
			s.open = append(s.open, number)
		}
	}
	return best
}

// settle scores a position by its best move and its open ones, or keeps it for finish.
func (s *sweeper[S]) settle(number int, best score.Score) {
	if s.alone && len(s.open) == 0 {
		s.cells.Set(s.job.Budget, number, best.Parent())
		return
	}
	if s.unfinished = append(s.unfinished, unfinished{number, best, len(s.open)}); s.alone {
		s.finish()
	}
}

// finish scores the unfinished positions in turn, unless one is blocked by a move that lies ahead.
func (s *sweeper[S]) finish() {
	start := 0
	for _, u := range s.unfinished {
		for _, move := range s.open[start:u.end] {
			known := s.cells.Get(move)
			if known == score.Unsolved {
				known = s.endAhead(move)
			}
			u.best = min(u.best, known)
		}
		if s.blocked = !u.best.Solved(); s.blocked {
			break
		}
		s.cells.Set(s.job.Budget, u.number, u.best.Parent())
		start = u.end
	}
	s.unfinished, s.open = s.unfinished[:0], s.open[:0]
}

// endAhead returns the score of a number that the sweep has not reached, if it is an end.
func (s *sweeper[S]) endAhead(number int) score.Score {
	s.job.Poll()
	if position, ok := s.reader.numbering.indexer.At(number); ok {
		if o, end := s.reader.rules.end(position); end {
			return endScores[o]
		}
	}
	return score.Unsolved
}
