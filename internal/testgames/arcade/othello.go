package arcade

import (
	"math/bits"
	"math/rand/v2"
)

// Othello is played on 8 by 8. A player who cannot move is skipped.
type Othello struct{}

// Discs is a position of Othello.
type Discs struct {
	of    [2]uint64
	legal uint64
	turn  uint8
}

// rays has a shift, and the cells that a line of turned discs may cross, for each axis.
var rays = [4]struct {
	shift uint
	inner uint64
}{{1, ^uint64(firstFile | lastFile)}, {7, ^uint64(firstFile | lastFile)}, {8, ^uint64(0)}, {9, ^uint64(firstFile | lastFile)}}

// Start returns the position of four discs.
func (Othello) Start() Discs {
	d := Discs{of: [2]uint64{1<<28 | 1<<35, 1<<27 | 1<<36}}
	d.findLegal()
	return d
}

// runs returns the discs of theirs that lie in unbroken lines from the cells, in both directions of an axis.
func runs(from, theirs uint64, shift uint) (up, down uint64) {
	shift &= 63
	up, down = from<<shift&theirs, from>>shift&theirs
	for range 5 {
		up |= up << shift & theirs
		down |= down >> shift & theirs
	}
	return up, down
}

func (d *Discs) findLegal() {
	var ends uint64
	for _, r := range &rays {
		up, down := runs(d.of[d.turn], d.of[d.turn^1]&r.inner, r.shift)
		ends |= up<<r.shift | down>>r.shift
	}
	d.legal = ends &^ (d.of[0] | d.of[1])
}

// Turn is as in match.Rules.
func (Othello) Turn(d *Discs) int { return int(d.turn) }

// AppendMoves is as in match.Rules.
func (Othello) AppendMoves(dst []uint8, d *Discs) []uint8 { return appendBits(dst, d.legal) }

func appendBits(dst []uint8, set uint64) []uint8 {
	for ; set != 0; set &= set - 1 {
		dst = append(dst, uint8(bits.TrailingZeros64(set)))
	}
	return dst
}

// Play is as in match.Rules.
func (Othello) Play(d *Discs, cell uint8) {
	mine, gained := d.of[d.turn], uint64(1)<<cell
	for _, r := range &rays {
		up, down := runs(1<<cell, d.of[d.turn^1]&r.inner, r.shift)
		if up<<r.shift&mine != 0 {
			gained |= up
		}
		if down>>r.shift&mine != 0 {
			gained |= down
		}
	}
	d.of[d.turn] |= gained
	d.turn ^= 1
	d.of[d.turn] &^= gained
	d.findLegal()
	if d.legal == 0 {
		d.turn ^= 1
		d.findLegal()
	}
}

// Winner is as in match.Rules.
func (Othello) Winner(d *Discs) (int, bool) {
	return leader(bits.OnesCount64(d.of[0]) - bits.OnesCount64(d.of[1]))
}

// Rollout plays at random to the end.
func (g Othello) Rollout(d *Discs, buf []uint8, rng *rand.Rand) {
	for d.legal != 0 {
		buf = g.AppendMoves(buf[:0], d)
		g.Play(d, buf[rng.IntN(len(buf))])
	}
}
