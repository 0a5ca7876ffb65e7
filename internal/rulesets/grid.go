package rulesets

import "math/bits"

// Squares is a set of squares of a grid, row by row from the lowest bit.
type Squares uint64

// MaxSquares is the most that a grid has.
const MaxSquares = 64

func (s Squares) first() Squares { return s & -s }

// A Position is what stands on a grid. A square in none of the sets is blocked.
type Position struct{ Left, Right, Free Squares }

func (p Position) squares() Squares { return p.Left | p.Right | p.Free }

func (p Position) only(s Squares) Position { return Position{p.Left & s, p.Right & s, p.Free & s} }

// swapped returns p with the pieces of the two sides exchanged, if asked to.
func (p Position) swapped(swap bool) Position {
	if swap {
		return Position{p.Right, p.Left, p.Free}
	}
	return p
}

func (p Position) least(q Position) Position {
	if q.Free < p.Free || q.Free == p.Free && (q.Left < p.Left || q.Left == p.Left && q.Right < p.Right) {
		return q
	}
	return p
}

// A grid is the shape of a rectangle.
type grid struct {
	rows, columns           uint
	firstColumn, lastColumn Squares
}

func newGrid(rows, columns int) *grid {
	g := &grid{rows: uint(rows), columns: uint(columns)}
	for row := range rows {
		g.firstColumn |= 1 << (row * columns)
	}
	g.lastColumn = g.firstColumn << (columns - 1)
	return g
}

func (g *grid) east(s Squares) Squares { return s &^ g.lastColumn << 1 }
func (g *grid) west(s Squares) Squares { return s &^ g.firstColumn >> 1 }

// step moves squares by -1, 0 or 1 each way. Those that leave by the last row are in no Position.
func (g *grid) step(s Squares, down, across int) Squares {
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
func (g *grid) beside(s Squares) Squares { return g.east(s) | g.west(s) | s<<g.columns | s>>g.columns }

// region returns the squares of s that its first is joined to, by edges or also by corners.
func (g *grid) region(s Squares, corners bool) Squares {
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
func (g *grid) cornered(p Position) Position {
	s := p.squares()
	if s == 0 {
		return p
	}
	// The nearest start of a row at or before the first square.
	shift := bits.Len64(uint64(g.firstColumn&(s^(s-1)))) - 1
	for s>>shift&g.firstColumn == 0 {
		shift++
	}
	return Position{p.Left >> shift, p.Right >> shift, p.Free >> shift}
}

// halfTurn returns p turned by half a circle, and cornered.
func (g *grid) halfTurn(p Position) Position {
	spare := MaxSquares - g.rows*g.columns
	turn := func(s Squares) Squares { return Squares(bits.Reverse64(uint64(s))) >> spare }
	return g.cornered(Position{turn(p.Left), turn(p.Right), turn(p.Free)})
}

// upsideDown returns the mirror image of a cornered p, cornered.
func (g *grid) upsideDown(p Position) (q Position) {
	n := g.columns
	for row := Squares(1)<<n - 1; p.squares() != 0; p = (Position{p.Left >> n, p.Right >> n, p.Free >> n}) {
		q = Position{q.Left<<n | p.Left&row, q.Right<<n | p.Right&row, q.Free<<n | p.Free&row}
	}
	return q
}

// Representative returns the least of p's mirror images.
func (g *grid) Representative(p Position) Position {
	p = g.cornered(p)
	q := g.upsideDown(p)
	return p.least(q).least(g.halfTurn(p)).least(g.halfTurn(q))
}
