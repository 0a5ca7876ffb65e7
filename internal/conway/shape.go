// Package conway is the arithmetic of short partizan games in canonical form.
//
// Adding a number to a game that is not one adds it to every option, and keeps the
// form canonical. So a game is kept as a number plus a shape, and all its translates
// share one shape, one sum with each other shape and one entry in each cache.
//
// A [Ref] is a game inside a [Universe]. It carries the nearest numbers above and
// below the game, which settle most comparisons with no read of memory. A [Value]
// is a game as users hold it.
//
// The methods that take or return a Ref run only under [Universe.Do] or
// [Universe.Run], and fail by ending that call.
package conway

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// A Side is a player.
type Side uint8

// The players.
const (
	Left Side = iota
	Right
)

// A Ref is a game in a Universe. Two are == exactly if the games are equal.
type Ref struct {
	above  dyadic.Number // the least Number that is at least the game; also where the shape stands
	below  dyadic.Number // the greatest Number that is at most the game
	shape  uint32
	traits traits // of the shape
}

type traits uint32

const (
	plain     traits = 1 << iota // a number plus ups plus a nimber
	pastLeft                     // above is one unit past the left stop, and not at it
	pastRight                    // below is one unit short of the right stop
	small                        // all-small, once its stops are moved to 0
	wide                         // some stop inside is over narrow away from above
	valid                        // set in every shape, so that the zero Ref is no game
)

const (
	numberShape = 0
	maxShapes   = 1<<31 - 1
	narrow      = dyadic.Max / 2
)

// A shape is a canonical form that stands so that its Ref has above == 0.
type shape struct {
	options     [2][]Ref // by side, sorted by byShape; those of a plain shape are listed on first need
	self        Ref
	least, most dyadic.Number // the extreme stops of its subpositions
	fingerprint uint64        // a hash that does not depend on the numbering of shapes
	height      uint32        // the most moves that it takes to reach a plain game
	speck       Speck         // if it is plain
}

// shapes is the part of a Universe that its Values keep alive. A shape that is not
// plain has a greater number than its options.
type shapes struct{ paged.Stack[shape] }

func (s *shapes) of(g Ref) *shape { return s.At(int(g.shape)) }

// Number returns the game x.
func Number(x dyadic.Number) Ref { return Ref{x, x, numberShape, valid | plain | small} }

// IsGame reports whether g is a game: the zero Ref and [Pending] are not.
func (g Ref) IsGame() bool { return g.traits != 0 }

// Pending is no game, and differs from the zero Ref.
var Pending = Ref{shape: 1}

func (g Ref) is(t traits) bool { return g.traits&t != 0 }

func (g Ref) plus(x dyadic.Number) Ref { return Ref{g.above + x, g.below + x, g.shape, g.traits} }

func (g Ref) leftStop() dyadic.Number  { return g.above - dyadic.Number(g.traits&pastLeft/pastLeft) }
func (g Ref) rightStop() dyadic.Number { return g.below + dyadic.Number(g.traits&pastRight/pastRight) }

// Wins reports whether a side wins g when the other moves first.
func (g Ref) Wins(side Side) bool {
	if side == Left {
		return g.below >= 0
	}
	return g.above <= 0
}

// options returns the options of g's shape; add g.above to each. A number has none here,
// since nobody need move in one.
func (u *Universe) options(g Ref) *[2][]Ref {
	if g.shape > maxShapes {
		return &u.draft
	}
	if g.is(plain) {
		u.listPlain(g)
	}
	return &u.shapes.of(g).options
}

// inRange returns g, unless a stop inside it is too large for users.
func (u *Universe) inRange(g Ref) Ref {
	if g.is(wide) || g.above > narrow || g.above < -narrow {
		u.checkRange(g)
	}
	return g
}

func (u *Universe) checkRange(g Ref) {
	if s := u.shapes.of(g); g.above > dyadic.Max-s.most || g.above < -dyadic.Max-s.least {
		job.Fail(dyadic.ErrLarge)
	}
}

func byShape(g, h Ref) int {
	if g.shape != h.shape {
		return cmp.Compare(g.shape, h.shape)
	}
	return cmp.Compare(g.above, h.above)
}

// find looks for the shape with these options, which it sorts. If there is none it
// returns the key under which to add it.
func (u *Universe) find(left, right []Ref) (id uint32, key uint64, found bool) {
	key = uint64(len(left))
	for _, options := range [2][]Ref{left, right} {
		if len(options) > 1 {
			slices.SortFunc(options, byShape)
		}
		for _, o := range options {
			key = mix(key+uint64(o.shape), uint64(o.above))
		}
	}
	// Shapes whose hashes collide take the odd keys that follow.
	for key |= 1; ; key += 2 {
		id, found = u.index.get(key)
		if !found {
			return 0, key, false
		}
		if known := &u.shapes.At(int(id)).options; slices.Equal(known[Left], left) && slices.Equal(known[Right], right) {
			return id, key, true
		}
	}
}

// add makes a shape of canonical options that find did not find. Its bounds and
// stops are those of self.
func (u *Universe) add(key uint64, self Ref, left, right []Ref) uint32 {
	s := shape{self: self, least: self.leftStop(), most: self.leftStop()}
	s.self.traits |= small
	for side, options := range [2][]Ref{left, right} {
		for _, o := range options {
			inner := u.shapes.of(o)
			s.least = min(s.least, o.above+inner.least)
			s.most = max(s.most, o.above+inner.most)
			s.height = max(s.height, inner.height+1)
			s.fingerprint += mix(inner.fingerprint+uint64(side), uint64(o.above))
			if !o.is(small) || o.leftStop() != self.leftStop() {
				s.self.traits &^= small
			}
		}
	}
	if s.most-s.least > 2*dyadic.Max {
		job.Fail(dyadic.ErrLarge) // no translate is in range, and a sum with it could overflow
	}
	if s.most > narrow || s.least < -narrow {
		s.self.traits |= wide
	}
	s.options = [2][]Ref{u.lists.copy(u.budget, left), u.lists.copy(u.budget, right)}
	return u.register(&u.index, key, &s)
}

// register gives s the next number, and enters that in an index.
func (u *Universe) register(index *table[uint32], key uint64, s *shape) uint32 {
	id := u.shapes.Height
	if id == maxShapes {
		job.Exceed("a Universe holds at most %d forms", maxShapes)
	}
	s.self.shape = uint32(id)
	// Of the three steps only the last cannot fail, and the first alone does no harm.
	u.shapes.Reserve(u.job, id+1)
	index.put(u.budget, key, s.self.shape)
	u.shapes.Push(u.job, *s)
	return s.self.shape
}

// mix hashes two words.
func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0x6a09e667f3bcc909)
	return hi ^ lo
}
