package heapseq

import (
	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
)

// A mexMethod takes the mex of every move. It is the method for a function, and for takes that never split.
type mexMethod[T vector.Value] struct {
	*array[T]
	list  Moves
	moves [][2]int
	seen  []int // for each value, the last heap with a move to it
}

func (l *mexMethod[T]) fill(j *job.Job, end int) bool {
	// The takes get their room for the whole array now, so that computing ahead cannot hit the limit.
	l.reserveSeen(j, min(len(l.game.Takes), cap(l.g)))
	for n := len(l.g); n < end; n++ {
		j.Poll()
		if l.game.NewMoves != nil {
			l.listMoves(j, n)
		}
		// The mex is below the last place of seen, so larger values can all share that.
		g, seen, top := l.g, l.seen, uint(len(l.seen)-1)
		for _, move := range l.moves {
			seen[min(uint(g[move[0]]^g[move[1]]), top)] = n
		}
		for _, take := range l.game.Takes {
			if take.Tokens > n {
				break
			}
			if take.Unsplit(n) {
				seen[min(uint(g[n-take.Tokens]), top)] = n
			}
		}
		value := 0
		for seen[value] == n {
			value++
		}
		if !l.push(value) {
			return false
		}
		j.AddDone(1)
	}
	return true
}

// listMoves asks the game's function, and keeps the slice that it returns for the next heap.
func (l *mexMethod[T]) listMoves(j *job.Job, heap int) {
	if l.list == nil {
		l.list = l.game.NewMoves()
	}
	moves := l.list(l.moves[:0], heap)
	if more := cap(moves) - cap(l.moves); more > 0 {
		l.work.Take(j.Budget, bytesOf[[2]int](more+more+more/4)) // for this slice and the function's own
	}
	l.moves = moves
	l.reserveSeen(j, len(moves))
}

// reserveSeen makes room for a mex of so many moves.
func (l *mexMethod[T]) reserveSeen(j *job.Job, moves int) {
	if moves+2 > len(l.seen) {
		reset(j, &l.work, &l.seen, moves+moves/4+2)
	}
}
