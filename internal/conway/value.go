package conway

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
)

// A Value is a game that can be read without a Universe's help. The zero Value is 0.
// Its methods write to nothing.
type Value struct {
	home  *shapes       // nil for a plain game
	stop  dyadic.Number // the left one
	speck Speck         // of a plain game; any other has the number of its shape for Star
}

// PlainValue returns the game x + s.
func PlainValue(x dyadic.Number, s Speck) Value { return Value{stop: x, speck: s} }

// Value returns g as users hold it.
func (u *Universe) Value(g Ref) Value { return u.shapes.value(g) }

func (s *shapes) value(g Ref) Value {
	if g.is(plain) {
		return PlainValue(g.leftStop(), s.of(g).speck())
	}
	return Value{s, g.leftStop(), Speck{Star: int32(g.shape)}}
}

// Ref returns the game v, which may be of another Universe.
func (u *Universe) Ref(v Value) Ref {
	u.Poll()
	switch v.home {
	case u.shapes:
		return u.shapes.withStop(uint32(v.speck.Star), v.stop)
	case nil:
		return u.Plain(v.stop, v.speck)
	}
	if u.guest != v.home {
		u.guests.release(u.budget)
		u.guest = v.home
	}
	g := v.bounds()
	return recall(u, &u.guests, g.shape, func() Ref {
		takeIn := func(o Ref) Ref { return u.Ref(v.home.value(o)) }
		options := v.shape().sides()
		return u.adopt(u.pushAll(options[Left], takeIn), u.pushAll(options[Right], takeIn))
	}).plus(g.above)
}

// shape returns the shape of a game that is not plain.
func (v Value) shape() *shape { return v.home.At(int(v.speck.Star)) }

// bounds returns the Ref that v has at home. That of a plain game lacks its shape.
func (v Value) bounds() Ref {
	if v.home == nil {
		return v.speck.bounds().plus(v.stop)
	}
	return v.home.withStop(uint32(v.speck.Star), v.stop)
}

// Plain returns the number and the speck of which v is the sum, if there are such.
func (v Value) Plain() (x dyadic.Number, s Speck, ok bool) {
	if v.home != nil {
		return 0, Speck{}, false
	}
	return v.stop, v.speck, true
}

// Number returns the number that v is, if any.
func (v Value) Number() (dyadic.Number, bool) {
	x, s, ok := v.Plain()
	if !ok || s != (Speck{}) {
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
		return numberOptions(x, side)
	}
	var options []Value
	if v.home == nil {
		for _, s := range v.speck.options(side) {
			options = append(options, PlainValue(v.stop, s))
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

func numberOptions(x dyadic.Number, side Side) []Value {
	option := x - x.Step()
	if side == Right {
		option = x + x.Step()
	}
	if x.Exponent() == 0 && max(option, -option) > max(x, -x) {
		return nil // an integer has a move only toward 0
	}
	return []Value{{stop: option}}
}

func bySimplicity(v, w Value) int {
	rank := func(v Value) (height uint32, tie uint64) {
		if v.home == nil {
			return 0, pair(uint32(v.speck.birthday()), uint32(v.speck.Ups))
		}
		return v.shape().height, v.shape().fingerprint
	}
	vHeight, vTie := rank(v)
	wHeight, wTie := rank(w)
	return cmp.Or(
		cmp.Compare(vHeight, wHeight),
		cmp.Compare(w.stop, v.stop),
		cmp.Compare(vTie, wTie),
		cmp.Compare(v.speck.Star, w.speck.Star),
	)
}
