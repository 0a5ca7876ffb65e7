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
	blame := func(s S, err error) error { return &cgt.PositionError{Position: s, Err: err} }
	r := &keyedRules[S]{rules.New(c.Game, c.Representative, blame), c.Layer, c.Key, c.Position}
	switch {
	case c.Game == nil || c.Layer == nil:
		panic("cgt: tablebase.Config needs a Game and a Layer")
	case (c.Key == nil) != (c.Position == nil) || c.Key == nil && !r.Layout.Integer:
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
			r.Fail(s, cgt.ErrInvalidGame, fmt.Sprintf("its Key is %#x, for which Position gives %s", key, rules.Brief(r.position(key))))
		}
		keys = append(keys, key)
	}
	return keys
}

func (r *keyedRules[S]) forWorker() layered.Rules {
	ownKeys := r.key == nil && !r.NeedsKey() && raw.Size[S]() == 8
	return &workerRules[S]{game: *r, ownKeys: ownKeys}
}

// workerRules implements layered.Rules.
type workerRules[S comparable] struct {
	game    keyedRules[S]
	ownKeys bool // a slice of moves is the slice of their keys
	moves   []S
	keys    []uint64
}

func (w *workerRules[S]) Layer(key uint64) int        { return w.game.layer(w.game.positionOf(key)) }
func (w *workerRules[S]) Over(key uint64) score.Score { return w.game.Over(w.game.positionOf(key)) }
func (w *workerRules[S]) Stuck() score.Score          { return w.game.Stuck }

func (w *workerRules[S]) Fail(key uint64, kind error, cause string) {
	w.game.Fail(w.game.positionOf(key), kind, cause)
}

func (w *workerRules[S]) Moves(j *job.Job, key uint64) []uint64 {
	moves := w.game.Game.AppendMoves(w.moves, w.game.positionOf(key))
	if len(moves) > cap(w.moves) {
		w.moves = make([]S, 0, 2*len(moves)) // not the slice that came back, which may be the game's own
	}
	if w.ownKeys {
		return raw.Recast[uint64](moves)
	}
	w.keys = w.game.appendKeys(j, w.keys[:0], moves)
	return w.keys
}
