package arcade

import (
	"math/bits"
	"math/rand/v2"
)

// Boxes is Dots and Boxes on 4 by 3 boxes. Whoever closes a box moves again, so the
// same line is a gift at one time and a point at another.
type Boxes struct{}

// Lines is a position of Boxes. The zero value is the start.
type Lines struct {
	drawn uint64 // bit 5y+x is the line above a box, and 32 more is the line to its left
	lead  int8
	turn  uint8
}

const (
	allBoxes = 0b01111_01111_01111
	allLines = allBoxes | allBoxes<<5 | (allBoxes|allBoxes<<1)<<32
)

func (l *Lines) closed() int {
	return bits.OnesCount64(l.drawn & (l.drawn >> 5) & (l.drawn >> 32) & (l.drawn >> 33) & allBoxes)
}

// Turn is as in match.Rules.
func (Boxes) Turn(l *Lines) int { return int(l.turn) }

// AppendMoves is as in match.Rules.
func (Boxes) AppendMoves(dst []uint8, l *Lines) []uint8 { return appendBits(dst, allLines&^l.drawn) }

// Play is as in match.Rules.
func (Boxes) Play(l *Lines, line uint8) {
	before := l.closed()
	l.drawn |= 1 << line
	gain := int8(l.closed() - before)
	l.lead += gain * (1 - 2*int8(l.turn))
	if gain == 0 {
		l.turn ^= 1
	}
}

// Winner is as in match.Rules.
func (Boxes) Winner(l *Lines) (int, bool) { return leader(int(l.lead)) }

// Rollout plays at random to the end.
func (g Boxes) Rollout(l *Lines, buf []uint8, rng *rand.Rand) {
	for l.drawn != allLines {
		buf = g.AppendMoves(buf[:0], l)
		g.Play(l, buf[rng.IntN(len(buf))])
	}
}
