package partizan_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
	"github.com/cgt/cgt/partizan/boards"
)

var ctx = context.Background()

func must[T any](v T, err error) T { return testkit.Must(v, err) }

// scaled returns n, or a tenth of it in a short run.
func scaled(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got the error %v, want %v", what, got, want)
	}
}

// boardValue evaluates a board of one of the rule sets.
func boardValue(ctx context.Context, u *partizan.Universe, rules, board string) (partizan.Value, error) {
	return boards.NewEvaluator(u).Value(ctx, must(boards.Parse(rules, board)))
}

// rules is a Game made of two functions.
type rules[S comparable] struct{ left, right func(dst []S, s S) []S }

func (r rules[S]) AppendLeft(dst []S, s S) []S  { return r.left(dst, s) }
func (r rules[S]) AppendRight(dst []S, s S) []S { return r.right(dst, s) }

// impartial returns the game in which both sides have these moves.
func impartial[S comparable](moves func(dst []S, s S) []S) partizan.Game[S] {
	return rules[S]{moves, moves}
}

// bornBy returns the values born by a day: those of the games whose options are
// sets of earlier values, no two of them comparable.
func bornBy(u *partizan.Universe, day int) []value { return algebraOf(u).bornBy(day) }

func (a algebra[T]) bornBy(day int) []T {
	if day < 0 {
		return nil
	}
	sets := [][]T{nil}
	for _, g := range a.bornBy(day - 1) {
		for _, set := range sets {
			if !slices.ContainsFunc(set, func(h T) bool { return a.compare(g, h) != partizan.Confused }) {
				sets = append(sets, append([]T{g}, set...))
			}
		}
	}
	var born []T
	seen := map[T]bool{}
	for i := range len(sets) * len(sets) {
		if g := a.build(sets[i/len(sets)], sets[i%len(sets)]); !seen[g] {
			seen[g] = true
			born = append(born, g)
		}
	}
	return born
}
