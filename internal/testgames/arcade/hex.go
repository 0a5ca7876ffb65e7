package arcade

import "math/rand/v2"

// Hex is won by joining one's two sides of a rhombus. Its position holds a slice.
type Hex struct{ Side int }

// A HexBoard has a border of one cell, so that no step leaves it.
type HexBoard struct {
	cells []uint8 // the player plus 1, with the flag joined
	turn  uint8
	won   bool
}

// joined marks a stone that has a path to its player's first side.
const joined = 4

// Start returns the empty board.
func (g Hex) Start() HexBoard {
	width := g.Side + 2
	b := HexBoard{cells: make([]uint8, width*width)}
	for i := range width {
		b.cells[i*width], b.cells[i*width+width-1] = 2|joined, 3
		b.cells[i], b.cells[len(b.cells)-1-i] = 1|joined, 3
	}
	b.cells[0], b.cells[width-1], b.cells[len(b.cells)-width] = 3, 3, 3
	return b
}

// Copy is as in match.Rules.
func (Hex) Copy(dst, src *HexBoard) {
	*dst = HexBoard{append(dst.cells[:0], src.cells...), src.turn, src.won}
}

// Turn is as in match.Rules.
func (Hex) Turn(b *HexBoard) int { return int(b.turn) }

// AppendMoves is as in match.Rules.
func (Hex) AppendMoves(dst []uint16, b *HexBoard) []uint16 {
	if !b.won {
		for at, cell := range b.cells {
			if cell == 0 {
				dst = append(dst, uint16(at))
			}
		}
	}
	return dst
}

// Play is as in match.Rules.
func (g Hex) Play(b *HexBoard, move uint16) {
	at, width := int(move), g.Side+2
	b.cells[at] = b.turn + 1
	for _, step := range [...]int{1, -1, width, -width, width - 1, 1 - width} {
		if b.cells[at+step] == (b.turn+1)|joined {
			g.flood(b, at)
			break
		}
	}
	b.turn ^= 1
}

func (g Hex) flood(b *HexBoard, at int) {
	width := g.Side + 2
	b.cells[at] |= joined
	b.won = b.won || [2]int{at / width, at % width}[b.turn] == g.Side
	for _, step := range [...]int{1, -1, width, -width, width - 1, 1 - width} {
		if b.cells[at+step] == b.turn+1 {
			g.flood(b, at+step)
		}
	}
}

// Winner is as in match.Rules.
func (Hex) Winner(b *HexBoard) (int, bool) { return int(b.turn ^ 1), true }

// Rollout plays at random to the end.
func (g Hex) Rollout(b *HexBoard, buf []uint16, rng *rand.Rand) {
	for !b.won {
		buf = g.AppendMoves(buf[:0], b)
		g.Play(b, buf[rng.IntN(len(buf))])
	}
}
