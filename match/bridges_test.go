package match_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
)

type turned = match.Turned[int]

// withEndTurn returns rules that give another Turn at their ends.
func withEndTurn(r match.Rules[turned, int], atEnd func(s *turned) int) match.Rules[turned, int] {
	return funcs[turned, int]{
		moves: func(s *turned) []int { return r.AppendMoves(nil, s) }, play: r.Play, winner: r.Winner,
		turn: func(s *turned) int {
			if len(r.AppendMoves(nil, s)) == 0 {
				return atEnd(s)
			}
			return r.Turn(s)
		},
	}
}

func TestThereAndBackKeepsEveryResult(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		graph := testgames.DrawGraph(t)
		g, top := cgt.Game[int](graph), len(graph.Moves)-1
		if rapid.Bool().Draw(t, "misere") {
			g = cgt.Misere(g)
		}
		want, r := testkit.Must(cgt.Solve(ctx, g, top)), match.FromGame(g)
		if _, hasMove := want.BestMove(top); !hasMove {
			return
		}
		for _, c := range []struct {
			rules   match.Rules[turned, int]
			mayFail bool // since Turn and Winner need not tell who is next at an end
		}{
			{struct{ match.Rules[turned, int] }{r}, false},
			{withEndTurn(r, func(s *turned) int { return 1 - s.Turn }), false},
			{withEndTurn(r, func(*turned) int { return 0 }), true},
			{withEndTurn(r, func(*turned) int { panic("nobody is to move") }), true},
		} {
			got, err := cgt.NewSolver(match.ToGame(c.rules), &cgt.Options[turned]{Workers: 2}).Solve(ctx, turned{Position: top})
			if c.mayFail && errors.Is(err, cgt.ErrInvalidGame) && lastMoverMayLose(want) {
				continue
			}
			for s, result := range testkit.Must(got, err).All() {
				if result != want.Result(s.Position) {
					t.Fatalf("%v is %v, want %v", s, result, want.Result(s.Position))
				}
			}
		}
	})
}

func lastMoverMayLose(table *cgt.Table[int]) bool {
	for _, result := range table.All() {
		if result == (cgt.Result{Outcome: cgt.Win}) {
			return true
		}
	}
	return false
}

// Turn is right at thousands of ends before the one where it is not.
func TestALateEndThatKeepsTheTurnIsRefused(t *testing.T) {
	const last = 5000
	g := cgt.NormalPlay(func(dst []int, n int) []int {
		if n < 0 || n == last {
			return dst
		}
		return append(dst, -1-n, n+1)
	})
	r := withEndTurn(match.FromGame(g), func(s *turned) int { return s.Turn ^ max(s.Position, 0)/last })
	testkit.WantError(t, testkit.ErrOf(cgt.Solve(ctx, match.ToGame(r), turned{})), cgt.ErrInvalidGame, "pass the turn in the last move")
}

func TestToGameRefusesOtherGames(t *testing.T) {
	for want, c := range map[string]chart{
		"list a pass as a move, or ask minimax.Bot": newChart(node{0, []int{1}}, node{0, []int{2}}, node{}),
		"chance is to move":                         newChart(node{0, []int{1}}, node{match.Chance, []int{2}}, node{}),
		"Turn gave 2":                               newChart(node{2, []int{1}}, node{}),
		"Winner gave 2":                             newChart(node{0, []int{1}}, node{2, nil}),
	} {
		testkit.WantError(t, testkit.ErrOf(cgt.Solve(ctx, match.ToGame(c), 0)), cgt.ErrInvalidGame, want)
		testkit.WantError(t, testkit.ErrOf(cgt.NewSolver(match.ToGame(c), nil).Outcome(ctx, 0)), cgt.ErrInvalidGame, want)
	}
	testkit.WantError(t, testkit.ErrOf(cgt.Solve(ctx, match.ToGame(funcs[*int, int]{}), nil)), cgt.ErrInvalidGame, "a pointer")
}

func TestFromGameOfPointersNeedsNoCopy(t *testing.T) {
	a, b := new(int), new(int)
	r := match.FromGame(cgt.NormalPlay(func(dst []any, _ any) []any { return append(dst, a, b) }))
	m := start(r, match.Turned[any]{Position: a}, any(b), any(b), any(b), any(a), any(a), any(b))
	testkit.Equal(t, "over", m.Over(), false)
	testkit.Must(0, m.Play(b))
	testkit.Equal(t, "over at the third time", m.Over(), true)
}

func TestAHorizonIsADraw(t *testing.T) {
	m := start(match.FromGame(testgames.Graph{Moves: [][]int{{1}, {0}}, Ends: map[int]cgt.Outcome{1: cgt.Unknown}}), turned{}, 1)
	testkit.Equal(t, "the end", fmt.Sprintln(m.Over(), fmt.Sprint(m.Winner())), "true 0 false\n")
}

func TestFollow(t *testing.T) {
	r := match.FromGame(testgames.TakeAway{})
	table := testkit.Must(cgt.Solve(ctx, match.ToGame(r), turned{Position: 9}))
	perfect := match.Follow(r, table.Player(nil))
	m := start(r, turned{Position: 9})
	testkit.Equal(t, "the move", testkit.Must(perfect(ctx, m)), 8)
	testkit.Must(0, m.Run(ctx, nil, perfect, match.RandomPlayer(r, nil)))
	testkit.Equal(t, "the winner", fmt.Sprint(m.Winner()), "0 true")
	testkit.WantError(t, testkit.ErrOf(perfect(ctx, m)), cgt.ErrGameOver)

	far := start(r, turned{Position: 20})
	testkit.WantError(t, testkit.ErrOf(perfect(ctx, far)), cgt.ErrNotSolved)
	stay := match.Follow(r, func(_ context.Context, s turned) (turned, error) { return s, nil })
	testkit.WantError(t, testkit.ErrOf(stay(ctx, far)), cgt.ErrIllegalMove)
}
