package rulesets

// In Domineering, Left lays a domino upright on two free squares, and Right lays one flat.
type domineering struct{ *grid }

func (g domineering) AppendLeft(dst []Position, p Position) []Position {
	return appendDominoes(dst, p.Free, p.Free>>g.columns, g.columns)
}

func (g domineering) AppendRight(dst []Position, p Position) []Position {
	return appendDominoes(dst, p.Free, g.west(p.Free), 1)
}

func appendDominoes(dst []Position, free, beforeFree Squares, step uint) []Position {
	for s := free & beforeFree; s != 0; s &= s - 1 {
		dst = append(dst, Position{Free: free &^ (s.first() | s.first()<<step)})
	}
	return dst
}

func (g domineering) AppendParts(dst []Position, p Position) []Position {
	for rest := p.Free & g.beside(p.Free); rest != 0; {
		region := g.region(rest, false)
		rest &^= region
		dst = append(dst, Position{Free: region})
	}
	return dst
}

// In Toads and Frogs, Left's toads go right and Right's frogs go left: a step to a free square,
// or a hop to one over one of the other kind. The grid is one row.
type toads struct{ *grid }

func (toads) AppendLeft(dst []Position, p Position) []Position {
	for s := p.Left & (p.Free>>1 | p.Right>>1&(p.Free>>2)); s != 0; s &= s - 1 {
		change := s.first() | (p.Free &^ (s.first() - 1)).first()
		dst = append(dst, Position{p.Left ^ change, p.Right, p.Free ^ change})
	}
	return dst
}

func (toads) AppendRight(dst []Position, p Position) []Position {
	for s := p.Right & (p.Free<<1 | p.Left<<1&(p.Free<<2)); s != 0; s &= s - 1 {
		to := s.first() >> 1
		if to&p.Free == 0 {
			to >>= 1
		}
		change := s.first() | to
		dst = append(dst, Position{p.Left, p.Right ^ change, p.Free ^ change})
	}
	return dst
}

// AppendParts takes for blocked what can never move or be hopped over: TTFF, and whoever faces a block.
func (g toads) AppendParts(dst []Position, p Position) []Position {
	jams := p.Left & (p.Left >> 1) & (p.Right >> 2) & (p.Right >> 3)
	live := p.squares() &^ (jams * 0b1111)
	for stuck := live; stuck != 0; live &^= stuck {
		stuck = live & (p.Left&^(live>>1) | p.Right&^(live<<1))
	}
	for live != 0 {
		run := live &^ (live + live.first())
		live &^= run
		if run&p.Free != 0 {
			dst = append(dst, p.only(run))
		}
	}
	return dst
}

func (g toads) Representative(p Position) Position { return g.cornered(p) }

// In Clobber, a piece moves onto one of the other side's that is beside it, which leaves the board.
type clobber struct{ *grid }

func (g clobber) AppendLeft(dst []Position, p Position) []Position  { return g.moves(dst, p, false) }
func (g clobber) AppendRight(dst []Position, p Position) []Position { return g.moves(dst, p, true) }

func (g clobber) moves(dst []Position, p Position, right bool) []Position {
	p = p.swapped(right)
	for s := p.Left & g.beside(p.Right); s != 0; s &= s - 1 {
		from := s.first()
		for to := g.beside(from) & p.Right; to != 0; to &= to - 1 {
			dst = append(dst, Position{p.Left ^ from ^ to.first(), p.Right ^ to.first(), p.Free | from}.swapped(right))
		}
	}
	return dst
}

func (g clobber) AppendParts(dst []Position, p Position) []Position {
	for rest := p.Left | p.Right; rest != 0; {
		region := g.region(rest, false)
		rest &^= region
		if region&p.Left != 0 && region&p.Right != 0 {
			dst = append(dst, p.only(region))
		}
	}
	return dst
}

// In Snort, a side puts a piece on a free square that is beside none of the other side's. A side's
// set may also hold free squares, which a piece that is no longer shown has kept for it.
type snort struct{ *grid }

func (g snort) AppendLeft(dst []Position, p Position) []Position  { return g.moves(dst, p, false) }
func (g snort) AppendRight(dst []Position, p Position) []Position { return g.moves(dst, p, true) }

func (g snort) moves(dst []Position, p Position, right bool) []Position {
	p = p.swapped(right)
	for s := p.Free &^ g.claimed(p.Right, p.Free); s != 0; s &= s - 1 {
		dst = append(dst, Position{p.Left | s.first(), p.Right, p.Free &^ s.first()}.swapped(right))
	}
	return dst
}

// claimed returns the free squares that a side's set keeps from the other side.
func (g snort) claimed(mine, free Squares) Squares { return (mine | g.beside(mine&^free)) & free }

func (g snort) AppendParts(dst []Position, p Position) []Position {
	p = Position{g.claimed(p.Left, p.Free), g.claimed(p.Right, p.Free), p.Free}
	for rest := p.Free &^ (p.Left & p.Right); rest != 0; {
		region := g.region(rest, false)
		rest &^= region
		dst = append(dst, p.only(region))
	}
	return dst
}

// In Amazons, a piece moves as a chess queen does, and then blocks a square that it could move to.
type amazons struct{ *grid }

func (g amazons) AppendLeft(dst []Position, p Position) []Position  { return g.moves(dst, p, false) }
func (g amazons) AppendRight(dst []Position, p Position) []Position { return g.moves(dst, p, true) }

func (g amazons) moves(dst []Position, p Position, right bool) []Position {
	p = p.swapped(right)
	for from := p.Left; from != 0; from &= from - 1 {
		for to := g.inSight(from.first(), p.Free); to != 0; to &= to - 1 {
			change := from.first() | to.first()
			for arrow := g.inSight(to.first(), p.Free^change); arrow != 0; arrow &= arrow - 1 {
				dst = append(dst, Position{p.Left ^ change, p.Right, p.Free ^ change ^ arrow.first()}.swapped(right))
			}
		}
	}
	return dst
}

// inSight returns where a queen on a square can move.
func (g amazons) inSight(from, free Squares) (seen Squares) {
	for _, d := range [...][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}} {
		for s := g.step(from, d[0], d[1]) & free; s != 0; s = g.step(s, d[0], d[1]) & free {
			seen |= s
		}
	}
	return seen
}

func (g amazons) AppendParts(dst []Position, p Position) []Position {
	for rest := p.squares(); rest != 0; {
		region := g.region(rest, true)
		rest &^= region
		if region&p.Free != 0 && region&^p.Free != 0 {
			dst = append(dst, p.only(region))
		}
	}
	return dst
}
