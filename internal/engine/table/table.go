// Package table has the two kinds of finished table, and saves and loads either.
package table

import (
	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/mem/store"
)

// Holdings is the scores in any table, by key.
type Holdings[S comparable] interface {
	Len() int
	Score(key S) score.Score // Unsolved if it is not held
	All(yield func(S, score.Score) bool)
}

// ScoreOf returns the score of s in a table, or Unsolved if it is neither held nor an end.
func ScoreOf[S comparable, O ~uint8](r *rules.Rules[S, O], held Holdings[S], s S) score.Score {
	if known := held.Score(r.Key(s)); known.Solved() {
		return known
	}
	return r.End(s)
}

// Stored returns the table of the keys in a store, given their scores by number.
func Stored[S comparable](keys *store.Frozen[S], scores *cells.Array) Holdings[S] {
	return &stored[S]{keys, scores}
}

type stored[S comparable] struct {
	keys   *store.Frozen[S]
	scores *cells.Array
}

func (t *stored[S]) Len() int { return t.keys.Len() }

func (t *stored[S]) Score(key S) score.Score {
	if number := t.keys.Find(key); number != store.None {
		return t.scores.Get(int(number))
	}
	return score.Unsolved
}

func (t *stored[S]) All(yield func(S, score.Score) bool) {
	for number, key := range t.keys.All {
		if !yield(key, t.scores.Get(number)) {
			return
		}
	}
}

// Cells is scores by number.
type Cells interface {
	Get(i int) score.Score
	All(yield func(i int, s score.Score) bool)
}

// Numbered returns the table of the positions whose cells are solved, of which there are count.
func Numbered[S comparable](n *numbering.Numbering[S], scores Cells, count int) Holdings[S] {
	return &numbered[S]{n, scores, count}
}

type numbered[S comparable] struct {
	numbering *numbering.Numbering[S]
	scores    Cells
	count     int
}

func (t *numbered[S]) Len() int { return t.count }

func (t *numbered[S]) Score(key S) score.Score {
	if i := t.numbering.Index(key); i != numbering.None {
		return t.scores.Get(i)
	}
	return score.Unsolved
}

func (t *numbered[S]) All(yield func(S, score.Score) bool) {
	var cursor numbering.Cursor[S]
	t.scores.All(func(i int, known score.Score) bool { return yield(cursor.At(t.numbering, i), known) })
}
