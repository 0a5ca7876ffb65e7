package conway

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
)

// A Speck is so many ups plus a nimber. A number plus a speck is a plain game.
// Plain games add and compare by formula, and belong to no Universe.
type Speck struct{ Ups, Star int32 }

// SpeckLimit is more than the ups, the downs and the nimber of any Speck.
const SpeckLimit = 1 << 20

// ErrSpeck is the error for a Speck past the limit.
var ErrSpeck = fmt.Errorf("%w: nimbers and multiples of up must be below 2^20", job.ErrLimit)

var star = Speck{Star: 1}

// Neg returns -s.
func (s Speck) Neg() Speck { return Speck{-s.Ups, s.Star} }

func (s Speck) plus(t Speck) Speck { return Speck{s.Ups + t.Ups, s.Star ^ t.Star} }

// atLeastZero reports whether s >= 0. Up is confused with star, and exceeds every other nimber.
func (s Speck) atLeastZero() bool { return s.Ups > 1 || s.Ups == 1 && s.Star != 1 || s == Speck{} }

// birthday returns the height of the canonical form.
func (s Speck) birthday() int32 {
	if s.Ups == 0 {
		return s.Star
	}
	ups := max(s.Ups, -s.Ups)
	return ups + max(1, s.Star^ups&1)
}

// options returns a side's canonical options.
func (s Speck) options(side Side) []Speck {
	ahead, toward := Left, Speck{Ups: -1, Star: 1}
	if s.Ups < 0 {
		ahead, toward = Right, toward.Neg()
	}
	switch {
	case s.Ups == 0:
		nimbers := make([]Speck, s.Star)
		for n := range nimbers {
			nimbers[n].Star = int32(n)
		}
		return nimbers
	case side != ahead:
		return []Speck{s.plus(toward)}
	case s.plus(toward) == Speck{}:
		return []Speck{{}, star} // ^* is {0,*|0}
	}
	return []Speck{{}}
}

// bounds returns the Ref of s, but for its shape.
func (s Speck) bounds() Ref {
	g := Ref{traits: plain | small | probeSpeck(s)}
	g.above = -g.leftStop()
	g.below = -g.rightStop()
	return g
}

// Plain returns the game x + s.
func (u *Universe) Plain(x dyadic.Number, s Speck) Ref {
	if s == (Speck{}) {
		return Number(x)
	}
	key := pair(uint32(s.Ups), uint32(s.Star))
	id, found := u.specks.get(key)
	if !found {
		if max(s.Ups, -s.Ups, s.Star) >= SpeckLimit {
			job.Fail(ErrSpeck)
		}
		g := s.bounds()
		id = register(u, &u.specks, key, &shape{below: g.below - g.above, least: -g.above, most: -g.above, fingerprint: key, traits: g.traits})
	}
	return u.shapes.withStop(id, x)
}

func (u *Universe) speck(g Ref) Speck { return u.shapes.of(g).speck() }

// listPlain returns a plain shape, once it has listed its options.
func (u *Universe) listPlain(g Ref) *shape {
	if s := u.shapes.of(g); s.list != nil || g.shape == numberShape {
		return s
	}
	s, x := u.speck(g), g.leftStop()-g.above
	var list []Ref
	if s.Ups == 0 {
		list = u.firstNimbers(x, int(s.Star))
	} else {
		var sides [2][]Ref
		for side := range sides {
			for _, o := range s.options(Side(side)) {
				sides[side] = append(sides[side], u.Plain(x, o))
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
		next := u.Plain(x, Speck{Star: int32(len(u.nimbers))})
		if len(u.nimbers) == cap(u.nimbers) {
			u.nimbers = append(u.lists.make(u.budget, max(2*len(u.nimbers), 4))[:0], u.nimbers...)
		}
		u.nimbers = append(u.nimbers, next)
	}
	return u.nimbers[:n:n]
}

// asPlain returns the plain game that has these canonical options, if there is one.
func (u *Universe) asPlain(left, right []Ref) (Ref, bool) {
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
	return u.Plain(x, Speck{Star: int32(mex)}), true
}

// mex returns the least n for which x + *n is no option, or -1 if some option is of another kind.
func (u *Universe) mex(x dyadic.Number, options []Ref) int {
	for _, o := range options {
		if !o.is(plain) || o.leftStop() != x || u.speck(o).Ups != 0 {
			return -1
		}
	}
	var few [64]bool
	seen := few[:]
	if len(options) >= len(few) {
		seen = make([]bool, len(options)+1)
	}
	for _, o := range options {
		if n := int(u.speck(o).Star); n < len(seen) {
			seen[n] = true
		}
	}
	return slices.Index(seen, false)
}

// asUps returns the plain game with ups that has these canonical options, if there is one.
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
	if number.shape != numberShape || !theirs[0].is(plain) || theirs[0].leftStop() != x {
		return Ref{}, false
	}
	reply := u.speck(theirs[0])
	matches := len(mine) == 1 && reply.Ups*up >= 0
	if reply == (Speck{}) {
		matches = len(mine) == 2 && other.is(plain) && other.leftStop() == x && u.speck(other) == star
	}
	if !matches {
		return Ref{}, false
	}
	return u.Plain(x, reply.plus(Speck{Ups: up, Star: 1})), true
}
