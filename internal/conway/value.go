package conway

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
)

// A Value is a game that can be read without a Universe's help. The zero Value is 0.
// Its methods write to nothing.
type Value struct {
	home   *shapes       // nil for a number-up-star
	stop   dyadic.Number // the left one
	upStar UpStar        // of a number-up-star; any other has the number of its shape for Star
}

// NUSValue returns the game x + s.
func NUSValue(x dyadic.Number, s UpStar) Value { return Value{stop: x, upStar: s} }

// Value returns g as users hold it. From then on it is never collected.
func (u *Universe) Value(g Ref) Value {
	if !g.is(nus) {
		*u.handedOut.At(int(g.shape / 64)) |= 1 << (g.shape % 64)
	}
	return u.shapes.value(g)
}

func (s *shapes) value(g Ref) Value {
	if g.is(nus) {
		return NUSValue(g.leftStop(), s.of(g).upStar())
	}
	return Value{s, g.leftStop(), UpStar{Star: int32(g.shape)}}
}

// Ref returns the game v, which may be of another Universe.
func (u *Universe) Ref(v Value) Ref {
	u.Poll()
	switch v.home {
	case u.shapes:
		return u.shapes.withStop(v.id(), v.stop)
	case nil:
		return u.NUS(v.stop, v.upStar)
	}
	if u.foreign != v.home {
		u.imported.release(u.budget)
		u.foreign = v.home
	}
	g := v.bounds()
	return memoized(u, &u.imported, g.shape, func() Ref {
		takeIn := func(o Ref) Ref { return u.Ref(v.home.value(o)) }
		options := v.shape().sides()
		return u.buildCanonical(u.pushAll(options[Left], takeIn), u.pushAll(options[Right], takeIn))
	}).plus(g.above)
}

// shape returns the shape of a game that is no number-up-star.
func (v Value) shape() *shape { return v.home.At(int(v.id())) }

func (v Value) id() uint32 { return uint32(v.upStar.Star) }

// bounds returns the Ref that v has at home. That of a number-up-star lacks its shape.
func (v Value) bounds() Ref {
	if v.home == nil {
		return v.upStar.bounds().plus(v.stop)
	}
	return v.home.withStop(v.id(), v.stop)
}

// NUS returns the number and the up-star of which v is the sum, if there are such.
func (v Value) NUS() (x dyadic.Number, s UpStar, ok bool) {
	if v.home != nil {
		return 0, UpStar{}, false
	}
	return v.stop, v.upStar, true
}

// Number returns the number that v is, if any.
func (v Value) Number() (dyadic.Number, bool) {
	x, s, ok := v.NUS()
	if !ok || s != (UpStar{}) {
		return 0, false
	}
	return x, true
}

// Stops returns the numbers that best play reaches if Left starts, and if Right does.
func (v Value) Stops() (left, right dyadic.Number) { return v.stop, v.bounds().rightStop() }

// Wins reports whether a side wins v when the other moves first.
func (v Value) Wins(side Side) bool { return v.bounds().Wins(side) }

// Options returns a side's canonical options, the simpler first. Their order depends on v alone.
func (v Value) Options(side Side) []Value {
	if x, ok := v.Number(); ok {
		if option, ok := numberOption(x, side); ok {
			return []Value{{stop: option}}
		}
		return nil
	}
	var options []Value
	if v.home == nil {
		for _, s := range v.upStar.options(side) {
			options = append(options, NUSValue(v.stop, s))
		}
		return options
	}
	at := v.bounds().above
	options = make([]Value, len(v.shape().options(side)))
	for i, o := range v.shape().options(side) {
		options[i] = v.home.value(o.plus(at))
	}
	slices.SortFunc(options, bySimplicity)
	return options
}

// OnlyOption returns a side's option, if it has just one and v is no number-up-star.
func (v Value) OnlyOption(side Side) (Value, bool) {
	if v.home == nil || len(v.shape().options(side)) != 1 {
		return Value{}, false
	}
	return v.home.value(v.shape().options(side)[0].plus(v.bounds().above)), true
}

// numberOption returns a side's option in the canonical form of a number.
func numberOption(x dyadic.Number, side Side) (option dyadic.Number, ok bool) {
	option = x - x.Step()
	if side == Right {
		option = x + x.Step()
	}
	// An integer has a move only toward 0.
	return option, x.Exponent() > 0 || max(option, -option) < max(x, -x)
}

func bySimplicity(v, w Value) int {
	rank := func(v Value) (height uint32, tie uint64) {
		if v.home == nil {
			return 0, pair(uint32(v.upStar.birthday()), uint32(v.upStar.Ups))
		}
		return v.shape().height, v.shape().fingerprint
	}
	vHeight, vTie := rank(v)
	wHeight, wTie := rank(w)
	return cmp.Or(
		cmp.Compare(vHeight, wHeight),
		cmp.Compare(w.stop, v.stop),
		cmp.Compare(vTie, wTie),
		cmp.Compare(v.upStar.Star, w.upStar.Star),
	)
}
