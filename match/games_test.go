package match_test

import (
	"context"
	"slices"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
)

var ctx = context.Background()

// funcs is rules made of functions, any of which may be nil.
type funcs[S any, M comparable] struct {
	turn   func(s *S) int
	moves  func(s *S) []M
	play   func(s *S, m M)
	winner func(s *S) (int, bool)
}

func (f funcs[S, M]) Turn(s *S) int {
	if f.turn == nil {
		return 0
	}
	return f.turn(s)
}

func (f funcs[S, M]) AppendMoves(dst []M, s *S) []M {
	if f.moves == nil {
		return append(dst, *new(M))
	}
	return f.moves(s)
}

func (f funcs[S, M]) Play(s *S, m M) {
	if f.play != nil {
		f.play(s, m)
	}
}

func (f funcs[S, M]) Winner(s *S) (int, bool) {
	if f.winner == nil {
		return 0, false
	}
	return f.winner(s)
}

// A chart is a game written out in full, in which a move is the next node. It panics at a question that
// the rules need not answer, and lists its moves in one slice of its own, which each call overwrites.
type chart struct {
	nodes  []node
	listed *[]int
}

type node struct {
	Player int // to move, or else the winner, with -1 for a draw
	Moves  []int
}

func newChart(nodes ...node) chart { return chart{nodes, new([]int)} }

func drawChart(t *rapid.T) chart {
	n := rapid.IntRange(1, 12).Draw(t, "nodes")
	return newChart(rapid.SliceOfN(rapid.Custom(func(t *rapid.T) node {
		return node{rapid.IntRange(-1, 2).Draw(t, "player"), rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 5).Draw(t, "moves")}
	}), n, n).Draw(t, "chart")...)
}

func (c chart) ask(n *int, atEnd bool) node {
	clear(*c.listed)
	if atEnd != (len(c.nodes[*n].Moves) == 0) {
		panic("the rules were asked a question that has no answer")
	}
	return c.nodes[*n]
}

func (c chart) Turn(n *int) int { return c.ask(n, false).Player }

func (c chart) Winner(n *int) (int, bool) { return c.ask(n, true).Player, c.nodes[*n].Player >= 0 }

func (c chart) AppendMoves(dst []int, n *int) []int {
	if len(dst) > 0 {
		panic("dst is not empty")
	}
	*c.listed = append((*c.listed)[:0], c.nodes[*n].Moves...)
	return *c.listed
}

func (c chart) Play(n *int, to int) {
	if !slices.Contains(c.ask(n, false).Moves, to) {
		panic("the move is not listed")
	}
	*n = to
}

// A trail is a position that needs Copy: the moves so far.
type trail struct{ Steps []int }

// walking never ends.
type walking struct{}

func (walking) Turn(s *trail) int                     { return len(s.Steps) % 2 }
func (walking) AppendMoves(dst []int, _ *trail) []int { return append(dst, 0, 1, 2) }
func (walking) Play(s *trail, step int)               { s.Steps = append(s.Steps, step) }
func (walking) Winner(*trail) (int, bool)             { return 0, false }
func (walking) Copy(dst, src *trail)                  { dst.Steps = append(dst.Steps[:0], src.Steps...) }

// always returns a player who knows one move.
func always[S any, M comparable](move M) match.Player[S, M] {
	return func(context.Context, *match.Match[S, M]) (M, error) { return move, nil }
}

func start[S any, M comparable](r match.Rules[S, M], s S, moves ...M) *match.Match[S, M] {
	m := testkit.Must(match.New(r, s))
	for _, move := range moves {
		testkit.Must(0, m.Play(move))
	}
	return m
}
