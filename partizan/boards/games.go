package boards

// In Domineering, Left lays a domino upright on two free squares, and Right lays one flat.
type domineering struct{ *grid }

func (g domineering) AppendLeft(dst []position, p position) []position {
	return appendDominoes(dst, p.free, p.free>>g.columns, g.columns)
}

func (g domineering) AppendRight(dst []position, p position) []position {
	return appendDominoes(dst, p.free, g.west(p.free), 1)
}

func appendDominoes(dst []position, free, beforeFree squareSet, step uint) []position {
	for s := free & beforeFree; s != 0; s &= s - 1 {
		dst = append(dst, position{free: free &^ (s.first() | s.first()<<step)})
	}
	return dst
}

func (g domineering) AppendParts(dst []position, p position) []position {
	for rest := p.free & g.beside(p.free); rest != 0; {
		region := g.region(rest, false)
		rest &^= region
		dst = append(dst, position{free: region})
	}
	return dst
}

// In Toads and Frogs, Left's toads go right and Right's frogs go left: a step to a free square,
// or a hop to one over one of the other kind. Only the first row of the grid is used.
type toads struct{ *grid }

func (toads) AppendLeft(dst []position, p position) []position {
	for s := p.left & (p.free>>1 | p.right>>1&(p.free>>2)); s != 0; s &= s - 1 {
		change := s.first() | (p.free &^ (s.first() - 1)).first()
		dst = append(dst, position{p.left ^ change, p.right, p.free ^ change})
	}
	return dst
}

func (toads) AppendRight(dst []position, p position) []position {
	for s := p.right & (p.free<<1 | p.left<<1&(p.free<<2)); s != 0; s &= s - 1 {
		to := s.first() >> 1
		if to&p.free == 0 {
			to >>= 1
		}
		change := s.first() | to
		dst = append(dst, position{p.left, p.right ^ change, p.free ^ change})
	}
	return dst
}

// AppendParts takes for blocked what can never move or be hopped over: TTFF, and whoever faces a block.
func (g toads) AppendParts(dst []position, p position) []position {
	jams := p.left & (p.left >> 1) & (p.right >> 2) & (p.right >> 3)
	live := p.squares() &^ (jams * 0b1111)
	for stuck := live; stuck != 0; live &^= stuck {
		stuck = live & (p.left&^(live>>1) | p.right&^(live<<1))
	}
	for live != 0 {
		run := live &^ (live + live.first())
		live &^= run
		if run&p.free != 0 {
			dst = append(dst, p.only(run))
		}
	}
	return dst
}

func (g toads) Representative(p position) position { return g.cornered(p) }

// In Clobber, a piece moves onto one of the other side's that is beside it, which leaves the board.
type clobber struct{ *grid }

func (g clobber) AppendLeft(dst []position, p position) []position  { return g.moves(dst, p, false) }
func (g clobber) AppendRight(dst []position, p position) []position { return g.moves(dst, p, true) }

func (g clobber) moves(dst []position, p position, right bool) []position {
	p = p.swapped(right)
	for s := p.left & g.beside(p.right); s != 0; s &= s - 1 {
		from := s.first()
		for to := g.beside(from) & p.right; to != 0; to &= to - 1 {
			dst = append(dst, position{p.left ^ from ^ to.first(), p.right ^ to.first(), p.free | from}.swapped(right))
		}
	}
	return dst
}

func (g clobber) AppendParts(dst []position, p position) []position {
	for rest := p.left | p.right; rest != 0; {
		region := g.region(rest, false)
		rest &^= region
		if region&p.left != 0 && region&p.right != 0 {
			dst = append(dst, p.only(region))
		}
	}
	return dst
}

// In Snort, a side puts a piece on a free square that is beside none of the other side's. A side's
// set may also hold free squares, which a piece that is no longer shown has kept for it.
type snort struct{ *grid }

func (g snort) AppendLeft(dst []position, p position) []position  { return g.moves(dst, p, false) }
func (g snort) AppendRight(dst []position, p position) []position { return g.moves(dst, p, true) }

func (g snort) moves(dst []position, p position, right bool) []position {
	p = p.swapped(right)
	for s := p.free &^ g.claimed(p.right, p.free); s != 0; s &= s - 1 {
		dst = append(dst, position{p.left | s.first(), p.right, p.free &^ s.first()}.swapped(right))
	}
	return dst
}

// claimed returns the free squares that a side's set keeps from the other side.
func (g snort) claimed(mine, free squareSet) squareSet { return (mine | g.beside(mine&^free)) & free }

func (g snort) AppendParts(dst []position, p position) []position {
	p = position{g.claimed(p.left, p.free), g.claimed(p.right, p.free), p.free}
	for rest := p.free &^ (p.left & p.right); rest != 0; {
		region := g.region(rest, false)
		rest &^= region
		dst = append(dst, p.only(region))
	}
	return dst
}

// In Amazons, a piece moves as a chess queen does, and then blocks a square that it could move to.
type amazons struct{ *grid }

func (g amazons) AppendLeft(dst []position, p position) []position  { return g.moves(dst, p, false) }
func (g amazons) AppendRight(dst []position, p position) []position { return g.moves(dst, p, true) }

func (g amazons) moves(dst []position, p position, right bool) []position {
	p = p.swapped(right)
	for from := p.left; from != 0; from &= from - 1 {
		for to := g.inSight(from.first(), p.free); to != 0; to &= to - 1 {
			change := from.first() | to.first()
			for arrow := g.inSight(to.first(), p.free^change); arrow != 0; arrow &= arrow - 1 {
				dst = append(dst, position{p.left ^ change, p.right, p.free ^ change ^ arrow.first()}.swapped(right))
			}
		}
	}
	return dst
}

// inSight returns where a queen on a square can move.
func (g amazons) inSight(from, free squareSet) (seen squareSet) {
	for _, d := range [...][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}} {
		for s := g.step(from, d[0], d[1]) & free; s != 0; s = g.step(s, d[0], d[1]) & free {
			seen |= s
		}
	}
	return seen
}

func (g amazons) AppendParts(dst []position, p position) []position {
	for rest := p.squares(); rest != 0; {
		region := g.region(rest, true)
		rest &^= region
		if region&p.free != 0 && region&^p.free != 0 {
			dst = append(dst, p.only(region))
		}
	}
	return dst
}
