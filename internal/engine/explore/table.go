package explore

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/mem/store"
)

// A Table is the scores that Solve found, by key.
type Table[S comparable] struct {
	positions *store.Store[S]
	scores    *cells.Array
}

// Len returns the number of keys.
func (t *Table[S]) Len() int { return t.positions.Len() }

// Score returns the score of a key, or Unsolved if it is not held.
func (t *Table[S]) Score(key S) score.Score {
	if number := t.positions.Find(key); number != store.None {
		return t.scores.Get(int(number))
	}
	return score.Unsolved
}

// All yields each key with its score.
func (t *Table[S]) All(yield func(S, score.Score) bool) {
	for block := range t.positions.Blocks() {
		for i, key := range t.positions.Block(block) {
			if !yield(key, t.scores.Get(block*blockSize+i)) {
				return
			}
		}
	}
}
