package notation

import (
	"slices"
	"strings"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/dyadic"
)

// A function is written Heat(g, t), or as a method of its first argument: g.Heat(t).
type function struct {
	name       string
	parameters string // a letter each
	apply      func(u *conway.Universe, a arguments) (g conway.Ref, ok bool)
	needs      string // what the arguments lack if apply reports false
}

type arguments [3]conway.Ref

const powerNeeds = "a game {0|h} or its negative, and a whole power of 1 or more"

var functions = []function{
	{"Heat", "gt", func(u *conway.Universe, a arguments) (conway.Ref, bool) { return u.Heat(a[0], a[1]), true }, ""},
	{"Overheat", "gst", func(u *conway.Universe, a arguments) (conway.Ref, bool) { return u.Overheat(a[0], a[1], a[2]), true }, ""},
	{"NortonProduct", "gu", func(u *conway.Universe, a arguments) (conway.Ref, bool) { return u.Times(a[0], a[1]), true }, ""},
	{"Cool", "gt", cool, "a temperature that is a number, 0 or more,"},
	{"Freeze", "g", freeze, ""},
	{"Reduce", "g", reduce, ""},
	{"ReducedCanonicalForm", "g", reduce, ""},
	{"CanonicalForm", "g", func(_ *conway.Universe, a arguments) (conway.Ref, bool) { return a[0], true }, ""},
	{"Mean", "g", mean, ""},
	{"Temperature", "g", temperature, ""},
	{"AtomicWeight", "g", atomicWeight, "an all-small game"},
	{"Pow", "gn", powerOf(false), powerNeeds + ","},
	{"PowTo", "gn", powerOf(true), powerNeeds + ","},
}

// findFunction returns the place of the function with a name, in any case.
func findFunction(name string) (uint8, bool) {
	i := slices.IndexFunc(functions, func(f function) bool { return len(f.name) == len(name) && strings.EqualFold(f.name, name) })
	return uint8(i), i >= 0
}

// usage returns both ways to call f.
func (f *function) usage() string {
	letters := strings.Split(f.parameters, "")
	text := f.name + "(" + strings.Join(letters, ", ") + ") or g." + f.name
	if len(letters) > 1 {
		text += "(" + strings.Join(letters[1:], ", ") + ")"
	}
	return text
}

func cool(u *conway.Universe, a arguments) (conway.Ref, bool) {
	t, ok := a[1].Number()
	if !ok || t < 0 {
		return a[0], false
	}
	return u.Cool(a[0], t), true
}

func freeze(u *conway.Universe, a arguments) (conway.Ref, bool) {
	return u.Cool(a[0], max(u.Thermograph(a[0]).Temperature(), 0)), true
}

func reduce(u *conway.Universe, a arguments) (conway.Ref, bool) { return u.Reduce(a[0]), true }

func mean(u *conway.Universe, a arguments) (conway.Ref, bool) {
	return conway.Number(u.Thermograph(a[0]).Mean), true
}

func temperature(u *conway.Universe, a arguments) (conway.Ref, bool) {
	return conway.Number(u.Thermograph(a[0]).Temperature()), true
}

func atomicWeight(u *conway.Universe, a arguments) (conway.Ref, bool) {
	if !a[0].AllSmall() {
		return a[0], false
	}
	return u.AtomicWeight(a[0]), true
}

func powerOf(summed bool) func(*conway.Universe, arguments) (conway.Ref, bool) {
	return func(u *conway.Universe, a arguments) (conway.Ref, bool) {
		n, ok := a[1].Number()
		if !ok || n < dyadic.One || n.Exponent() > 0 {
			return a[0], false
		}
		return u.Power(a[0], int64(n/dyadic.One), summed)
	}
}
