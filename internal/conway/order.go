package conway

// Leq reports whether g <= h.
func (u *Universe) Leq(g, h Ref) bool {
	// A number above h is above g too, and likewise below. The bounds settle every case with a number.
	return g.above <= h.above && g.below <= h.below && u.leqWithin(g, h)
}

// LeqOnce is Leq for a pair that is unlikely to come again, such as a user's. It keeps the pair out of the
// cache, but not their options. That saves a fifth of the time of comparing many values with each other.
func (u *Universe) LeqOnce(g, h Ref) bool {
	u.uncached = true
	holds := u.Leq(g, h)
	u.uncached = false
	return holds
}

// noBetter reports whether a side likes h at least as well as g.
func (u *Universe) noBetter(side Side, g, h Ref) bool {
	if side == Right {
		g, h = h, g
	}
	return u.Leq(g, h)
}

// leqWithin is Leq for games whose bounds do not rule it out.
func (u *Universe) leqWithin(g, h Ref) bool {
	switch {
	case g.above <= h.below, g.shape == h.shape:
		return true
	case h.over()&^g.over() != 0 && g.leftStop() == h.leftStop():
		return false // a probe is over h and not over g
	case g.under()&^h.under() != 0 && g.rightStop() == h.rightStop():
		return false
	case g.over()&h.under() != 0 && g.leftStop() == h.rightStop():
		return true // a probe lies between them
	}
	return u.search(g, h)
}

// search reports whether g <= h by playing h - g, with Right to move. Neither is a number.
func (u *Universe) search(g, h Ref) bool {
	if g.is(nus) && h.is(nus) {
		x, y := g.leftStop(), h.leftStop()
		return x < y || x == y && u.upStar(h).plus(u.upStar(g).Neg()).atLeastZero()
	}
	key, lead := pair(g.shape, h.shape), h.above-g.above
	cached := !u.uncached
	if !cached {
		u.uncached = false
	} else if known := u.order.slot(key); known.key == key {
		if lead >= known.enough {
			return true
		}
		if lead <= known.short {
			return false
		}
	}
	if u.stackLeft <= 0 {
		return onNewStack(u, func() bool { return u.search(g, h) })
	}
	u.Poll()
	u.stackLeft -= searchLevel
	// The options stay where their shape has them, and the other game moves to meet them.
	holds := !u.anyAtLeast(u.shape(g).options(Left), h.plus(-g.above)) &&
		!u.anyAtMost(u.shape(h).options(Right), g.plus(-h.above))
	u.stackLeft += searchLevel
	if cached && u.order.record(key, lead, holds) {
		u.pollJob() // growth can take long, so it needs a job
		u.order.grow(u.job)
	}
	return holds
}

func (u *Universe) anyAtLeast(options []Ref, g Ref) bool {
	for _, o := range options {
		if u.Leq(g, o) {
			return true
		}
	}
	return false
}

func (u *Universe) anyAtMost(options []Ref, g Ref) bool {
	for _, o := range options {
		if u.Leq(o, g) {
			return true
		}
	}
	return false
}
