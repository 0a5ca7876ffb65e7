package notation

import (
	"fmt"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/dyadic"
)

// A step takes some games off a Universe's stack, and puts one on it.
type step struct {
	op       operation
	takes    int
	n        int
	x        dyadic.Number
	upStar   conway.UpStar
	value    conway.Value
	function *function
}

type operation uint8

const (
	constant    operation = iota // x + upStar
	given                        // value
	add                          // g + h
	subtract                     // g - h
	times                        // g.h
	colon                        // g:h
	negate                       // -g
	build                        // the game whose last n options are Right's
	switchOf                     // {g, h, ... | -g, -h, ...}
	tiny                         // {0||0|-g}
	power                        // the nth power of upStar
	sumOfPowers                  // the sum of its powers from the first to the nth
	callOf                       // the function whose name is at the offset n
)

// bareTiny is the argument of a Tiny that shows none.
const bareTiny = dyadic.One

var tinyNames = [2]string{conway.Left: "Tiny", conway.Right: "Miny"}

func (s step) run(u *conway.Universe, text string) {
	top := u.Mark()
	switch s.op {
	case build:
		u.Push(u.Build(top-s.takes, top-s.n))
	case switchOf:
		u.PushNegatives(top - s.takes)
		u.Push(u.Build(top-s.takes, top))
	default:
		var games arguments
		for i := s.takes - 1; i >= 0; i-- {
			games[i] = u.Pop()
		}
		u.Push(s.result(u, games, text))
	}
}

func (s step) result(u *conway.Universe, games arguments, text string) conway.Ref {
	switch g, h, zero := games[0], games[1], conway.Number(0); s.op {
	case constant:
		return u.NUS(s.x, s.upStar)
	case given:
		return u.Ref(s.value)
	case add:
		return u.Add(g, h)
	case subtract:
		return u.Add(g, u.Neg(h))
	case times:
		return u.Times(g, h)
	case colon:
		return u.OrdinalSum(g, h)
	case negate:
		return u.Neg(g)
	case tiny:
		return u.Between(zero, u.Between(zero, u.Neg(g)))
	case power, sumOfPowers:
		g, _ = u.Power(u.NUS(0, s.upStar), int64(s.n), s.op == sumOfPowers)
		return g
	}
	g, ok := s.function.apply(u, games)
	if !ok {
		(&scanner{text: text}).failAt(s.n, fmt.Errorf("%w: expected %s for %s", errSyntax, s.function.needs, s.function.name))
	}
	return g
}
