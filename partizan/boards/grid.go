package boards

import "math/bits"

// A squareSet is a set of squares of a grid, row by row from the lowest bit.
type squareSet uint64

// maxSquares is the most that a grid has.
const maxSquares = 64

func (s squareSet) first() squareSet { return s & -s }

// A position is what stands on a grid. A square in none of the sets is blocked.
type position struct{ left, right, free squareSet }

func (p position) squares() squareSet { return p.left | p.right | p.free }

func (p position) only(s squareSet) position { return position{p.left & s, p.right & s, p.free & s} }

// swapped returns p with the pieces of the two sides exchanged, if asked to.
func (p position) swapped(swap bool) position {
	if swap {
		return position{p.right, p.left, p.free}
	}
	return p
}

func (p position) least(q position) position {
	if q.free < p.free || q.free == p.free && (q.left < p.left || q.left == p.left && q.right < p.right) {
		return q
	}
	return p
}

// A grid is the shape of a rectangle.
type grid struct {
	rows, columns           uint
	firstColumn, lastColumn squareSet
}

// newGrid returns the tallest with so many columns.
func newGrid(columns int) *grid {
	rows := maxSquares / columns
	g := &grid{rows: uint(rows), columns: uint(columns)}
	for row := range rows {
		g.firstColumn |= 1 << (row * columns)
	}
	g.lastColumn = g.firstColumn << (columns - 1)
	return g
}

func (g *grid) east(s squareSet) squareSet { return s &^ g.lastColumn << 1 }
func (g *grid) west(s squareSet) squareSet { return s &^ g.firstColumn >> 1 }

// step moves squares by -1, 0 or 1 each way. Those that leave by the last row are in no position.
func (g *grid) step(s squareSet, down, across int) squareSet {
	if across > 0 {
		s = g.east(s)
	} else if across < 0 {
		s = g.west(s)
	}
	if down > 0 {
		s <<= g.columns
	} else if down < 0 {
		s >>= g.columns
	}
	return s
}

// beside returns the squares that share an edge with one of s.
func (g *grid) beside(s squareSet) squareSet {
	return g.east(s) | g.west(s) | s<<g.columns | s>>g.columns
}

// region returns the squares of s that its first is joined to, by edges or also by corners.
func (g *grid) region(s squareSet, corners bool) squareSet {
	for region := s.first(); ; {
		row := region | g.east(region) | g.west(region)
		spread := region
		if corners {
			spread = row
		}
		grown := (row | spread<<g.columns | spread>>g.columns) & s
		if grown == region {
			return region
		}
		region = grown
	}
}

// cornered returns p moved up and to the left as far as it goes.
func (g *grid) cornered(p position) position {
	s := p.squares()
	if s == 0 {
		return p
	}
	// The nearest start of a row at or before the first square.
	shift := bits.Len64(uint64(g.firstColumn&(s^(s-1)))) - 1
	for s>>shift&g.firstColumn == 0 {
		shift++
	}
	return position{p.left >> shift, p.right >> shift, p.free >> shift}
}

// halfTurn returns p turned by half a circle, and cornered.
func (g *grid) halfTurn(p position) position {
	spare := maxSquares - g.rows*g.columns
	turn := func(s squareSet) squareSet { return squareSet(bits.Reverse64(uint64(s))) >> spare }
	return g.cornered(position{turn(p.left), turn(p.right), turn(p.free)})
}

// upsideDown returns the mirror image of a cornered p, cornered.
func (g *grid) upsideDown(p position) (q position) {
	n := g.columns
	for row := squareSet(1)<<n - 1; p.squares() != 0; p = (position{p.left >> n, p.right >> n, p.free >> n}) {
		q = position{q.left<<n | p.left&row, q.right<<n | p.right&row, q.free<<n | p.free&row}
	}
	return q
}

// Representative returns the least of p's mirror images.
func (g *grid) Representative(p position) position {
	p = g.cornered(p)
	q := g.upsideDown(p)
	return p.least(q).least(g.halfTurn(p)).least(g.halfTurn(q))
}
