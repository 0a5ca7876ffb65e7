package cgttest_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/minimax"
)

// pile is the game where a move takes one or two counters, and each is a point.
type pile struct {
	over  func(n int) (int, bool)
	moves func(dst []minimax.Move[int], n int) []minimax.Move[int]
}

func (g pile) Over(n int) (int, bool) {
	if g.over != nil {
		return g.over(n)
	}
	return 0, n == 0
}

func (g pile) AppendMoves(dst []minimax.Move[int], n int) []minimax.Move[int] {
	if g.moves != nil {
		return g.moves(dst, n)
	}
	for take := 1; take <= min(n, 2); take++ {
		dst = append(dst, minimax.Move[int]{To: n - take, Gain: int32(take)})
	}
	return dst
}

func ExampleTestScored() {
	// The mover can always take two counters or the last, but does not always end ahead.
	opts := &minimax.Options[int]{Bounds: func(n int) (lo, hi int) { return 1, n }}
	fmt.Println(cgttest.TestScored(pile{}, opts, 5))
	// Output:
	// cgt: invalid game: Bounds must hold the score, but are 1 and 4 where the score is 0 (at position 4)
}

func TestScoredFaults(t *testing.T) {
	type options = minimax.Options[int]
	type moves = []minimax.Move[int]
	calls := 0
	count := func() int {
		calls++
		return calls
	}
	only := func(from, to int) options {
		return options{Representative: func(n int) int {
			if n == from {
				return to
			}
			return n
		}}
	}
	twins := func(second minimax.Move[int]) pile { // 9 leads to 1 and 2, which differ only in their one move
		return pile{moves: func(dst moves, n int) moves {
			return append(dst, map[int]moves{9: {{To: 1}, {To: 2}}, 1: {{}}, 2: {second}}[n]...)
		}}
	}
	for _, c := range []struct {
		law  string
		game pile
		opts options
	}{
		{"Over must answer the same", pile{over: func(int) (int, bool) { return count(), true }}, options{}},
		{"AppendMoves must answer the same", pile{moves: func(dst moves, _ int) moves { return append(dst, minimax.Move[int]{Gain: int32(count())}) }}, options{}},
		{"Bounds must answer the same", pile{}, options{Bounds: func(int) (int, int) { return -99, 99 + count() }}},
		{"Over's score must be within", pile{over: func(int) (int, bool) { return minimax.MaxScore + 1, true }}, options{}},
		{"a gain must be within", pile{moves: func(dst moves, _ int) moves { return append(dst, minimax.Move[int]{Gain: math.MinInt32}) }}, options{}},
		{"estimate must be within", pile{}, options{Evaluate: func(int) int { return math.MaxInt }}},
		{"Bounds must be in order", pile{}, options{Bounds: func(int) (int, int) { return 1, 0 }}},
		{"where the score is 2", pile{}, options{Bounds: func(int) (int, int) { return -9, 1 }}},
		{"to one", pile{}, options{Representative: func(n int) int { return n + 1 }}},
		{"must keep Over", pile{}, only(1, 0)},
		{"must keep the moves", pile{}, only(5, 4)},
		{"must keep the moves", twins(minimax.Move[int]{Gain: 1}), only(2, 1)},
		{"must keep the moves", twins(minimax.Move[int]{Again: true}), only(2, 1)},
	} {
		err := cgttest.TestScored(c.game, &c.opts, 9)
		if _, named := errors.AsType[*cgt.PositionError](err); !named || !errors.Is(err, cgt.ErrInvalidGame) || !strings.Contains(err.Error(), c.law) {
			t.Errorf("got %v, want %q", err, c.law)
		}
	}
	if err := cgttest.TestScored(twins(minimax.Move[int]{}), new(only(2, 1)), 9); err != nil {
		t.Errorf("a true symmetry: %v", err)
	}
}

func TestScoredGamesThatCannotBeSolved(t *testing.T) {
	circle := pile{moves: func(dst []minimax.Move[int], n int) []minimax.Move[int] {
		return append(dst, minimax.Move[int]{To: n%7 + 1, Gain: 5})
	}}
	endless := pile{moves: func(dst []minimax.Move[int], n int) []minimax.Move[int] {
		return append(dst, minimax.Move[int]{To: n + 1, Gain: 5})
	}}
	for name, g := range map[string]pile{"a circle": circle, "an endless game": endless} {
		opts := &minimax.Options[int]{Workers: 2, Bounds: func(int) (int, int) { return -9, 9 }}
		if err := cgttest.TestScored(g, opts, 1); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		opts.Bounds = func(int) (int, int) { return -2, 2 }
		if err := cgttest.TestScored(g, opts, 1); err == nil || !strings.Contains(err.Error(), "from 3 to 7") {
			t.Errorf("%s with bounds that its moves belie: %v", name, err)
		}
	}
	if err := cgttest.TestScored(circle, nil); err == nil {
		t.Error("no start, and no error")
	}
}
