package conway

import (
	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/conway/thermo"
)

// Thermograph returns the thermograph of g.
func (u *Universe) Thermograph(g Ref) thermo.Graph {
	if g.shape == numberShape {
		return thermo.Graph{Mean: g.above}
	}
	if g.leftStop() == g.rightStop() {
		return thermo.Tepid(g.leftStop())
	}
	return memoized(u, &u.graphs, g.shape, func() thermo.Graph {
		options := u.options(g)
		// All are found first, so that no scaffold is held while the recursion goes on.
		for _, side := range options {
			for _, o := range side {
				u.Thermograph(o)
			}
		}
		return u.hotThermograph(options)
	}).Plus(g.above)
}

// hotThermograph returns the thermograph of a hot game whose options have theirs.
func (u *Universe) hotThermograph(options [2][]Ref) thermo.Graph {
	var s thermo.Scaffolds
	for _, o := range options[Left] {
		u.Poll()
		s.AddLeft(u.Thermograph(o))
	}
	for _, o := range options[Right] {
		u.Poll()
		s.AddRight(u.Thermograph(o))
	}
	return s.Graph(func(wall []thermo.Point) []thermo.Point { return u.corners.copy(u.budget, wall) })
}

// Cool returns g cooled by t, which is 0 or more.
func (u *Universe) Cool(g Ref, t dyadic.Number) Ref {
	if t == 0 {
		return g
	}
	var cooled table[uint32, Ref]
	defer cooled.release(u.budget)
	return u.inRange(u.cool(&cooled, g, t))
}

func (u *Universe) cool(cooled *table[uint32, Ref], g Ref, t dyadic.Number) Ref {
	if g.leftStop() == g.rightStop() {
		return Number(g.leftStop())
	}
	return memoized(u, cooled, g.shape, func() Ref {
		options := u.options(g)
		left := u.pushAll(options[Left], func(o Ref) Ref { return u.cool(cooled, o, t).plus(-t) })
		right := u.pushAll(options[Right], func(o Ref) Ref { return u.cool(cooled, o, t).plus(t) })
		// A game that is still hot needs no thermograph, whose top may be too fine for a Number.
		if taxed := boundsOf(u.stack[left:right], u.stack[right:]); taxed.above-1 <= taxed.below+1 {
			if graph := u.Thermograph(g.plus(-g.above)); t > graph.Temperature() {
				u.stack = u.stack[:left]
				return Number(graph.Mean)
			}
		}
		return u.build(left, right)
	}).plus(g.above)
}
