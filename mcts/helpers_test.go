package mcts_test

import (
	"context"
	"testing"

	"github.com/cgt/cgt/internal/testgames/arcade"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

var (
	ctx         = context.Background()
	ticTacToe   = &arcade.Rows{Width: 3, Height: 3, Length: 3, Players: 2} // its cells are 0 1 2, 4 5 6 and 8 9 10
	connectFour = &arcade.Rows{Width: 7, Height: 6, Length: 4, Players: 2, Gravity: true}
)

// A graph is a game written out in full. A position is an index, and so is the move to it.
type graph []vertex

type vertex struct {
	Player int // to move or, at an end, the winner or nobody
	Moves  []int
}

const nobody = -1

func turn(player int, moves ...int) vertex { return vertex{player, moves} }
func wonBy(player int) vertex              { return vertex{Player: player} }

func (g graph) Turn(s *int) int { return g[*s].Player }

// AppendMoves returns a slice of the game's own, which the bot may not write to.
func (g graph) AppendMoves(_ []int, s *int) []int { return g[*s].Moves }
func (graph) Play(s *int, to int)                 { *s = to }
func (g graph) Winner(s *int) (int, bool)         { return g[*s].Player, g[*s].Player != nobody }

// after returns a match in which the moves have been played.
func after[S any, M comparable](r match.Rules[S, M], start S, moves ...M) *match.Match[S, M] {
	m := testkit.Must(match.New(r, start))
	for _, move := range moves {
		testkit.Must(0, m.Play(move))
	}
	return m
}

func seeded[S any, M comparable](r match.Rules[S, M], seed uint64) *mcts.Bot[S, M] {
	return mcts.New(r, &mcts.Options[S, M]{Rand: testkit.Seeded(seed)})
}

func simulations(n int) mcts.Limit { return mcts.Limit{Simulations: int64(n)} }

func totalEffort[M comparable](ranked []match.Advice[M]) (total int64) {
	for _, a := range ranked {
		total += a.Effort
	}
	return total
}

// checkLines checks that each line starts with its move and can be played, and that the scores fall from at most 1.
func checkLines[S any, M comparable](t testkit.Reporter, m *match.Match[S, M], ranked ...match.Advice[M]) {
	t.Helper()
	ceiling := 1.0
	for _, a := range ranked {
		if !(a.Score >= 0 && a.Score <= ceiling) || a.Line[0] != a.Move {
			t.Fatalf("%+v is out of place in %+v", a, ranked)
		}
		ceiling = a.Score
		for _, move := range a.Line {
			if err := m.Play(move); err != nil {
				t.Fatalf("the line %v: %v", a.Line, err)
			}
		}
		for range a.Line {
			m.Undo()
		}
	}
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(got >= want-tolerance && got <= want+tolerance) {
		t.Errorf("%s is %.3f, want %.3f", what, got, want)
	}
}
