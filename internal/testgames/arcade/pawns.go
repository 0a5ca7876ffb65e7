package arcade

import (
	"math/bits"
	"math/rand/v2"
)

// Breakthrough is won by the first pawn to cross a board of 8 by 8. Its moves are structs.
type Breakthrough struct{}

// Pawns is a position of Breakthrough.
type Pawns struct {
	of   [2]uint64
	turn uint8
}

// A Step moves a piece from one cell to another.
type Step struct{ From, To int }

const (
	firstRank = 0xff
	lastRank  = 0xff << 56
	firstFile = 0x0101010101010101
	lastFile  = firstFile << 7
)

// Start returns the position with two ranks of pawns a side.
func (Breakthrough) Start() Pawns { return Pawns{of: [2]uint64{0xffff, 0xffff << 48}} }

// Turn is as in match.Rules.
func (Breakthrough) Turn(p *Pawns) int { return int(p.turn) }

// AppendMoves is as in match.Rules.
func (Breakthrough) AppendMoves(dst []Step, p *Pawns) []Step {
	if p.of[0]&lastRank|p.of[1]&firstRank != 0 {
		return dst
	}
	mine := p.of[p.turn]
	for side, open := range [...]uint64{^mine &^ lastFile, ^mine &^ p.of[p.turn^1], ^mine &^ firstFile} {
		step := 7 + side - 16*int(p.turn)
		for to := bits.RotateLeft64(mine, step) & open; to != 0; to &= to - 1 {
			cell := bits.TrailingZeros64(to)
			dst = append(dst, Step{cell - step, cell})
		}
	}
	return dst
}

// Play is as in match.Rules.
func (Breakthrough) Play(p *Pawns, s Step) {
	p.of[p.turn] ^= 1<<s.From | 1<<s.To
	p.turn ^= 1
	p.of[p.turn] &^= 1 << s.To
}

// Winner is as in match.Rules.
func (Breakthrough) Winner(p *Pawns) (int, bool) { return int(p.turn ^ 1), true }

// Rollout plays at random to the end.
func (g Breakthrough) Rollout(p *Pawns, buf []Step, rng *rand.Rand) {
	for buf = g.AppendMoves(buf[:0], p); len(buf) > 0; buf = g.AppendMoves(buf[:0], p) {
		g.Play(p, buf[rng.IntN(len(buf))])
	}
}
