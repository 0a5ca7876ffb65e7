package testgames

import (
	"math/bits"

	"github.com/cgt/cgt"
)

// Dobutsu is Dobutsu shogi, with its ends as Tanaka counted them: the mover has won if it can
// take the lion, and otherwise lost if the other lion has reached the mover's home row.
//
// A position has a byte for each piece: two lions, two chicks, two elephants and two giraffes.
// Its low four bits are four times the row, counted from the mover's home, plus the column.
// Column 3 is the hand, in the owner's home row.
type Dobutsu struct {
	// NoGiraffes leaves 3,202,071 of the 246,803,167 positions.
	NoGiraffes bool
}

const (
	inHand   = 3
	theirs   = 1 << 4
	promoted = 1 << 5
	eachByte = 0x0101010101010101
)

// The kinds of piece, by the pair of bytes that holds them.
const lions, chicks, elephants, giraffes = 0, 1, 2, 3

// attacks has the squares that a piece of the mover reaches, by its kind and its byte.
var attacks = func() (attacks [4][64]uint16) {
	for kind := range attacks {
		for piece := range attacks[kind] {
			for to := range 16 {
				ahead, aside := to/4-piece/4%4, max(to%4-piece%4, piece%4-to%4)
				if piece&theirs != 0 || piece%4 == inHand || to%4 == inHand || max(ahead, -ahead, aside) != 1 {
					continue
				}
				diagonal := ahead != 0 && aside != 0
				chick := ahead == 1 && !diagonal || piece&promoted != 0 && (ahead == 1 || !diagonal)
				if [...]bool{lions: true, chicks: chick, elephants: diagonal, giraffes: !diagonal}[kind] {
					attacks[kind][piece] |= 1 << to
				}
			}
		}
	}
	return attacks
}()

func (g Dobutsu) pieces() int {
	if g.NoGiraffes {
		return 2 * giraffes
	}
	return 8
}

// used returns the low bit of each byte that holds a piece.
func (g Dobutsu) used() uint64 { return eachByte >> (64 - 8*g.pieces()) }

// Start returns the opening position.
func (g Dobutsu) Start() (s uint64) {
	for kind, square := range []uint64{lions: 1, chicks: 5, elephants: 0, giraffes: 2}[:g.pieces()/2] {
		s |= (square | (14-square|theirs)<<8) << (16 * kind)
	}
	return s
}

// Over implements cgt.Game.
func (g Dobutsu) Over(s uint64) (cgt.Outcome, bool) {
	var attacked uint16
	for i := range g.pieces() {
		attacked |= attacks[i/2%4][s>>(8*i)%64]
	}
	lion := max(uint8(s), uint8(s>>8)) % 16
	if attacked>>lion&1 != 0 {
		return cgt.Win, true
	}
	return cgt.Loss, lion < 4
}

// AppendMoves implements cgt.Game. It turns the board over, not round, which is the same but for a mirror image.
func (g Dobutsu) AppendMoves(dst []uint64, s uint64) []uint64 {
	const board = 0x7777
	var taken [2]uint16    // the squares of each side
	var capture [16]uint64 // what changes if the piece on a square goes to the mover's hand
	for i := range g.pieces() {
		piece := s >> (8 * i) % 64
		taken[piece/theirs%2] |= 1 << (piece % 16)
		capture[piece%16] = (piece ^ inHand) << (8 * i)
	}
	turn := g.used() * (theirs | 12)
	for i := range g.pieces() {
		piece := s >> (8 * i) % 64
		targets := attacks[i/2%4][piece] &^ taken[0]
		if piece == inHand && (i%2 == 0 || s>>(8*i-8)%64 != inHand) {
			targets = board &^ (taken[0] | taken[1])
		}
		for ; targets != 0; targets &= targets - 1 {
			to := uint64(bits.TrailingZeros16(targets))
			moved := piece&promoted | to
			if i/2 == chicks && to >= 12 && piece != inHand {
				moved |= promoted
			}
			dst = append(dst, s^(piece^moved)<<(8*i)^capture[to%16]^turn)
		}
	}
	return dst
}

// Representative puts like pieces in order, and takes the lesser of that and its mirror image.
func (g Dobutsu) Representative(s uint64) uint64 {
	return min(sortPairs(s), sortPairs(s^(g.used()&^s)<<1))
}

func sortPairs(s uint64) uint64 {
	const low, carries = 0x00ff00ff00ff00ff, 0x0100010001000100
	first, second := s&low, s>>8&low
	swapped := ((first | carries) - second) & carries >> 8 * 0xff & (first ^ second)
	return s ^ swapped ^ swapped<<8
}
