package conway

import (
	"errors"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
)

// ErrNotAllSmall is the error for the atomic weight of a game that has none.
var ErrNotAllSmall = errors.New("cgt: the game is not all-small, so it has no atomic weight")

// A weight is an atomic weight, with a bound on the nimbers among the game's subpositions.
type weight struct {
	Ref
	star int32
}

// AllSmall reports whether in every subposition of g both sides can move, or neither can.
func (g Ref) AllSmall() bool { return g.is(small) && g.leftStop() == 0 }

// AtomicWeight returns about how many ups an all-small game is worth.
func (u *Universe) AtomicWeight(g Ref) Ref {
	if !g.AllSmall() {
		job.Fail(ErrNotAllSmall)
	}
	var weights table[uint32, weight]
	defer weights.release(u.budget)
	return u.inRange(u.weigh(&weights, g).Ref)
}

// weigh follows the atomic weight calculus: a move is worth two less than the weight that it leaves.
func (u *Universe) weigh(weights *table[uint32, weight], g Ref) weight {
	if g.is(nus) {
		s := u.upStar(g)
		return weight{Number(dyadic.Number(s.Ups) * dyadic.One), s.Star | 1}
	}
	return memoized(u, weights, g.shape, func() (w weight) {
		var marks [2]int
		for side, tax := range [2]dyadic.Number{-2 * dyadic.One, 2 * dyadic.One} {
			marks[side] = u.pushAll(u.options(g)[side], func(o Ref) Ref {
				inner := u.weigh(weights, o.plus(g.above))
				w.star = max(w.star, inner.star)
				return inner.plus(tax)
			})
		}
		w.Ref = u.settleWeight(g, w.star+1, marks)
		return w
	})
}

// settleWeight takes the taxed weights of g's options off the stack. The weight is the game that
// has them, unless integers fit between them. Then it is 0, or the last integer that fits on
// the side of a remote star that g is on.
func (u *Universe) settleWeight(g Ref, remote int32, marks [2]int) Ref {
	fit := boundsOf(u.stack[marks[Left]:marks[Right]], u.stack[marks[Right]:])
	least, most := fit.above.Ceil(), fit.below.Floor()
	if least > most {
		return u.build(marks[Left], marks[Right])
	}
	u.stack = u.stack[:marks[Left]]
	switch far := u.NUS(0, UpStar{Star: remote}); {
	case u.Leq(far, g):
		return Number(most)
	case u.Leq(g, far):
		return Number(least)
	}
	return Number(0)
}
