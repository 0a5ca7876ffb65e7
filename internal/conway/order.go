package conway

import "context"

// A comparer plays the differences of games. A Universe's own has its cache, and can list options and go to any
// depth. One with no Universe writes to nothing, and gives up where it would need to, or after some positions.
type comparer struct {
	shapes        *shapes
	owner         *Universe
	positionsLeft int // with no owner; negative once it has given up
}

// A search with no owner gives up after so many positions, or at one with so many options.
const briefPositions, briefOptions = 12, 64

// Compare reports whether v <= w and whether v >= w. It is a call of its own, like Do.
func (u *Universe) Compare(ctx context.Context, v, w Value) (atMost, atLeast bool, err error) {
	// A call would take longer than most comparisons, and fill the cache with pairs that never come again.
	if v.home == u.shapes && w.home == u.shapes && !u.guard.Busy() && ctx.Err() == nil {
		c := comparer{shapes: u.shapes, positionsLeft: briefPositions}
		atMost, atLeast = c.compare(u.shapes.withStop(v.id(), v.stop), u.shapes.withStop(w.id(), w.stop))
		if c.positionsLeft >= 0 {
			return atMost, atLeast, nil
		}
	}
	err = u.Do(ctx, func() { atMost, atLeast = u.compare(u.Ref(v), u.Ref(w)) })
	return atMost, atLeast, err
}

func (c *comparer) compare(g, h Ref) (atMost, atLeast bool) {
	if c.Leq(g, h) {
		return true, g == h
	}
	return false, c.Leq(h, g)
}

// Leq reports whether g <= h.
func (c *comparer) Leq(g, h Ref) bool {
	// A number above h is above g too, and likewise below. The bounds settle every case with a number.
	return g.above <= h.above && g.below <= h.below && c.leqWithin(g, h)
}

// noBetter reports whether a side likes h at least as well as g.
func (c *comparer) noBetter(side Side, g, h Ref) bool {
	if side == Right {
		g, h = h, g
	}
	return c.Leq(g, h)
}

// leqWithin is Leq for games whose bounds do not rule it out.
func (c *comparer) leqWithin(g, h Ref) bool {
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
	return c.search(g, h)
}

// search is Leq for games that are no numbers.
func (c *comparer) search(g, h Ref) bool {
	if g.traits&h.traits&nus != 0 {
		x, y := g.leftStop(), h.leftStop()
		return x < y || x == y && c.shapes.of(h).upStar().plus(c.shapes.of(g).upStar().Neg()).atLeastZero()
	}
	u := c.owner
	if u == nil {
		c.positionsLeft--
		inG, inH := c.shapes.of(g), c.shapes.of(h)
		// A number-up-star may not have listed its options yet.
		if len(inG.list) == 0 || len(inH.list) == 0 || len(inG.list)+cap(inH.list) > briefOptions {
			c.positionsLeft = -1
		}
		return c.positionsLeft >= 0 && c.play(g, h, inG.options(Left), inH.options(Right))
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
	if u.stackLeft <= 0 {
		return onNewStack(u, func() bool { return u.search(g, h) })
	}
	u.Poll()
	u.stackLeft -= searchLevel
	holds := c.play(g, h, u.shape(g).options(Left), u.shape(h).options(Right))
	u.stackLeft += searchLevel
	if u.order.record(key, lead, holds) {
		u.pollJob() // growth can take long, so it needs a job
		u.order.grow(u.job)
	}
	return holds
}

// play reports whether Right loses h - g by moving first, given Left's options in g and his in h.
func (c *comparer) play(g, h Ref, lefts, rights []Ref) bool {
	// The options stay where their shape has them, and the other game moves to meet them.
	return !c.anyAtLeast(lefts, h.plus(-g.above)) && !c.anyAtMost(rights, g.plus(-h.above))
}

func (c *comparer) anyAtLeast(options []Ref, g Ref) bool {
	for _, o := range options {
		if c.Leq(g, o) {
			return true
		}
	}
	return false
}

func (c *comparer) anyAtMost(options []Ref, g Ref) bool {
	for _, o := range options {
		if c.Leq(o, g) {
			return true
		}
	}
	return false
}
