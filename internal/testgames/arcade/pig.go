package arcade

import "math/rand/v2"

// Pig is the dice game for two. A player rolls until it holds, which banks the
// turn's points, or throws a 1, which loses them.
type Pig struct{ Target int }

// Points is a position of Pig. The zero value is the start.
type Points struct {
	banked  [2]int
	atStake int
	turn    uint8
	rolling bool
}

// A player's moves in Pig. Those of chance are the faces 1 to 6.
const (
	Hold int8 = iota - 1
	Roll
)

// Turn is as in match.Rules.
func (Pig) Turn(p *Points) int {
	if p.rolling {
		return chance
	}
	return int(p.turn)
}

// AppendMoves is as in match.Rules.
func (g Pig) AppendMoves(dst []int8, p *Points) []int8 {
	switch {
	case p.banked[p.turn]+p.atStake >= g.Target:
		return dst
	case p.rolling:
		return append(dst, 1, 2, 3, 4, 5, 6)
	case p.atStake == 0:
		return append(dst, Roll)
	}
	return append(dst, Roll, Hold)
}

// Play is as in match.Rules.
func (Pig) Play(p *Points, move int8) {
	p.rolling = move == Roll
	switch move {
	case Hold:
		p.banked[p.turn] += p.atStake
		fallthrough
	case 1:
		p.atStake = 0
		p.turn ^= 1
	default:
		p.atStake += int(move)
	}
}

// Winner is as in match.Rules.
func (Pig) Winner(p *Points) (int, bool) { return int(p.turn), true }

// Rollout plays at random to the end.
func (g Pig) Rollout(p *Points, buf []int8, rng *rand.Rand) {
	for buf = g.AppendMoves(buf[:0], p); len(buf) > 0; buf = g.AppendMoves(buf[:0], p) {
		g.Play(p, buf[rng.IntN(len(buf))])
	}
}
