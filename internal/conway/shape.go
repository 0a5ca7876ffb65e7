// Package conway is the arithmetic of short partizan games in canonical form.
//
// Adding a number to a game that is not one adds it to every option, and keeps the
// form canonical. So a game is kept as a number plus a shape, and all its translates
// share one shape, one sum with each other shape and one entry in each cache.
//
// A number plus ups plus a nimber is a number-up-star, or NUS, and has formulas in place of options.
//
// A [Ref] is a game inside a [Universe]. It carries the nearest numbers above and
// below the game, which settle most comparisons with no read of memory. A [Value]
// is a game as users hold it.
//
// The methods that take or return a Ref run only under [Universe.Do] or
// [Universe.Evaluate], and fail by ending that call.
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

// traits are two sets of probes, and then these flags.
type traits uint32

const (
	nus   traits = 1 << (2*probeCount + iota) // a number plus ups plus a nimber
	small                                     // all-small, once its stops are moved to 0
	wide                                      // some stop inside is over narrow away from above
)

var numberTraits = UpStar{}.bounds().traits

const (
	numberShape = 0
	maxShapes   = 1 << 30
	narrow      = dyadic.Max / 2
)

// A shape is a canonical form that stands so that its Ref has above == 0. It fills one cache line.
type shape struct {
	// Left's options and, in the capacity past them, Right's; each sorted by byShape. Those of a number-up-star
	// shape are listed on first need, and a nimber has only the first list, for both sides.
	list        []Ref
	below       dyadic.Number
	least, most dyadic.Number // the extreme stops of its subpositions
	fingerprint uint64        // a hash that does not depend on the numbering of shapes; for a number-up-star, its packed UpStar
	traits      traits
	height      uint32 // the most moves that it takes to reach a number-up-star
}

// options returns a side's.
func (s *shape) options(side Side) []Ref {
	if side == Left || len(s.list) == cap(s.list) {
		return s.list
	}
	return s.list[len(s.list):cap(s.list)]
}

func (s *shape) sides() [2][]Ref { return [2][]Ref{s.options(Left), s.options(Right)} }

func (s *shape) upStar() UpStar { return UpStar{int32(s.fingerprint >> 32), int32(s.fingerprint)} }

// shapes is the part of a Universe that its Values keep alive.
type shapes struct{ paged.Stack[shape] }

func (s *shapes) of(g Ref) *shape { return s.At(int(g.shape)) }

// ref returns the game that a shape is when it stands at above.
func (s *shapes) ref(id uint32, above dyadic.Number) Ref {
	shape := s.At(int(id))
	return Ref{above, above + shape.below, id, shape.traits}
}

// withStop returns the game that a shape is when that is its left stop.
func (s *shapes) withStop(id uint32, stop dyadic.Number) Ref {
	shape := s.At(int(id))
	stop += dyadic.Number(^shape.traits & 1) // leftStop, backwards
	return Ref{stop, stop + shape.below, id, shape.traits}
}

// Number returns the game x.
func Number(x dyadic.Number) Ref { return Ref{x, x, numberShape, numberTraits} }

// Number returns the number that g is, if any.
func (g Ref) Number() (dyadic.Number, bool) { return g.above, g.shape == numberShape }

// integer returns the integer that g is, or else 0.
func (g Ref) integer() (int64, bool) {
	if g.shape != numberShape || g.above.Exponent() > 0 {
		return 0, false
	}
	return int64(g.above / dyadic.One), true
}

func (g Ref) is(t traits) bool { return g.traits&t != 0 }

func (g Ref) plus(x dyadic.Number) Ref { return Ref{g.above + x, g.below + x, g.shape, g.traits} }

// The first probe is 0. Unless it is over g, the bound is a unit past the stop.
func (g Ref) leftStop() dyadic.Number  { return g.above - dyadic.Number(^g.over()&1) }
func (g Ref) rightStop() dyadic.Number { return g.below + dyadic.Number(^g.under()&1) }

// Wins reports whether a side wins g when the other moves first.
func (g Ref) Wins(side Side) bool {
	if side == Left {
		return g.below >= 0
	}
	return g.above <= 0
}

// shape returns the shape of g, with its options listed; add g.above to each. A number has none
// here, since nobody need move in one. The address is good until the next shape is made.
func (u *Universe) shape(g Ref) *shape {
	if g.shape > maxShapes {
		return &u.candidate
	}
	if g.is(nus) {
		return u.listNUS(g)
	}
	return u.shapes.of(g)
}

// options returns both lists of g's shape.
func (u *Universe) options(g Ref) [2][]Ref { return u.shape(g).sides() }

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

// hashOf sorts options as a shape has them, and returns their hash.
func hashOf(left, right []Ref) uint32 {
	hash := uint64(len(left))
	for _, options := range [2][]Ref{left, right} {
		if len(options) > 1 {
			slices.SortFunc(options, byShape)
		}
		for _, o := range options {
			hash = mix(hash+uint64(o.shape), uint64(o.above))
		}
	}
	return uint32(hash) | 1
}

// find looks for the shape with these sorted options. If there is none it returns the key under which to add it.
func (u *Universe) find(hash uint32, left, right []Ref) (id, key uint32, found bool) {
	// Shapes whose hashes collide take the odd keys that follow.
	for key = hash; ; key += 2 {
		id, found = u.index.get(key)
		if !found {
			return 0, key, false
		}
		if known := u.shapes.At(int(id)); slices.Equal(known.options(Left), left) && slices.Equal(known.options(Right), right) {
			return id, key, true
		}
	}
}

// intern returns the game with these sorted, canonical options, whose bounds and probes are those of g.
func (u *Universe) intern(hash uint32, g Ref, left, right []Ref) Ref {
	id, key, found := u.find(hash, left, right)
	if found {
		return u.shapes.ref(id, g.above)
	}
	stop := g.leftStop() - g.above
	s := shape{below: g.below - g.above, least: stop, most: stop, traits: g.traits | small}
	for side, options := range [2][]Ref{left, right} {
		for _, o := range options {
			inner := u.shapes.of(o)
			s.least = min(s.least, o.above+inner.least)
			s.most = max(s.most, o.above+inner.most)
			s.height = max(s.height, inner.height+1)
			s.fingerprint += optionHash(inner.fingerprint, o.above, Side(side))
			if !o.is(small) || o.leftStop() != stop {
				s.traits &^= small
			}
		}
	}
	if s.most-s.least > 2*dyadic.Max {
		job.Fail(dyadic.ErrLarge) // no translate is in range, and a sum with it could overflow
	}
	if s.most > narrow || s.least < -narrow {
		s.traits |= wide
	}
	s.list = u.keep(left, right)
	return Ref{g.above, g.below, register(u, &u.index, key, &s), s.traits}
}

// optionHash returns what an option adds to the fingerprint of a shape.
func optionHash(fingerprint uint64, above dyadic.Number, side Side) uint64 {
	return mix(fingerprint, uint64(2*above)+uint64(side))
}

// keep returns a lasting copy of options, as a shape lists them.
func (u *Universe) keep(left, right []Ref) []Ref {
	list := u.lists.make(u.budget, len(left)+len(right))
	copy(list, left)
	copy(list[len(left):], right)
	return list[:len(left)]
}

// register gives s an unused number, and enters that in an index.
func register[K key](u *Universe, index *table[K, uint32], key K, s *shape) uint32 {
	if id := u.freeShape; id != 0 {
		index.put(u.budget, key, id)
		slot := u.shapes.At(int(id))
		u.freeShape = uint32(slot.fingerprint)
		*slot = *s
		return id
	}
	id := u.shapes.Height
	if id == maxShapes {
		job.Exceed("a Universe holds at most %d forms", maxShapes)
	}
	// Of these steps only the last cannot fail, and the first two alone do no harm.
	u.shapes.Reserve(u.job, id+1)
	u.handedOut.Reserve(u.job, id/64+1)
	index.put(u.budget, key, uint32(id))
	u.shapes.Push(u.job, *s)
	return uint32(id)
}

// mix hashes two words.
func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0x6a09e667f3bcc909)
	return hi ^ lo
}
