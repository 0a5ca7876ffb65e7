package notation

import (
	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/dyadic"
)

// A step takes some games off a Universe's stack, and puts one on it.
type step struct {
	op    operation
	takes int
	n     int
	x     dyadic.Number
	speck conway.Speck
}

type operation uint8

const (
	constant    operation = iota // x + speck
	add                          // g + h
	negate                       // -g
	build                        // the game whose last n options are Right's
	switchOf                     // {g, h, ... | -g, -h, ...}
	tiny                         // {0||0|-g}
	power                        // the nth power of up; of down if n is negative
	sumOfPowers                  // the sum of the powers from the first to the nth
)

// bareTiny is the argument of a Tiny that shows none.
const bareTiny = dyadic.One

var tinyNames = [2]string{conway.Left: "Tiny", conway.Right: "Miny"}

func (s step) run(u *conway.Universe) {
	zero := conway.Number(0)
	top := u.Mark()
	switch s.op {
	case constant:
		u.Push(u.Plain(s.x, s.speck))
	case add:
		u.Push(u.Add(u.Pop(), u.Pop()))
	case negate:
		u.Push(u.Neg(u.Pop()))
	case build:
		u.Push(u.Build(top-s.takes, top-s.n))
	case switchOf:
		for i := top - s.takes; i < top; i++ {
			u.Push(u.Neg(u.Peek(i)))
		}
		u.Push(u.Build(top-s.takes, top))
	case tiny:
		u.Push(between(u, zero, between(u, zero, u.Neg(u.Pop()))))
	case power, sumOfPowers:
		u.Push(s.powerOfUp(u))
	}
}

// powerOfUp follows the definitions ^[n] = {^[n-1]|*} and ^<n> = ^[n] - ^[n-1] = {0|* - ^[n-1]}.
func (s step) powerOfUp(u *conway.Universe) conway.Ref {
	zero, star := conway.Number(0), u.Plain(0, conway.Speck{Star: 1})
	g := zero
	for range max(s.n, -s.n) - 1 {
		g = between(u, g, star)
	}
	if s.op == power {
		g = between(u, zero, u.Add(star, u.Neg(g)))
	} else {
		g = between(u, g, star)
	}
	if s.n < 0 {
		return u.Neg(g)
	}
	return g
}

// between returns {left|right}.
func between(u *conway.Universe, left, right conway.Ref) conway.Ref {
	mark := u.Mark()
	u.Push(left)
	u.Push(right)
	return u.Build(mark, mark+1)
}
