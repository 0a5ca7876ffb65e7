package tablebase

import (
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered"
	"github.com/cgt/cgt/internal/mem/raw"
)

// workerRules implements layered.Rules. It calls each function of the game in a loop of its own.
type workerRules[S comparable] struct {
	game        keyedRules[S]
	appendMoves func(dst []S, s S) []S
	words       bool // a position is its own key, bit for bit

	batch     rules.Batch[S, cgt.Outcome]
	batchLen  int // a little more than the positions that filled the last batch
	positions []S
	keys      []uint64
	layers    []int
}

func (r *keyedRules[S]) forWorker() layered.Rules {
	return &workerRules[S]{game: *r, appendMoves: r.Game.AppendMoves, words: r.key == nil && raw.Size[S]() == 8, batchLen: 1}
}

// positionsOf returns the positions with some keys, until the next call.
func (w *workerRules[S]) positionsOf(j *job.Job, keys []uint64) []S {
	if w.words {
		return raw.Recast[S](keys)
	}
	w.positions = slices.Grow(w.positions[:0], len(keys))[:len(keys)]
	positions := w.positions
	if w.game.position == nil {
		for i, key := range keys {
			raw.SetWord(&positions[i], key)
		}
		return positions
	}
	for i, key := range keys {
		j.Poll()
		positions[i] = w.game.position(key)
	}
	return positions
}

func (w *workerRules[S]) Layers(j *job.Job, keys []uint64) []int {
	return w.layersOf(j, w.positionsOf(j, keys))
}

func (w *workerRules[S]) MoveLayers(j *job.Job) []int { return w.layersOf(j, w.batch.Moves) }

func (w *workerRules[S]) layersOf(j *job.Job, positions []S) []int {
	w.layers = slices.Grow(w.layers[:0], len(positions))[:len(positions)]
	for i := range positions {
		j.Poll()
		w.layers[i] = w.game.layer(positions[i])
	}
	return w.layers
}

func (w *workerRules[S]) AppendUnfinished(j *job.Job, dst, keys []uint64) []uint64 {
	for i, s := range w.positionsOf(j, keys) {
		j.Poll()
		if outcome, over := w.game.Game.Over(s); over {
			w.game.EndScore(s, outcome) // which checks it
		} else {
			dst = append(dst, keys[i])
		}
	}
	return dst
}

func (w *workerRules[S]) Moves(j *job.Job, keys []uint64) (moves []uint64, ends []int) {
	b := &w.batch
	b.Start(j, w.game.Rules)
	b.Gather(w.appendMoves, w.positionsOf(j, keys[:min(len(keys), w.batchLen)]))
	b.ToKeys()
	if len(keys) >= w.batchLen {
		w.batchLen = min(len(b.Ends)+len(b.Ends)/2+1, rules.BatchLen[S]())
	}
	if w.words {
		return raw.Recast[uint64](b.Moves), b.Ends
	}
	w.keys = slices.Grow(w.keys[:0], len(b.Moves))[:len(b.Moves)]
	w.game.setKeys(j, w.keys, b.Moves)
	return w.keys, b.Ends
}

func (w *workerRules[S]) IsStored(key uint64) bool {
	return w.game.keyOf(w.game.Key(w.game.positionOf(key))) == key
}

func (w *workerRules[S]) Over(key uint64) score.Score { return w.game.Over(w.game.positionOf(key)) }
func (w *workerRules[S]) Stuck() score.Score          { return w.game.Stuck }

func (w *workerRules[S]) Fail(key uint64, kind error, cause string) {
	job.FailAt(w.game.positionOf(key), kind, cause)
}

// Generic code is compiled in the user's package, which can inline a helper from internal/ only
// if this package has inlined it too. These instances do that, and the linker drops them.
var (
	_ = Open[int32]
	_ = Open[[2]int64]
)
