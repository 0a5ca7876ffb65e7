package arcade

import "math/rand/v2"

// Kalah is the sowing game of six pits a side. It has extra turns, and what a move
// is worth depends wholly on when it is played. A move is one of the mover's pits, 0 to 5.
type Kalah struct{}

// Pits is a position of Kalah: each player's six pits and store, in the order of sowing.
type Pits struct {
	seeds [14]uint8
	turn  uint8
}

// Start returns the position with so many seeds in each pit.
func (Kalah) Start(seeds uint8) (p Pits) {
	for pit := range 6 {
		p.seeds[pit], p.seeds[7+pit] = seeds, seeds
	}
	return p
}

// Turn is as in match.Rules.
func (Kalah) Turn(p *Pits) int { return int(p.turn) }

// AppendMoves is as in match.Rules.
func (Kalah) AppendMoves(dst []uint8, p *Pits) []uint8 {
	if [6]uint8(p.seeds[7*(p.turn^1):]) == [6]uint8{} {
		return dst
	}
	for pit, seeds := range p.seeds[7*p.turn:][:6] {
		if seeds > 0 {
			dst = append(dst, uint8(pit))
		}
	}
	return dst
}

// Play is as in match.Rules.
func (Kalah) Play(p *Pits, pit uint8) {
	store, at := 7*p.turn+6, 7*p.turn+pit
	hand := p.seeds[at]
	p.seeds[at] = 0
	for hand > 0 {
		at++
		if at == 14 {
			at = 0
		}
		if at != 19-store {
			p.seeds[at]++
			hand--
		}
	}
	if at == store {
		return
	}
	if store-at <= 6 && p.seeds[at] == 1 && p.seeds[12-at] > 0 {
		p.seeds[store] += 1 + p.seeds[12-at]
		p.seeds[at], p.seeds[12-at] = 0, 0
	}
	p.turn ^= 1
}

// Winner is as in match.Rules.
func (Kalah) Winner(p *Pits) (int, bool) {
	lead := 0
	for i := range 7 {
		lead += int(p.seeds[i]) - int(p.seeds[7+i])
	}
	return leader(lead)
}

// leader returns the winner, given the points by which player 0 is ahead.
func leader(lead int) (player int, ok bool) {
	if lead < 0 {
		return 1, true
	}
	return 0, lead > 0
}

// Rollout plays at random to the end.
func (g Kalah) Rollout(p *Pits, buf []uint8, rng *rand.Rand) {
	for buf = g.AppendMoves(buf[:0], p); len(buf) > 0; buf = g.AppendMoves(buf[:0], p) {
		g.Play(p, buf[rng.IntN(len(buf))])
	}
}
