// Package arcade has games of many kinds in the form of match.Rules, and the textbook
// search that package mcts is measured against. Each game has a Rollout of its own, with
// direct calls, so that the rival is as fast as one written for that game.
package arcade

import (
	"math/bits"
	"math/rand/v2"
)

// Rows is won by a row of stones: tic-tac-toe, Gomoku or, with Gravity, Connect Four.
// A column takes Height+1 bits of a word, and there are at most four players.
type Rows struct {
	Width, Height, Length, Players int
	Gravity                        bool // a move is a column, and otherwise a cell's bit
}

// A RowsBoard is a position of Rows. The zero value is the start.
type RowsBoard struct {
	stones [4]uint64
	taken  uint64
	turn   uint8
	winner uint8 // plus 1
}

// Turn is as in match.Rules.
func (*Rows) Turn(b *RowsBoard) int { return int(b.turn) }

// AppendMoves is as in match.Rules.
func (g *Rows) AppendMoves(dst []int, b *RowsBoard) []int {
	if b.winner != 0 {
		return dst
	}
	for x, bottom := 0, 0; x < g.Width; x, bottom = x+1, bottom+g.Height+1 {
		free := ^b.taken >> (bottom & 63) & (1<<(g.Height&63) - 1)
		if g.Gravity && free != 0 {
			dst = append(dst, x)
		}
		for ; !g.Gravity && free != 0; free &= free - 1 {
			dst = append(dst, bottom+bits.TrailingZeros64(free))
		}
	}
	return dst
}

// Play is as in match.Rules.
func (g *Rows) Play(b *RowsBoard, move int) {
	stone := uint64(1) << (move & 63)
	if g.Gravity {
		stone = (b.taken + 1<<(move*(g.Height+1)&63)) &^ b.taken
	}
	b.taken |= stone
	b.stones[b.turn] |= stone
	if hasRow(b.stones[b.turn], g.Height, g.Length) {
		b.winner = b.turn + 1
	}
	b.turn++
	if int(b.turn) == g.Players {
		b.turn = 0
	}
}

func hasRow(stones uint64, height, length int) bool {
	up, falling, level, rising := stones, stones, stones, stones
	for range length - 1 {
		up &= up >> 1
		falling &= falling >> (height & 63)
		level &= level >> ((height + 1) & 63)
		rising &= rising >> ((height + 2) & 63)
	}
	return up|falling|level|rising != 0
}

// Winner is as in match.Rules.
func (*Rows) Winner(b *RowsBoard) (int, bool) { return int(b.winner) - 1, b.winner != 0 }

// Rollout plays at random to the end.
func (g *Rows) Rollout(b *RowsBoard, buf []int, rng *rand.Rand) {
	for buf = g.AppendMoves(buf[:0], b); len(buf) > 0; buf = g.AppendMoves(buf[:0], b) {
		g.Play(b, buf[rng.IntN(len(buf))])
	}
}
