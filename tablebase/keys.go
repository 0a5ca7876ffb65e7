package tablebase

import (
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered"
	"github.com/cgt/cgt/internal/mem/raw"
)

// keyedRules is a game whose positions have keys and layers.
type keyedRules[S comparable] struct {
	*rules.Rules[S, cgt.Outcome]
	layer    func(S) int
	key      func(S) uint64 // nil, like position, where an integer is its own key
	position func(uint64) S
}

func newKeyedRules[S comparable](c Config[S]) *keyedRules[S] {
	if c.Game == nil || c.Layer == nil {
		panic("cgt: tablebase.Config needs a Game and a Layer")
	}
	r := &keyedRules[S]{rules.New(c.Game, c.Representative), c.Layer, c.Key, c.Position}
	if (c.Key == nil) != (c.Position == nil) || c.Key == nil && !r.Layout.Integer {
		panic("cgt: tablebase.Config needs both Key and Position, or neither where positions are integers")
	}
	return r
}

func (r *keyedRules[S]) keyOf(s S) uint64 {
	if r.key != nil {
		return r.key(s)
	}
	word := raw.Word(&s)
	if r.Layout.Signed {
		// With its sign extended, an int has the same key on every platform.
		unused := 64 - 8*raw.Size[S]()
		return uint64(int64(word<<unused) >> unused)
	}
	return word
}

func (r *keyedRules[S]) positionOf(key uint64) (s S) {
	if r.position != nil {
		return r.position(key)
	}
	raw.SetWord(&s, key)
	return s
}

// appendKeys appends the keys that are stored for some positions.
func (r *keyedRules[S]) appendKeys(j *job.Job, keys []uint64, positions []S) []uint64 {
	for _, s := range positions {
		j.Poll()
		s = r.Key(s)
		key := r.keyOf(s)
		if r.position != nil && r.position(key) != s {
			job.FailAt(s, cgt.ErrInvalidGame, fmt.Sprintf("its Key is %#x, for which Position gives %s", key, rules.Brief(r.position(key))))
		}
		keys = append(keys, key)
	}
	return keys
}

func (r *keyedRules[S]) forWorker() layered.Rules {
	return &workerRules[S]{game: *r, words: r.key == nil && raw.Size[S]() == 8}
}

// workerRules implements layered.Rules.
type workerRules[S comparable] struct {
	game             keyedRules[S]
	words            bool // a position is its own key, bit for bit
	positions, moves []S
	keys             []uint64
	layers           []int
}

// positionsOf returns the positions with some keys, until the next call.
func (w *workerRules[S]) positionsOf(j *job.Job, keys []uint64) []S {
	if w.words {
		return raw.Recast[S](keys)
	}
	w.positions = w.positions[:0]
	for _, key := range keys {
		j.Poll()
		w.positions = append(w.positions, w.game.positionOf(key))
	}
	return w.positions
}

func (w *workerRules[S]) Layers(j *job.Job, keys []uint64) []int {
	layers := w.layers[:0]
	for _, s := range w.positionsOf(j, keys) {
		j.Poll()
		layers = append(layers, w.game.layer(s))
	}
	w.layers = layers
	return layers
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

func (w *workerRules[S]) EachMoves(j *job.Job, keys []uint64, f func(moves []uint64)) {
	for _, s := range w.positionsOf(j, keys) {
		j.Poll()
		moves := w.game.Game.AppendMoves(w.moves, s)
		if len(moves) > cap(w.moves) {
			w.moves = make([]S, 0, 2*len(moves)) // not the slice that came back, which may be the game's own
		}
		if w.words && w.game.Representative == nil {
			f(raw.Recast[uint64](moves))
		} else {
			w.keys = w.game.appendKeys(j, w.keys[:0], moves)
			f(w.keys)
		}
	}
}

func (w *workerRules[S]) IsStored(key uint64) bool {
	return w.game.keyOf(w.game.Key(w.game.positionOf(key))) == key
}

func (w *workerRules[S]) Over(key uint64) score.Score { return w.game.Over(w.game.positionOf(key)) }
func (w *workerRules[S]) Stuck() score.Score          { return w.game.Stuck }

func (w *workerRules[S]) Fail(key uint64, kind error, cause string) {
	job.FailAt(w.game.positionOf(key), kind, cause)
}
