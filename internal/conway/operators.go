package conway

import "github.com/cgt/cgt/internal/conway/dyadic"

// Heat returns g heated by t: a number stays, and elsewhere each move gains t.
func (u *Universe) Heat(g, t Ref) Ref { return u.heatAbove(g, t, Ref.Number) }

// Reduce returns the simplest game that differs from g by an infinitesimal. By the theorem of
// Grossman and Siegel, that is g heated by star, with each number plus star inside then made the number.
func (u *Universe) Reduce(g Ref) Ref {
	stop := func(g Ref) (dyadic.Number, bool) { return g.leftStop(), g.leftStop() == g.rightStop() }
	return u.heatAbove(u.heatAbove(g, u.NUS(0, star), stop), Number(0), stop)
}

// heatAbove heats g by t, down to the subpositions that count as numbers.
func (u *Universe) heatAbove(g, t Ref, asNumber func(Ref) (dyadic.Number, bool)) Ref {
	mark := u.Mark()
	u.Push(t)
	w := walk{u: u, increments: u.withNegatives(mark), translates: true, base: func(g Ref) (Ref, bool) {
		x, ok := asNumber(g)
		return Number(x), ok
	}}
	return w.run(g, mark)
}

// Overheat returns g overheated from s to t: an integer n becomes n copies of s, and elsewhere each move gains t.
func (u *Universe) Overheat(g, s, t Ref) Ref {
	mark := u.Mark()
	u.Push(t)
	return u.overheat(g, s, mark)
}

// Times returns Norton's product. It is overheating from the unit to the unit plus each of its incentives.
func (u *Universe) Times(g, unit Ref) Ref {
	if n, ok := g.integer(); ok {
		return u.copies(n, unit)
	}
	options := u.pushOptions(unit)
	for i := options[Right].from; i < options[Right].to; i++ {
		increment := u.Add(unit, u.Incentive(Right, unit, u.stack[i]))
		u.stack[i] = increment
	}
	mark := options[Left].from // the unit plus an incentive of Left's is her option
	if u.Mark() > mark {
		u.stack = u.stack[:mark+len(u.undominated(Left, u.stack[mark:]))]
	}
	return u.overheat(g, unit, mark)
}

// overheat takes what a move may gain off the stack, from a mark up.
func (u *Universe) overheat(g, unit Ref, mark int) Ref {
	w := walk{u: u, increments: u.withNegatives(mark), base: func(g Ref) (Ref, bool) {
		if n, ok := g.integer(); ok {
			return u.copies(n, unit), true
		}
		return g, false
	}}
	return w.run(g, mark)
}

// withNegatives returns the games from a mark up as Left's increments, and pushes their negatives as Right's.
func (u *Universe) withNegatives(mark int) [2]span {
	end := u.Mark()
	u.PushNegatives(mark)
	return [2]span{{mark, end}, {end, u.Mark()}}
}

// PushNegatives pushes the negative of each game from a mark up.
func (u *Universe) PushNegatives(mark int) { u.pushAll(u.stack[mark:], u.Neg) }

// copies returns the sum of n copies of g, by doubling for as long as that keeps the form shallow. The multiples of
// some games, such as a tiny, grow as deep as they are many. To double those would take time in n^2, where adding on takes n.
func (u *Universe) copies(n int64, g Ref) Ref {
	if n < 0 {
		n, g = -n, u.Neg(g)
	}
	height := func(g Ref) int64 { return int64(u.shapes.of(g).height) }
	// The answer is always total plus n times power, and also fallback's.
	total, power := Number(0), g
	var fallback struct {
		n            int64
		total, power Ref
	}
	for ; n > 1 && height(power) <= deepMultiple+4*height(g); n /= 2 {
		if height(power) <= height(g) {
			fallback.n, fallback.total, fallback.power = n, total, power
		}
		if n%2 == 1 {
			total = u.Add(total, power)
		}
		power = u.Add(power, power)
	}
	if n > 1 {
		n, total, power = fallback.n, fallback.total, fallback.power
	}
	for range n {
		u.Poll()
		total = u.Add(total, power)
	}
	return total
}

// deepMultiple is how deep the multiples of a shallow game may grow before they are taken to go on growing.
const deepMultiple = 24

// Incentive returns what a side gains by moving from g to an option.
func (u *Universe) Incentive(side Side, g, option Ref) Ref {
	if side == Right {
		g, option = option, g
	}
	return u.Add(option, u.Neg(g))
}

// OrdinalSum returns g:h, in which a move in the canonical form of g ends h.
func (u *Universe) OrdinalSum(g, h Ref) Ref {
	if sum, ok := u.simpleOrdinalSum(g, h); ok {
		return sum
	}
	mark := u.Mark()
	u.Push(Number(0))
	w := walk{u: u, increments: u.withNegatives(mark), extras: u.pushOptions(g)}
	var least, most int64 // the integers that have been reached
	w.base = func(h Ref) (Ref, bool) {
		if sum, ok := u.simpleOrdinalSum(g, h); ok {
			return sum, true
		}
		// An integer is as deep as it is large. From 0 outward it needs no stack, and meets a limit soonest.
		n, _ := h.integer()
		for most < n-1 {
			most++
			w.image(Number(dyadic.Number(most) * dyadic.One))
		}
		for least > n+1 {
			least--
			w.image(Number(dyadic.Number(least) * dyadic.One))
		}
		return h, false
	}
	return w.run(h, mark)
}

// simpleOrdinalSum returns g:h where a formula gives it.
func (u *Universe) simpleOrdinalSum(g, h Ref) (sum Ref, ok bool) {
	m, gWhole := g.integer()
	n, hWhole := h.integer()
	switch {
	case g == Number(0), h == Number(0), gWhole && hWhole && (m < 0) == (n < 0):
		return u.Add(g, h), true
	case g.is(nus) && h.is(nus) && h.leftStop() == 0 && u.upStar(g).Ups == 0 && u.upStar(h).Ups == 0:
		return u.NUS(g.leftStop(), UpStar{Star: u.upStar(g).Star + u.upStar(h).Star}), true
	}
	return sum, false
}

// Power returns the nth power of g, or the sum of its first n powers, for an n of 1 or more. It reports false
// unless g is {0|h} or the negative of that. The sums are g[n] = {g[n-1]|h}, and g<n> = {0|h - g[n-1]}.
func (u *Universe) Power(g Ref, n int64, summed bool) (power Ref, ok bool) {
	negative := g.Wins(Right)
	if negative {
		g = u.Neg(g)
	}
	mark := u.Mark()
	options := u.pushOptions(g)
	if options != [2]span{{mark, mark + 1}, {mark + 1, mark + 2}} || u.stack[mark] != Number(0) {
		u.stack = u.stack[:mark]
		return g, false
	}
	h, sum := u.Pop(), u.Pop()
	for range n - 1 {
		sum = u.Between(sum, h)
	}
	if summed {
		power = u.Between(sum, h)
	} else {
		power = u.Between(Number(0), u.Add(h, u.Neg(sum)))
	}
	if negative {
		power = u.Neg(power)
	}
	return power, true
}
