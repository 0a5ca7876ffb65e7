package partizan_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

type value = partizan.Value

// A book has the operators as they are defined, with no memo and no formula.
type book struct{ *partizan.Universe }

func (b book) add(g, h value) value { return must(b.Sum(ctx, g, h)) }
func (b book) sub(g, h value) value { return b.add(g, must(b.Neg(ctx, h))) }

// shifted returns {f(gL) + t | f(gR) - t}, for each t.
func (b book) shifted(g value, f func(value) value, ts ...value) value {
	var left, right []value
	lefts, rights := mapped(g.Left(), f), mapped(g.Right(), f)
	for _, t := range ts {
		left = append(left, mapped(lefts, func(o value) value { return b.add(o, t) })...)
		right = append(right, mapped(rights, func(o value) value { return b.sub(o, t) })...)
	}
	return must(b.New(ctx, left, right))
}

func (b book) heat(g, t value) value {
	if _, isNumber := g.Number(); isNumber {
		return g
	}
	return b.shifted(g, func(o value) value { return b.heat(o, t) }, t)
}

func (b book) overheat(g, s value, ts ...value) (copies value) {
	x, isNumber := g.Number()
	if !isNumber || !x.Rat().IsInt() {
		return b.shifted(g, func(o value) value { return b.overheat(o, s, ts...) }, ts...)
	}
	for range int(x.Float64()) {
		copies = b.add(copies, s)
	}
	for range -int(x.Float64()) {
		copies = b.sub(copies, s)
	}
	return copies
}

func (b book) incentives(g value) (left, right []value) {
	return mapped(g.Left(), func(o value) value { return b.sub(o, g) }), mapped(g.Right(), func(o value) value { return b.sub(g, o) })
}

func (b book) times(g, unit value) value {
	return b.overheat(g, unit, mapped(slices.Concat(b.incentives(unit)), func(i value) value { return b.add(unit, i) })...)
}

func (b book) ordinalSum(g, h value) value {
	on := func(o value) value { return b.ordinalSum(g, o) }
	return must(b.New(ctx, append(g.Left(), mapped(h.Left(), on)...), append(g.Right(), mapped(h.Right(), on)...)))
}

// nearlyLeq reports whether g is at most h plus an infinitesimal.
func (b book) nearlyLeq(g, h value) bool {
	_, right := b.sub(h, g).Stops()
	return right.Float64() >= 0
}

// isReduced reports whether each subposition is a number, or is hot and has no option that is dominated or
// reversible up to an infinitesimal. Grossman and Siegel show that just one such game is that near to any game.
func (b book) isReduced(g value) bool {
	if left, right := g.Stops(); left == right {
		return g == left.Value()
	}
	for side, options := range [][]value{g.Left(), g.Right()} {
		noBetter := func(x, y value) bool { return side == 0 && b.nearlyLeq(x, y) || side == 1 && b.nearlyLeq(y, x) }
		for _, o := range options {
			_, isNumber := o.Number()
			replies := [][]value{o.Right(), o.Left()}[side]
			if !b.isReduced(o) || slices.ContainsFunc(options, func(other value) bool { return other != o && noBetter(o, other) }) ||
				!isNumber && slices.ContainsFunc(replies, func(reply value) bool { return noBetter(reply, g) }) {
				return false
			}
		}
	}
	return true
}

func (b book) check(t testkit.Reporter, g, h, s value) {
	t.Helper()
	same := func(what string, got, want value) {
		if got != want {
			t.Fatalf("for g = %v, h = %v and s = %v, %s is %v, want %v", g, h, s, what, got, want)
		}
	}
	same("Heat(g, h)", must(b.Heat(ctx, g, h)), b.heat(g, h))
	same("Overheat(g, s, h)", must(b.Overheat(ctx, g, s, h)), b.overheat(g, s, h))
	same("g.h", must(b.Times(ctx, g, h)), b.times(g, h))
	same("s.g", must(b.Times(ctx, s, g)), b.times(s, g))
	same("g:h", must(b.OrdinalSum(ctx, g, h)), b.ordinalSum(g, h))
	same("h:g", must(b.OrdinalSum(ctx, h, g)), b.ordinalSum(h, g))
	left, right, err := b.Incentives(ctx, g)
	if wantLeft, wantRight := b.incentives(g); err != nil || !slices.Equal(left, wantLeft) || !slices.Equal(right, wantRight) {
		t.Fatalf("%v has the incentives %v and %v, with the error %v; want %v and %v", g, left, right, err, wantLeft, wantRight)
	}
	b.checkReduce(t, g)
}

func (b book) checkReduce(t testkit.Reporter, g value) {
	if r := must(b.Reduce(ctx, g)); !b.nearlyLeq(g, r) || !b.nearlyLeq(r, g) || !b.isReduced(r) {
		t.Fatalf("%v is not the reduced form of %v", r, g)
	}
}

func TestOperatorsOnGamesBornByDayThree(t *testing.T) {
	b := book{partizan.NewUniverse(nil)}
	small := bornBy(b.Universe, 2)
	for i, g := range bornBy(b.Universe, testkit.Size(3, 2)) {
		b.check(t, g, small[i%len(small)], small[i/len(small)%len(small)])
	}
	for i := range len(small) * len(small) {
		b.check(t, small[i/len(small)], small[i%len(small)], small[i%7])
	}
}

func TestOperatorsOnRandomGames(t *testing.T) {
	check(t, 1, func(w world) {
		b := book{w.Universe}
		b.check(w.T, w.value(w.anyGame(1)), w.value(w.game(0)), w.upStar())
		b.checkReduce(w.T, w.hotValue(3))
		hot, tax := w.hotValue(2), w.value(w.game(0))
		w.same(fmt.Sprintf("Heat(%v, %v)", hot, tax), must(w.Heat(ctx, hot, tax)), b.heat(hot, tax))
	})
}

func TestOperatorsOnLargeGames(t *testing.T) {
	u := partizan.NewUniverse(&partizan.Options{MaxMemory: 4 << 20})
	for text, want := range map[string]string{
		"1e6.^": "^1000000", "1_000_001.{2|0}": "1000000 + {2|0}", "(-1e6).*": "0", "2147483647·1": "2147483647",
		"1:2e9": "2000000001", "-1:-2e9": "-2000000001", "0:2e9": "2e9", "*500000:*500000": "*1000000", "*:1000": "^[1000]*",
		"Reduce(^1000000*1000000 + 5)": "5", "Overheat(1e9, 2, *)": "2e9",
	} {
		testkit.Equal(t, text, must(u.Parse(ctx, text)), must(u.Parse(ctx, want)))
	}
	for _, text := range []string{"-1:2e9", "1/2:2e9", "2e6.^", "2.2e9", "(2).(2e9)", "1:2147483647", "*1000000:*1000000", "Heat(+-2e9, 2e9)", "*:2e9", "Heat(^1000000, 1)"} {
		wantError(t, text, errorOf(u.Parse(ctx, text)), cgt.ErrLimit)
	}
	// This has 2^25 stops.
	g := switches(u, 25, 0)
	testkit.Equal(t, "a reduced sum", must(u.Reduce(ctx, must(u.Sum(ctx, g, partizan.Star(1))))), g)
	testkit.Equal(t, "heated and cooled", must(u.Cool(ctx, must(u.Heat(ctx, g, partizan.Int(1).Value())), partizan.Int(1))), g)
}

func TestSumsWithLargeNimbersAgreeWithDefinition(t *testing.T) {
	check(t, 2, func(w world) {
		g := w.value(w.anyGame(2))
		if w.flip() {
			g = must(w.New(ctx, append(g.Left(), partizan.Star(9)), append(g.Right(), must(w.Sum(ctx, partizan.Star(10), w.upStar())))))
		}
		// New knows nothing of sums.
		var plusStar func(g value, n int) value
		known := map[[2]value]value{}
		plusStar = func(g value, n int) value {
			key := [2]value{g, partizan.Star(n)}
			if _, found := known[key]; !found {
				in := func(o value) value { return plusStar(o, n) }
				left, right := mapped(g.Left(), in), mapped(g.Right(), in)
				for smaller := range n {
					left, right = append(left, plusStar(g, smaller)), append(right, plusStar(g, smaller))
				}
				known[key] = must(w.New(ctx, left, right))
			}
			return known[key]
		}
		for _, n := range []int{8, 11, 17} {
			w.same(fmt.Sprintf("%v + *%d", g, n), must(w.Sum(ctx, g, partizan.Star(n))), plusStar(g, n))
		}
		h := w.value(w.anyGame(1))
		w.same("two sums", must(w.Sum(ctx, plusStar(g, 17), must(w.Sum(ctx, h, partizan.Star(24))))), plusStar(must(w.Sum(ctx, g, h)), 17^24))
	})
}

// steps returns the work of parsing a text, or 1000 if that is less.
func steps(format string, n int) (polls int) {
	must(partizan.NewUniverse(nil).Parse(job.Watch(ctx, func() { polls++ }), fmt.Sprintf(format, n)))
	return max(polls, 1000)
}

func TestMultiplesCostWhatTheyTakeToWrite(t *testing.T) {
	b := book{partizan.NewUniverse(nil)}
	for _, text := range []string{"Tiny", "{2|0||-1}", "{3|2||0}", "^<2>", "Heat((1/4).^, 1)"} {
		g := must(b.Parse(ctx, text))
		for _, n := range []int{-37, 64, 101} {
			testkit.Equal(t, fmt.Sprint(n, " times ", text), must(b.Times(ctx, partizan.Int(n).Value(), g)), b.overheat(partizan.Int(n).Value(), g))
		}
	}
	if n := steps("%d.{3|2||0}", 1e9); n > 2000 {
		t.Errorf("a billion copies of a game take %d steps", n)
	}
	if small, large := steps("%d.Tiny", 500), steps("%d.Tiny", 2000); large > 6*small {
		t.Errorf("four times the tinies take %d steps in place of %d", large, small)
	}
}

func TestSumsWithLargeNimbersAreQuadratic(t *testing.T) {
	for _, other := range []string{"Tiny", "{1|0}", "^<2>", "v[3]", "{2|0||-1}", "+-(1,{2|0})", "{0,*|v}", "Miny(2) + {1|0} + ^", "Tiny + *40", "^<2> + {0,*|v} + Tiny"} {
		if small, large := steps("*%d + "+other, 70), steps("*%d + "+other, 280); large > 20*small {
			t.Errorf("four times the nimber, plus %s, takes %d steps in place of %d", other, large, small)
		}
	}
}
