package cgt_test

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/cgt/cgt"
)

// ticTacToe has the mover's marks as 1 and the other's as 2.
type ticTacToe struct{}

type board [9]uint8

func (ticTacToe) Over(b board) (cgt.Outcome, bool) {
	for _, l := range [...][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}} {
		if b[l[0]]&b[l[1]]&b[l[2]] == 2 {
			return cgt.Loss, true
		}
	}
	return cgt.Draw, !slices.Contains(b[:], 0)
}

func (ticTacToe) AppendMoves(dst []board, b board) []board {
	for i, mark := range b {
		b[i] = (3 - mark) % 3
	}
	for i, mark := range b {
		if mark == 0 {
			dst = append(dst, b)
			dst[len(dst)-1][i] = 2
		}
	}
	return dst
}

func leastBoard(b board) board {
	least := b
	for turn := range 8 {
		if b = (board{b[6], b[3], b[0], b[7], b[4], b[1], b[8], b[5], b[2]}); turn == 4 {
			b = board{b[2], b[1], b[0], b[5], b[4], b[3], b[8], b[7], b[6]}
		}
		if slices.Compare(b[:], least[:]) < 0 {
			least = b
		}
	}
	return least
}

// connectFour keeps a column in rows+1 bits. The low half of a position has the
// mover's stones and the high half has all stones, so a board has at most 32 bits.
type connectFour struct{ cols, rows int }

func (g connectFour) Over(p uint64) (cgt.Outcome, bool) {
	all := uint32(p >> 32)
	last := all ^ uint32(p)
	for _, step := range [...]int{1, g.rows, g.rows + 1, g.rows + 2} {
		if pairs := last & (last >> step); pairs&(pairs>>(2*step)) != 0 {
			return cgt.Loss, true
		}
	}
	return cgt.Draw, bits.OnesCount32(all) == g.cols*g.rows
}

func (g connectFour) AppendMoves(dst []uint64, p uint64) []uint64 {
	all := uint32(p >> 32)
	for col := range g.cols {
		if bottom := uint32(1) << (col * (g.rows + 1)); all&(bottom<<(g.rows-1)) == 0 {
			dst = append(dst, uint64(all|(all+bottom))<<32|uint64(all^uint32(p)))
		}
	}
	return dst
}

// bar is the length of each row of a bar of chocolate in Chomp.
type bar [12]uint8

type chomp struct{}

func newBar(rows, cols int) (b bar) {
	for row := range rows {
		b[row] = uint8(cols)
	}
	return b
}

func (b bar) bite(row int, col uint8) bar {
	for ; row < len(b); row++ {
		b[row] = min(b[row], col)
	}
	return b
}

func (chomp) Over(bar) (cgt.Outcome, bool) { return cgt.Unknown, false }

func (chomp) AppendMoves(dst []bar, b bar) []bar {
	for row, length := range b {
		for col := range length {
			if row > 0 || col > 0 {
				dst = append(dst, b.bite(row, col))
			}
		}
	}
	return dst
}

// muTorere has eight points in a ring, then the centre, then the letter of the mover.
var muTorere = cgt.NormalPlay(func(dst []string, s string) []string {
	mover, empty := s[9], strings.IndexByte(s, '.')
	other := 'b' + 'w' - mover
	for i := range 9 {
		left, right := (i+7)%8, (i+1)%8
		nearEnemy := s[left] == other || s[right] == other
		if s[i] == mover && (i == 8 || empty == left || empty == right || empty == 8 && nearEnemy) {
			next := []byte(s)
			next[i], next[empty], next[9] = '.', mover, other
			dst = append(dst, string(next))
		}
	}
	return dst
})

func leastRing(s string) string {
	least, ring := s, []byte(s[:8])
	for range 2 {
		for turn := range 8 {
			least = min(least, string(ring[turn:])+string(ring[:turn])+s[8:])
		}
		slices.Reverse(ring)
	}
	return least
}

// toadsAndFrogs is played on a strip: the mover's pieces are T and go right, by a
// step or over one F. Each move turns the strip round and swaps the letters.
type toadsAndFrogs struct{}

func (toadsAndFrogs) Over(string) (cgt.Outcome, bool) { return cgt.Unknown, false }

func (toadsAndFrogs) AppendMoves(dst []string, s string) []string {
	var buffer [64]byte
	turned := buffer[:len(s)]
	for i := range s {
		if turned[len(s)-1-i] = s[i]; s[i] != '.' {
			turned[len(s)-1-i] ^= 'T' ^ 'F'
		}
	}
	for i := range s {
		for _, move := range [...]string{"T.", "TF."} {
			if strings.HasPrefix(s[i:], move) {
				from, to := len(s)-1-i, len(s)-i-len(move)
				turned[from], turned[to] = '.', 'F'
				dst = append(dst, string(turned))
				turned[from], turned[to] = 'F', '.'
			}
		}
	}
	return dst
}

// counterRace is played on a struct with padding: three counters that fall by 1 or 2, and whose turn it is.
type counterRace struct{}

type counters struct {
	a, b, c int32
	second  bool
}

func (counterRace) Over(p counters) (cgt.Outcome, bool) { return cgt.Loss, p.a+p.b+p.c == 0 }

func (counterRace) AppendMoves(dst []counters, p counters) []counters {
	for k := int32(1); k <= 2; k++ {
		for _, next := range [...]counters{{p.a - k, p.b, p.c, !p.second}, {p.a, p.b - k, p.c, !p.second}, {p.a, p.b, p.c - k, !p.second}} {
			if min(next.a, next.b, next.c) >= 0 {
				dst = append(dst, next)
			}
		}
	}
	return dst
}

// connectFourIndex numbers a board by the mover's stones with a 1 on top of each column.
type connectFourIndex struct{ connectFour }

func (x connectFourIndex) Len() int { return 1 << (x.cols * (x.rows + 1)) }

func (x connectFourIndex) Index(p uint64) (int, bool) {
	return int(uint32(p>>32)+uint32(p)) + (x.Len()-1)/(2<<x.rows-1), true
}

func (x connectFourIndex) At(i int) (p uint64, ok bool) {
	for shift := 0; shift < x.cols*(x.rows+1); shift += x.rows + 1 {
		column := uint64(i>>shift) & (2<<x.rows - 1)
		if column == 0 {
			return 0, false
		}
		all := uint64(1)<<(bits.Len64(column)-1) - 1
		p |= (all<<32 | column&all) << shift
	}
	return p, true
}

func countOutcomes[S comparable](table *cgt.Table[S]) map[cgt.Outcome]int {
	var counts [cgt.Win + 1]int
	for _, r := range table.All() {
		counts[r.Outcome]++
	}
	return map[cgt.Outcome]int{cgt.Win: counts[cgt.Win], cgt.Loss: counts[cgt.Loss], cgt.Draw: counts[cgt.Draw]}
}

func fuscDefinition(fusc func(int) int, n int) int {
	if n < 2 {
		return n
	}
	if n%2 == 1 {
		return fusc(n/2) + fusc(n/2+1)
	}
	return fusc(n / 2)
}
