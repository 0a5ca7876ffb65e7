// Package connectfour has the rules of Connect Four that the examples share.
//
// A board is one word. Each column takes a bit more than its height, the lowest cell
// first. A 1 marks the lowest empty cell, and below the mark a 1 is a stone of the player
// to move and a 0 is one of the other's. No stone is ever in a column's last bit, so a
// line that is followed by shifting ends at the edge of the board.
package connectfour

import (
	"fmt"
	"math/bits"

	"github.com/cgt/cgt"
)

// A Game is Connect Four on a board of one size. It is a [cgt.Game], and safe for many goroutines.
type Game struct {
	width, height int
	bottom        uint64   // the lowest cell of each column
	cells         uint64   // all that a stone can be in
	columns       []uint64 // the cells of each, from the centre outwards
	below         []uint64 // below[i] has the cells with 1<<i more bits of their column above them
}

// New returns the game on a board of the given size. Width × (height + 1) may be at most 64.
func New(width, height int) (*Game, error) {
	if width < 1 || height < 1 || height > 64/width-1 {
		return nil, fmt.Errorf("there is no board of %d by %d: width × (height + 1) must be at most 64, and each at least 1", width, height)
	}
	g := &Game{width: width, height: height}
	for i := range width {
		offset := (i + 1) / 2
		if i%2 == 1 {
			offset = -offset
		}
		g.columns = append(g.columns, g.Column(width/2+offset))
		g.cells |= g.Column(i)
		g.bottom |= 1 << (i * (height + 1))
	}
	for step := 1; step <= height; step *= 2 {
		g.below = append(g.below, g.bottom*(1<<(height+1-step)-1))
	}
	return g, nil
}

// Column returns the cells of a column, counted from 0 at the left.
func (g *Game) Column(i int) uint64 { return (1<<g.height - 1) << (i * (g.height + 1)) }

// Start returns the empty board.
func (g *Game) Start() uint64 { return g.bottom }

// Split returns the stones of the player to move, and those of both.
func (g *Game) Split(b uint64) (mine, all uint64) {
	all = b >> 1 & g.cells
	for i, cells := range g.below {
		all |= all >> (1 << (i & 7) & 63) & cells
	}
	return b & all, all
}

// Drop returns the board after the player with the stones mine has played in a cell.
func (g *Game) Drop(mine, all, cell uint64) uint64 { return (all ^ mine) | (all + cell + g.bottom) }

// Stones counts the stones on a board. Each move adds one.
func (g *Game) Stones(b uint64) int {
	_, all := g.Split(b)
	return bits.OnesCount64(all)
}

// Over reports a line of four, which the last move made, or a full board.
func (g *Game) Over(b uint64) (cgt.Outcome, bool) {
	mine, all := g.Split(b)
	last, h := all^mine, uint(g.height)
	if fours(last, 1)|fours(last, h)|fours(last, h+1)|fours(last, h+2) != 0 {
		return cgt.Loss, true
	}
	return cgt.Draw, all == g.cells
}

// fours returns the first stone of each line of four whose stones are step bits apart.
func fours(stones uint64, step uint) uint64 {
	pairs := stones & (stones >> step)
	return pairs & (pairs >> (2 * step))
}

// AppendMoves drops a stone into each column that has room, from the centre outwards.
func (g *Game) AppendMoves(dst []uint64, b uint64) []uint64 {
	mine, all := g.Split(b)
	for _, column := range g.columns {
		if cell := (all + g.bottom) & column; cell != 0 {
			dst = append(dst, g.Drop(mine, all, cell))
		}
	}
	return dst
}

// Representative returns the lesser of a board and its mirror image.
func (g *Game) Representative(b uint64) uint64 {
	var mirror uint64
	stride := uint(g.height + 1)
	for rest, i := b, 0; i < g.width; i++ {
		mirror = mirror<<stride | rest&(1<<stride-1)
		rest >>= stride
	}
	return min(b, mirror)
}
