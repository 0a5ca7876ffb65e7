package match_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
)

func TestCompare(t *testing.T) {
	// After a move of chance, player 1 chooses: to win, to lose, to draw, or to let a third player win.
	c := newChart(node{match.Chance, []int{1}}, node{1, []int{2, 3, 4, 5}}, node{1, nil}, node{0, nil}, node{-1, nil}, node{2, nil})
	from := start(c, 0, 1)
	compare := func(games, a, b int) (match.Tally, error) {
		return match.Compare(ctx, from, nil, games, always[int](a), always[int](b))
	}
	testkit.Equal(t, "both win as player 1", testkit.Must(compare(5, 2, 2)), match.Tally{Wins: 2, Losses: 3})
	testkit.Equal(t, "a draws and b loses", testkit.Must(compare(5, 4, 3)), match.Tally{Wins: 3, Draws: 2})
	for move, want := range map[int]error{5: cgt.ErrInvalidGame, 9: cgt.ErrIllegalMove} {
		tally, err := compare(5, move, 2)
		testkit.WantError(t, err, want)
		testkit.Equal(t, "the tally so far", tally, match.Tally{Losses: 1})
	}
	testkit.Equal(t, "the history of from", from.History(), []int{1})
}

func TestComparePlaysCopiesWithTheirHistory(t *testing.T) {
	from := start(walking{}, trail{}, 1, 2)
	_, err := match.Compare(ctx, from, nil, 1, func(_ context.Context, m *match.Match[trail, int]) (int, error) {
		testkit.Equal(t, "Undo", []bool{m.Undo(), m.Undo(), m.Undo()}, []bool{true, true, false})
		testkit.Must(0, m.Play(0))
		return 0, match.ErrQuit
	}, nil)
	testkit.WantError(t, err, match.ErrQuit)
	testkit.Equal(t, "from", fmt.Sprint(from.Position(), from.History(), from.Undo(), from.Position()), "{[1 2]} [1 2] true {[1]}")

	// The position has come twice, so each game is drawn by its first move.
	moves := 0
	loop := funcs[int, int]{play: func(*int, int) { moves++ }}
	tally := testkit.Must(match.Compare(ctx, start(loop, 0, 0), nil, 4, always[int](0), always[int](0)))
	testkit.Equal(t, "draws and moves", [2]int{tally.Draws, moves}, [2]int{4, 5})
}

func TestScore(t *testing.T) {
	for tally, want := range map[match.Tally][3]float64{
		{}:                     {0.5, 0, 1},
		{Wins: 50, Losses: 50}: {0.5, 0.4038, 0.5962}, // with no draws, Wilson's interval
		{Wins: 10}:             {1, 0.7225, 1},
		{Losses: 10}:           {0, 0, 0.2775},
	} {
		share, lo, hi := tally.Score()
		testkit.Equal(t, tally.String(), [3]float64{share, lo, hi}, want, cmpopts.EquateApprox(0, 1e-4))
	}
	testkit.Equal(t, "the text", match.Tally{Wins: 12, Draws: 3, Losses: 5}.String(), "12 won, 3 drawn, 5 lost: 68% (47% to 82%)")
}

func TestIntervalHoldsTheTrueShare(t *testing.T) {
	rng := testkit.Seeded(1)
	for _, odds := range [][2]float64{{0.5, 0}, {0.3, 0.6}, {0.9, 0.05}, {0.1, 0.9}} {
		wins, draws, held := odds[0], odds[1], 0
		for range 2000 {
			var tally match.Tally
			for range 60 {
				switch x := rng.Float64(); {
				case x < wins:
					tally.Wins++
				case x < wins+draws:
					tally.Draws++
				default:
					tally.Losses++
				}
			}
			if _, lo, hi := tally.Score(); lo <= wins+draws/2 && wins+draws/2 <= hi {
				held++
			}
		}
		if held < 1860 {
			t.Errorf("with the odds %v, only %d intervals of 2000 hold the true share", odds, held)
		}
	}
}
