package conway

// Leq reports whether g <= h.
func (u *Universe) Leq(g, h Ref) bool {
	// Any number above h is above g too, and likewise below. The bounds settle every case with a number.
	return g.above <= h.above && g.below <= h.below && (g.above <= h.below || u.search(g, h))
}

// noBetter reports whether a side likes h at least as well as g.
func (u *Universe) noBetter(side Side, g, h Ref) bool {
	if side == Right {
		g, h = h, g
	}
	return g.above <= h.above && g.below <= h.below && (g.above <= h.below || u.search(g, h))
}

// search is Leq where the bounds allow either answer. It plays h - g, with Right to move.
func (u *Universe) search(g, h Ref) bool {
	if g.shape == h.shape {
		return true
	}
	if (g.traits & h.traits & plain) != 0 {
		x, y := g.leftStop(), h.leftStop()
		return x < y || x == y && u.speck(h).plus(u.speck(g).Neg()).atLeastZero()
	}
	key, lead := pair(g.shape, h.shape), h.above-g.above
	if known := u.order.slot(key); known.key == key {
		if lead >= known.enough {
			return true
		}
		if lead <= known.short {
			return false
		}
	}
	if u.levels == 0 {
		return deeper(u, func() bool { return u.search(g, h) })
	}
	u.Poll()
	u.levels--
	holds := !u.anyAtLeast(u.options(g)[Left], h.plus(-g.above)) && !u.anyAtMost(u.options(h)[Right], g.plus(-h.above))
	u.levels++
	u.order.record(u.job, key, lead, holds)
	return holds
}

func (u *Universe) anyAtLeast(options []Ref, g Ref) bool {
	for _, o := range options {
		if g.above <= o.above && g.below <= o.below && (g.above <= o.below || u.search(g, o)) {
			return true
		}
	}
	return false
}

func (u *Universe) anyAtMost(options []Ref, g Ref) bool {
	for _, o := range options {
		if o.above <= g.above && o.below <= g.below && (o.above <= g.below || u.search(o, g)) {
			return true
		}
	}
	return false
}
