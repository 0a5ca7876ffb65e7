package cgt

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/store"
)

// explored is the positions that a search has met, numbered as they came.
type explored[S comparable] struct {
	rules     *rules[S]
	job       *job.Job
	positions *store.Store[S]
	scores    *paged.Array[score.Score] // the search's, by number
	batch     batch[S]
	numbers   []uint32
}

// resume readies the positions for a job, whatever became of the one before.
func (e *explored[S]) resume(j *job.Job, scores *paged.Array[score.Score]) {
	if e.job == j {
		return
	}
	if e.positions == nil {
		e.positions = store.New[S]()
	}
	e.job, e.scores = j, scores
	e.positions.Refresh(j)
	e.scores.Reserve(j, e.positions.End())
}

// find returns the numbers of keys, or store.None, until the next call.
func (e *explored[S]) find(keys []S) []uint32 {
	e.numbers = resized(e.numbers, len(keys))
	e.positions.FindAll(e.numbers, keys)
	return e.numbers
}

// add returns the numbers of keys, until the next call, and gives new keys one.
func (e *explored[S]) add(keys []S) []uint32 {
	e.numbers = resized(e.numbers, len(keys))
	before := e.positions.End()
	e.positions.AddAll(e.job, e.numbers, keys)
	e.scores.Reserve(e.job, e.positions.End())
	e.job.AddDone(e.positions.End() - before)
	return e.numbers
}

// score returns what is known of a number.
func (e *explored[S]) score(number uint32) score.Score {
	if uint(number) < uint(e.scores.Len()) {
		return *e.scores.At(int(number))
	}
	return score.Unsolved
}

// rest lets go of a finished job. If that ran out of memory, the positions that
// it left unsolved are dropped, so that other questions have room.
func (e *explored[S]) rest(b *job.Budget, full bool) {
	e.job = nil
	e.batch.release(b)
	if cap(e.numbers) > 4*batchMoves {
		e.numbers = nil
	}
	if !full || e.positions == nil {
		return
	}
	kept := 0
	e.positions.Keep(b, func(number int) bool {
		s := e.score(uint32(number))
		if s.Solved() {
			*e.scores.At(kept) = s
			kept++
		}
		return s.Solved()
	})
	e.scores.Clear(kept, e.scores.Len())
}
