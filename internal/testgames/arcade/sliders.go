package arcade

import (
	"math/bits"
	"math/rand/v2"
)

// Sliders is played on 5 by 4 with three pieces a side, which step along rows and columns.
// Three in a row win. Every move can be taken back, so the game is full of cycles.
type Sliders struct{}

// The board of Sliders has 5 bits for each column of 4.
const sliderCells = 0b01111_01111_01111_01111_01111

// Start returns the position with the pieces along the two short sides.
func (Sliders) Start() Pawns { return Pawns{of: [2]uint64{0b0101 | 0b0010<<20, 0b0010 | 0b0101<<20}} }

// Turn is as in match.Rules.
func (Sliders) Turn(p *Pawns) int { return int(p.turn) }

// AppendMoves is as in match.Rules.
func (Sliders) AppendMoves(dst [][2]uint8, p *Pawns) [][2]uint8 {
	if hasRow(p.of[p.turn^1], 4, 3) {
		return dst
	}
	for _, step := range [...]int{1, -1, 5, -5} {
		for to := bits.RotateLeft64(p.of[p.turn], step) & sliderCells &^ (p.of[0] | p.of[1]); to != 0; to &= to - 1 {
			cell := bits.TrailingZeros64(to)
			dst = append(dst, [2]uint8{uint8(cell - step), uint8(cell)})
		}
	}
	return dst
}

// Play is as in match.Rules.
func (Sliders) Play(p *Pawns, step [2]uint8) {
	p.of[p.turn] ^= 1<<step[0] | 1<<step[1]
	p.turn ^= 1
}

// Winner is as in match.Rules.
func (Sliders) Winner(p *Pawns) (int, bool) { return int(p.turn ^ 1), true }

// Rollout plays at random to the end.
func (g Sliders) Rollout(p *Pawns, buf [][2]uint8, rng *rand.Rand) {
	for buf = g.AppendMoves(buf[:0], p); len(buf) > 0; buf = g.AppendMoves(buf[:0], p) {
		g.Play(p, buf[rng.IntN(len(buf))])
	}
}
