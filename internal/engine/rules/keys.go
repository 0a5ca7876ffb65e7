package rules

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// Keys turns positions into the ones that are stored, for any kind of game.
type Keys[S comparable] struct {
	Representative func(S) S // may be nil
	Layout         raw.Layout[S]
}

// NewKeys returns the keys of a game with the given symmetry, which may be nil.
func NewKeys[S comparable](representative func(S) S) Keys[S] {
	return Keys[S]{representative, raw.LayoutOf[S]()}
}

// NeedsKey reports whether Key can do more than return its argument.
func (k *Keys[S]) NeedsKey() bool { return k.Representative != nil || k.Layout.MayBeNaN }

// Key returns the position that is stored for s. It ends the job if that is not equal to itself.
func (k *Keys[S]) Key(s S) S {
	if k.Representative != nil {
		s = k.Representative(s)
	}
	if same := s; k.Layout.MayBeNaN && s != same {
		job.FailAt(s, job.ErrInvalidGame, "the position is not equal to itself; it must hold no NaN")
	}
	return s
}

// ToKeys replaces each position by its key.
func (k *Keys[S]) ToKeys(j *job.Job, positions []S) {
	switch {
	case k.Layout.MayBeNaN:
		for i := range positions {
			j.Poll()
			positions[i] = k.Key(positions[i])
		}
	case k.Representative != nil:
		for i := range positions {
			j.Poll()
			positions[i] = k.Representative(positions[i])
		}
	}
}
