// Domineering finds Conway's values of the game in which Left lays dominoes upright and
// Right lays them flat. It shows package partizan: a board is worth the sum of its regions.
package main

import (
	"context"
	"fmt"
	"log"
	"math/bits"

	"github.com/cgt/cgt/partizan"
)

// A board has a byte for each row, and a bit for each free square. The last bit of a
// row is never free, so a board has up to eight rows of seven columns.
type board uint64

const (
	across, down       = 1, 8
	leftEdge     board = 0x0101010101010101
)

func newBoard(rows, columns int) board { return leftEdge >> (64 - down*rows) * (1<<columns - 1) }

type domineering struct{}

func (domineering) AppendLeft(dst []board, b board) []board  { return appendMoves(dst, b, down) }
func (domineering) AppendRight(dst []board, b board) []board { return appendMoves(dst, b, across) }

func appendMoves(dst []board, b board, step int) []board {
	for starts := b & (b >> step); starts != 0; starts &= starts - 1 {
		domino := board(1|1<<step) << bits.TrailingZeros64(uint64(starts))
		dst = append(dst, b^domino)
	}
	return dst
}

func neighbours(b board) board { return b<<across | b>>across | b<<down | b>>down }

// appendRegions lists the connected regions of more than one square.
func appendRegions(dst []board, b board) []board {
	for rest := b & neighbours(b); rest != 0; {
		var region board
		for edge := rest & -rest; edge != 0; edge = neighbours(edge) & rest {
			region |= edge
			rest &^= edge
		}
		dst = append(dst, region)
	}
	return dst
}

// leastImage returns the least of b's mirror images. A quarter turn would swap the sides, so it is not among them.
func leastImage(b board) board {
	turned := bits.Reverse64(uint64(b))
	return min(inCorner(uint64(b)), inCorner(turned), inCorner(bits.ReverseBytes64(uint64(b))), inCorner(bits.ReverseBytes64(turned)))
}

func inCorner(squares uint64) board {
	b := board(squares >> (bits.TrailingZeros64(squares) / down * down))
	for b != 0 && b&leftEdge == 0 {
		b >>= across
	}
	return b
}

func newEvaluator(u *partizan.Universe) *partizan.Evaluator[board] {
	return partizan.NewEvaluator(u, domineering{}, &partizan.Shortcuts[board]{
		AppendParts:    appendRegions,
		Representative: leastImage,
	})
}

func main() {
	ctx := context.Background()
	u := partizan.NewUniverse(nil)
	e := newEvaluator(u)
	for _, size := range [][2]int{{2, 2}, {2, 3}, {2, 4}, {3, 4}, {4, 4}, {4, 5}, {5, 5}} {
		v, err := e.Value(ctx, newBoard(size[0], size[1]))
		if err != nil {
			log.Fatal(err)
		}
		t, err := u.Thermograph(ctx, v)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d by %d: class %v, temperature %v, value %v\n", size[0], size[1], v.Class(), t.Temperature(), v)
	}
}
