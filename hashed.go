package cgt

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/store"
)

// hashed is what a table from Solve holds.
type hashed[S comparable] struct {
	positions *store.Store[S]
	scores    paged.Array[score.Score]
}

func (h *hashed[S]) Len() int { return h.positions.Len() }

func (h *hashed[S]) Score(key S) score.Score {
	var number [1]uint32
	if h.positions.FindAll(number[:], []S{key}); number[0] == store.None {
		return score.Unsolved
	}
	return *h.scores.At(int(number[0]))
}

func (h *hashed[S]) All(yield func(S, score.Score) bool) {
	for block := range h.positions.Blocks() {
		for i, key := range h.positions.Block(block) {
			if !yield(key, *h.scores.At(block*blockSize + i)) {
				return
			}
		}
	}
}
