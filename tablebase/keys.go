package tablebase

import (
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/job"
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
	return integerKey(s, r.Layout.Signed)
}

// integerKey extends the sign of an integer, so that an int has the same key on every platform.
func integerKey[S comparable](s S, signed bool) uint64 {
	word, unused := raw.Word(&s), 64-8*min(raw.Size[S](), 8)
	if signed {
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

// setKeys sets keys[i] to the key of positions[i], which is a representative.
func (r *keyedRules[S]) setKeys(j *job.Job, keys []uint64, positions []S) {
	keys = keys[:len(positions)]
	if signed := r.Layout.Signed; r.key == nil {
		for i, s := range positions {
			keys[i] = integerKey(s, signed)
		}
		return
	}
	for i, s := range positions {
		j.Poll()
		keys[i] = r.key(s)
		if back := r.position(keys[i]); back != s {
			job.FailAt(s, cgt.ErrInvalidGame, fmt.Sprintf("its Key is %#x, for which Position gives %s", keys[i], rules.Brief(back)))
		}
	}
}

// storedKeys returns the keys of the representatives of some positions.
func (r *keyedRules[S]) storedKeys(j *job.Job, positions []S) []uint64 {
	keys := make([]uint64, len(positions))
	var batch []S
	for first := 0; first < len(positions); first += len(batch) {
		batch = append(batch[:0], positions[first:min(first+rules.BatchLen[S](), len(positions))]...)
		r.ToKeys(j, batch)
		r.setKeys(j, keys[first:], batch)
	}
	return keys
}
