package conway

import "github.com/cgt/cgt/internal/mem/raw"

// Add returns g + h.
func (u *Universe) Add(g, h Ref) Ref { return u.inRange(u.sum(g, h)) }

func (u *Universe) sum(g, h Ref) Ref {
	if g.shape > h.shape {
		g, h = h, g
	}
	if g.shape == numberShape {
		return h.plus(g.above)
	}
	key := pair(g.shape, h.shape)
	total, found := u.sums.get(key)
	if !found {
		total = u.sumShapes(g.plus(-g.above), h.plus(-h.above))
		u.sums.put(u.budget, key, total)
	}
	return total.plus(g.above + h.above)
}

// sumShapes adds two games that stand at 0 and are not numbers.
func (u *Universe) sumShapes(g, h Ref) Ref {
	if (g.traits & h.traits & nus) != 0 {
		return u.NUS(g.leftStop()+h.leftStop(), u.upStar(g).plus(u.upStar(h)))
	}
	if u.hasLargeNimber(g) || u.hasLargeNimber(h) {
		u.stackLeft -= memoLevel // its frames are the largest
		total := descend(u, func() Ref { return u.sumStarred(g, h) })
		u.stackLeft += memoLevel
		return total
	}
	if u.stackLeft <= 0 {
		return onNewStack(u, func() Ref { return u.sumShapes(g, h) })
	}
	u.Poll()
	u.stackLeft -= sumLevel
	var marks [2]int
	inG, inH := u.options(g), u.options(h)
	u.prefetchSums(inG, h, inH, g)
	for side := range marks {
		marks[side] = u.Mark()
		for _, o := range inG[side] {
			u.Push(u.sum(o, h))
		}
		others := u.Mark()
		for _, o := range inH[side] {
			u.Push(u.sum(g, o))
		}
		// Two moves in the same game are as confused in the sum as they are in it.
		u.merge(Side(side), marks[side], others)
	}
	u.stackLeft += sumLevel
	return u.buildWith(marks[Left], marks[Right], false)
}

// prefetchSums starts to fetch what is known of the options of a sum.
func (u *Universe) prefetchSums(inG [2][]Ref, h Ref, inH [2][]Ref, g Ref) {
	var lines [16]uintptr
	n := 0
	add := func(options []Ref, other uint32) {
		for _, o := range options {
			if o.shape != numberShape && n < len(lines) {
				lines[n] = u.sums.address(pair(min(o.shape, other), max(o.shape, other)))
				n++
			}
		}
	}
	for side := range inG {
		add(inG[side], h.shape)
		add(inH[side], g.shape)
	}
	raw.Prefetch(lines[:n])
}

// Neg returns -g.
func (u *Universe) Neg(g Ref) Ref {
	if g.is(nus) {
		return u.NUS(-g.leftStop(), u.upStar(g).Neg())
	}
	return memoized(u, &u.negatives, g.shape, func() Ref {
		options := u.options(g)
		return u.buildCanonical(u.pushAll(options[Right], u.Neg), u.pushAll(options[Left], u.Neg))
	}).plus(-g.above)
}

// pushAll pushes f of each option, and returns the mark below them.
func (u *Universe) pushAll(options []Ref, f func(Ref) Ref) int {
	mark := u.Mark()
	for _, o := range options {
		u.Push(f(o))
	}
	return mark
}
