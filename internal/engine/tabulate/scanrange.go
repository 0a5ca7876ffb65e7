package tabulate

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A rangeWindow is the numbers from low on of a Range, whose scores are not in the table yet.
type rangeWindow struct {
	scores      [windowSize]score.Score
	low, lowKey uint64 // the first number, and the bits of its position
	size        uint64
	length      uint64 // of the numbering
	at, stop    int
}

func (r *reader[S, O]) scansRange() bool { return r.numbering.IsRange && r.rules.Representative == nil }

// scanRange is visit for n numbers of a Range, from low on. Positions and numbers differ
// by a constant there, and a move within the window finds its score without the table.
// That takes a position of the multiply game from 38 ns to 18.
func (s *sweeper[S, O]) scanRange(low, n int) {
	r := s.reader
	s.rangeWindow = rangeWindow{
		low: uint64(low), lowKey: r.numbering.First + uint64(low), size: uint64(n), length: uint64(r.numbering.Len), stop: n,
	}
	if s.step < 0 {
		s.at, s.stop = n-1, -1
	}
	for ; s.at != s.stop; s.at += s.step {
		s.job.Poll()
		if outcome, over := s.game.Over(s.key()); over {
			s.scores[uint(s.at)%windowSize] = s.reader.rules.EndScore(s.key(), outcome)
			continue
		}
		moves := s.reader.batch.Own(s.game.AppendMoves(s.reader.batch.Room(), s.key()))
		best := score.LostEnd
		for i := range moves {
			// Differences wrap as the type does, so one comparison tests both bounds.
			var known score.Score
			if at := raw.Truncate[S](raw.Word(&moves[i]) - s.lowKey); at < s.size {
				known = s.scores[at%windowSize]
			} else if number := raw.Truncate[S](at + s.low); number < s.length {
				known = s.cells.Get(int(number))
			} else {
				s.job.Poll()
				if outcome, over := s.game.Over(moves[i]); over {
					known = score.OfEnd(outcome)
				}
			}
			best = min(best, known)
		}
		if best == score.Unsolved || len(moves) == 0 {
			best = s.foldSlowly(moves)
			if s.blocked {
				return
			}
		}
		s.scores[uint(s.at)%windowSize] = best.Parent()
	}
	s.cells.SetRun(s.job.Budget, low, s.scores[:n])
}

func (s *sweeper[S, O]) key() (key S) {
	raw.SetWord(&key, s.lowKey+uint64(s.at))
	return key
}

// foldSlowly returns the best move in whatever is unusual: no moves, or some that
// lie ahead or are stuck outside the Range.
func (s *sweeper[S, O]) foldSlowly(moves []S) score.Score {
	if len(moves) == 0 {
		return s.reader.rules.Stuck.EndMove()
	}
	s.reader.number(moves)
	best := s.fold(s.key(), moves)
	for _, number := range s.open {
		if at := uint64(number) - s.low; at < s.size && s.scores[at].Solved() {
			best = min(best, s.scores[at])
		} else {
			best = min(best, s.reader.endAt(number))
		}
	}
	s.open = s.open[:0]
	s.blocked = !best.Solved()
	return best
}
