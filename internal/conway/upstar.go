package conway

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
)

// An UpStar is so many ups plus a nimber. A number plus an up-star is a number-up-star.
// Number-up-stars add and compare by formula, and belong to no Universe.
type UpStar struct{ Ups, Star int32 }

// UpStarLimit is more than the ups, the downs and the nimber of any UpStar.
const UpStarLimit = 1 << 20

// ErrUpStar is the error for an UpStar past the limit.
var ErrUpStar = fmt.Errorf("%w: nimbers and multiples of up must be below 2^20", job.ErrLimit)

var star = UpStar{Star: 1}

// Neg returns -s.
func (s UpStar) Neg() UpStar { return UpStar{-s.Ups, s.Star} }

func (s UpStar) plus(t UpStar) UpStar { return UpStar{s.Ups + t.Ups, s.Star ^ t.Star} }

// packed returns the fingerprint of the shape of s.
func (s UpStar) packed() uint64 { return pair(uint32(s.Ups), uint32(s.Star)) }

// atLeastZero reports whether s >= 0. Up is confused with star, and exceeds every other nimber.
func (s UpStar) atLeastZero() bool { return s.Ups > 1 || s.Ups == 1 && s.Star != 1 || s == UpStar{} }

// birthday returns the height of the canonical form.
func (s UpStar) birthday() int32 {
	if s.Ups == 0 {
		return s.Star
	}
	ups := max(s.Ups, -s.Ups)
	return ups + max(1, s.Star^ups&1)
}

// options returns a side's canonical options.
func (s UpStar) options(side Side) []UpStar {
	ahead, toward := Left, UpStar{Ups: -1, Star: 1}
	if s.Ups < 0 {
		ahead, toward = Right, toward.Neg()
	}
	switch {
	case s.Ups == 0:
		nimbers := make([]UpStar, s.Star)
		for n := range nimbers {
			nimbers[n].Star = int32(n)
		}
		return nimbers
	case side != ahead:
		return []UpStar{s.plus(toward)}
	case s.plus(toward) == UpStar{}:
		return []UpStar{{}, star} // ^* is {0,*|0}
	}
	return []UpStar{{}}
}

// bounds returns the Ref of s, but for its shape.
func (s UpStar) bounds() Ref {
	g := Ref{traits: nus | small | probeUpStar(s)}
	g.above = -g.leftStop()
	g.below = -g.rightStop()
	return g
}

// NUS returns the game x + s.
func (u *Universe) NUS(x dyadic.Number, s UpStar) Ref {
	if s == (UpStar{}) {
		return Number(x)
	}
	key := s.packed()
	id, found := u.upStars.get(key)
	if !found {
		if max(s.Ups, -s.Ups, s.Star) >= UpStarLimit {
			job.Fail(ErrUpStar)
		}
		g := s.bounds()
		id = register(u, &u.upStars, key, &shape{below: g.below - g.above, least: -g.above, most: -g.above, fingerprint: key, traits: g.traits})
	}
	return u.shapes.withStop(id, x)
}

func (u *Universe) upStar(g Ref) UpStar { return u.shapes.of(g).upStar() }

// listNUS returns a number-up-star, once it has listed its options.
func (u *Universe) listNUS(g Ref) *shape {
	if s := u.shapes.of(g); s.list != nil || g.shape == numberShape {
		return s
	}
	s, x := u.upStar(g), g.leftStop()-g.above
	var list []Ref
	if s.Ups == 0 {
		list = u.firstNimbers(x, int(s.Star))
	} else {
		var sides [2][]Ref
		for side := range sides {
			for _, o := range s.options(Side(side)) {
				sides[side] = append(sides[side], u.NUS(x, o))
			}
		}
		list = u.keep(sides[Left], sides[Right])
	}
	u.shapes.of(g).list = list
	return u.shapes.of(g)
}

// firstNimbers returns x plus each of the first n nimbers, where x is the stop of a nimber's shape.
// All nimbers share one list; those that have an older copy keep it.
func (u *Universe) firstNimbers(x dyadic.Number, n int) []Ref {
	for len(u.nimbers) < n {
		u.Poll()
		next := u.NUS(x, UpStar{Star: int32(len(u.nimbers))})
		if len(u.nimbers) == cap(u.nimbers) {
			u.nimbers = append(u.lists.make(u.budget, max(2*len(u.nimbers), 4))[:0], u.nimbers...)
		}
		u.nimbers = append(u.nimbers, next)
	}
	return u.nimbers[:n:n]
}

// asNUS returns the number-up-star that has these canonical options, if there is one.
func (u *Universe) asNUS(left, right []Ref) (Ref, bool) {
	if g, ok := u.asUps(left, right, 1); ok {
		return g, true
	}
	if g, ok := u.asUps(right, left, -1); ok {
		return g, true
	}
	return u.asNimber(left, right)
}

// asNimber applies the mex rule to any options: if they are all one number plus
// nimbers, and both sides lack the same least nimber, the game is the number plus that.
func (u *Universe) asNimber(left, right []Ref) (Ref, bool) {
	x := left[0].leftStop()
	mex := u.mex(x, left)
	if mex <= 0 || mex != u.mex(x, right) {
		return Ref{}, false
	}
	return u.NUS(x, UpStar{Star: int32(mex)}), true
}

// mex returns the least n for which x + *n is no option, or -1 if some option is of another kind.
func (u *Universe) mex(x dyadic.Number, options []Ref) int {
	for _, o := range options {
		if !o.is(nus) || o.leftStop() != x || u.upStar(o).Ups != 0 {
			return -1
		}
	}
	var few [64]bool
	seen := few[:]
	if len(options) >= len(few) {
		seen = make([]bool, len(options)+1)
	}
	for _, o := range options {
		if n := int(u.upStar(o).Star); n < len(seen) {
			seen[n] = true
		}
	}
	return slices.Index(seen, false)
}

// asUps returns the number-up-star with ups that has these canonical options, if there is one.
// Mine are those of the side that the ups favour, and up is 1 for Left and -1 for Right.
func (u *Universe) asUps(mine, theirs []Ref, up int32) (Ref, bool) {
	if len(mine) > 2 || len(theirs) > 1 {
		return Ref{}, false
	}
	number, other := mine[0], mine[len(mine)-1]
	if other.shape == numberShape {
		number, other = other, number
	}
	x := number.above
	if number.shape != numberShape || !theirs[0].is(nus) || theirs[0].leftStop() != x {
		return Ref{}, false
	}
	reply := u.upStar(theirs[0])
	matches := len(mine) == 1 && reply.Ups*up >= 0
	if reply == (UpStar{}) {
		matches = len(mine) == 2 && other.is(nus) && other.leftStop() == x && u.upStar(other) == star
	}
	if !matches {
		return Ref{}, false
	}
	return u.NUS(x, reply.plus(UpStar{Ups: up, Star: 1})), true
}
