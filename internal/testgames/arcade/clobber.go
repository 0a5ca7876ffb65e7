package arcade

import "math/rand/v2"

// Clobber is played on 6 by 5: a stone takes an opposing one beside it, and whoever cannot
// move loses. A move is the whole next position, as it is with match.FromGame.
type Clobber struct{}

// Stones is a position of Clobber, with 8 bits a row.
type Stones struct {
	of   [2]uint64
	turn uint8
}

// Start returns the checkered board.
func (Clobber) Start() Stones { return Stones{of: [2]uint64{0x152a152a15, 0x2a152a152a}} }

// Turn is as in match.Rules.
func (Clobber) Turn(s *Stones) int { return int(s.turn) }

// AppendMoves is as in match.Rules.
func (Clobber) AppendMoves(dst []Stones, s *Stones) []Stones {
	mine, theirs := s.of[s.turn], s.of[s.turn^1]
	for _, step := range [...]uint{1, 8} {
		for pairs := mine&(theirs>>step) | theirs&(mine>>step); pairs != 0; pairs &= pairs - 1 {
			pair := pairs & -pairs
			pair |= pair << step
			dst = append(dst, Stones{turn: s.turn ^ 1})
			next := &dst[len(dst)-1]
			next.of[s.turn], next.of[s.turn^1] = mine^pair, theirs&^pair
		}
	}
	return dst
}

// Play is as in match.Rules.
func (Clobber) Play(s *Stones, next Stones) { *s = next }

// Winner is as in match.Rules.
func (Clobber) Winner(s *Stones) (int, bool) { return int(s.turn ^ 1), true }

// Rollout plays at random to the end.
func (g Clobber) Rollout(s *Stones, buf []Stones, rng *rand.Rand) {
	for buf = g.AppendMoves(buf[:0], s); len(buf) > 0; buf = g.AppendMoves(buf[:0], s) {
		*s = buf[rng.IntN(len(buf))]
	}
}
