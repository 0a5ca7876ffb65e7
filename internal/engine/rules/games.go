package rules

import (
	"sync"

	"github.com/cgt/cgt/internal/graph/score"
)

// NormalPlay is a game that is never over: it is only a list of moves.
type NormalPlay[S comparable, O ~uint8] func(dst []S, s S) []S

// Over says false.
func (NormalPlay[S, O]) Over(S) (outcome O, over bool) { return outcome, false }

// AppendMoves calls g.
func (g NormalPlay[S, O]) AppendMoves(dst []S, s S) []S { return g(dst, s) }

// Misere returns g with wins and losses swapped wherever it ends.
func Misere[S comparable, O ~uint8](g Game[S, O]) Game[S, O] {
	MustBeGame(g)
	return &misere[S, O]{swapped: swapped[S, O]{g}}
}

// misere must list the moves to answer Over. [New] unwraps it, to spare the engines that.
type misere[S comparable, O ~uint8] struct {
	swapped[S, O]
	buffers sync.Pool // of *[]S
}

func (g *misere[S, O]) Over(s S) (O, bool) {
	if o, over := g.swapped.Over(s); over {
		return o, true
	}
	buffer, _ := g.buffers.Get().(*[]S)
	if buffer == nil {
		buffer = new([]S)
	}
	defer g.buffers.Put(buffer)
	n := len(g.AppendMoves(*buffer, s))
	if n > cap(*buffer) {
		*buffer = make([]S, 0, 2*n)
	}
	if n == 0 {
		return score.OutcomeOf[O](score.Win(0)), true
	}
	return 0, false
}

// swapped is a game with the opposite answers from Over.
type swapped[S comparable, O ~uint8] struct{ Game[S, O] }

func (g swapped[S, O]) Over(s S) (O, bool) {
	o, over := g.Game.Over(s)
	switch score.OfEnd(o) {
	case score.Win(0):
		o = score.OutcomeOf[O](score.Loss(0))
	case score.Loss(0):
		o = score.OutcomeOf[O](score.Win(0))
	}
	return o, over
}

// MustBeGame panics if g is nil.
func MustBeGame[S comparable, O ~uint8](g Game[S, O]) {
	if g == nil {
		panic("cgt: nil Game")
	}
}
