package referee

import (
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/score"
)

// Turned is what a match.Turned is.
type Turned[S comparable] = struct {
	Position S
	Turn     int
}

// Alternating returns a cgt.Game as a Game for players 0 and 1, in which a move is the next position.
func Alternating[P ~Turned[S], S comparable, O ~uint8](r *rules.Rules[S, O]) Game[P, S] {
	return alternating[P, S, O]{r}
}

type alternating[P ~Turned[S], S comparable, O ~uint8] struct{ rules *rules.Rules[S, O] }

// immutablePositions says that Play changes nothing behind a pointer, so that no position needs Copy.
func (alternating[P, S, O]) immutablePositions() {}

func (alternating[P, S, O]) Turn(p *P) int { return Turned[S](*p).Turn }

func (g alternating[P, S, O]) AppendMoves(dst []S, p *P) []S {
	s := Turned[S](*p).Position
	g.refuseNaN(s)
	if !g.rules.NeverOver && g.rules.Over(s).Solved() {
		return dst
	}
	moves := g.rules.Game.AppendMoves(dst, s)
	g.refuseNaN(moves...)
	return moves
}

func (g alternating[P, S, O]) refuseNaN(positions ...S) {
	for i := 0; g.rules.Layout.MayBeNaN && i < len(positions); i++ {
		g.rules.Key(positions[i])
	}
}

func (g alternating[P, S, O]) Play(p *P, to S) { *p = P(Turned[S]{to, g.Turn(p) ^ 1}) }

func (g alternating[P, S, O]) Winner(p *P) (player int, ok bool) {
	end := g.rules.Over(Turned[S](*p).Position)
	if !end.Solved() {
		end = g.rules.Stuck
	}
	switch {
	case end.IsWin():
		return g.Turn(p), true
	case end.IsLoss():
		return g.Turn(p) ^ 1, true
	case end == score.Unknown:
		return Horizon, false
	}
	return 0, false
}
