package cgt

import (
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A batch is full at either of these.
const (
	batchMoves = 1024
	batchBytes = 1 << 18 // behind the moves' strings
)

// A batch holds the moves of several positions end to end, so that they can be
// hashed or numbered in one tight loop.
//
// Its loops keep their state in the batch: Go saves and restores every local
// variable around each call of the rules.
type batch[S comparable] struct {
	moves []S           // as keys
	ends  []int         // where the moves of each position end
	best  []score.Score // for each position, what stands for its end, or else score.LostEnd

	job       *job.Job
	rules     *rules[S]
	game      Game[S]
	positions []S
	careful   bool // each list must be weighed
	heapBytes int64
	share     job.Account
}

// expand replaces the batch by the moves of as many of the positions as fit, at least one.
func (b *batch[S]) expand(j *job.Job, r *rules[S], positions []S) {
	b.begin(j, r, positions)
	b.best = resized(b.best, len(positions))
	for i := 0; i < len(b.positions); i++ {
		b.job.Poll()
		if o, over := b.game.Over(b.positions[i]); over {
			b.ends[i], b.best[i] = len(b.moves), endMove(b.positions[i], o)
			continue
		}
		listed := b.game.AppendMoves(b.moves[len(b.moves):], b.positions[i])
		if b.best[i] = score.LostEnd; b.accept(listed) {
			b.ends[i] = len(b.moves)
		} else if b.adopt(i, listed) == 0 {
			b.best[i] = endMoves[b.rules.stuck]
		}
	}
	b.best = b.best[:len(b.positions)]
	b.finish()
}

// gather is expand for any list, such as the unmoves, with no question to Over. It leaves best alone.
func (b *batch[S]) gather(j *job.Job, r *rules[S], list func(dst []S, s S) []S, positions []S) {
	b.begin(j, r, positions)
	for i := 0; i < len(b.positions); i++ {
		b.job.Poll()
		if listed := list(b.moves[len(b.moves):], b.positions[i]); b.accept(listed) {
			b.ends[i] = len(b.moves)
		} else {
			b.adopt(i, listed)
		}
	}
	b.finish()
}

func (b *batch[S]) begin(j *job.Job, r *rules[S], positions []S) {
	if b.job != j {
		b.job, b.rules, b.game, b.careful = j, r, r.game, !r.layout.Flat()
	}
	b.positions, b.moves, b.ends, b.heapBytes = positions, b.moves[:0], resized(b.ends, len(positions)), 0
}

// accept takes in a list in the usual case: the rules put it in the room that
// they were given, and the batch is not full.
func (b *batch[S]) accept(listed []S) bool {
	used := len(b.moves)
	if n := used + len(listed); n > used && n < batchMoves && n <= cap(b.moves) && !b.careful && &listed[0] == &b.moves[:n][used] {
		b.moves = b.moves[:n]
		return true
	}
	return false
}

// adopt takes in any list as that of position i, and returns its length. The rules may
// have outgrown their room, or returned a slice of their own. A full batch ends with i.
func (b *batch[S]) adopt(i int, listed []S) int {
	if room := b.moves[len(b.moves):cap(b.moves)]; len(listed) > len(room) {
		b.moves = slices.Grow(b.moves, len(listed)+min(len(listed), batchMoves))
	}
	b.moves = append(b.moves, listed...)
	b.ends[i] = len(b.moves)
	for k := 0; b.careful && k < len(listed); k++ {
		b.heapBytes += b.rules.layout.Weight(&listed[k])
	}
	if len(b.moves) >= batchMoves || b.heapBytes >= batchBytes {
		b.positions = b.positions[:i+1]
	}
	return len(listed)
}

func (b *batch[S]) finish() {
	const numbers = 16 // the bytes that its user may keep for each move
	b.ends = b.ends[:len(b.positions)]
	b.share.Resize(b.job.Budget, int64(cap(b.moves))*int64(raw.Size[S]()+numbers)+b.heapBytes)
	if b.rules.needsKey() {
		b.rules.toKeys(b.job, b.moves)
	}
}

// release gives the batch's memory back, unless it is little.
func (b *batch[S]) release(budget *job.Budget) {
	b.share.Resize(budget, 0)
	if cap(b.moves) > 4*batchMoves || b.heapBytes > batchBytes {
		*b = batch[S]{}
	}
}

// resized returns a slice of n elements of any value, in the memory of s if they fit.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
