package main

// The rules of chess for a few men, without castling, en passant or the fifty-move rule.

import (
	"math/bits"

	"github.com/cgt/cgt"
)

// A man is a colour, a kind and a square, from a1 = 0 and b1 = 1 to h8 = 63. The zero man is none.
type man uint16

const (
	pawn man = (iota + 1) << 6
	knight
	bishop
	rook
	queen
	king

	white, black man = 0, 1 << 9
	manBits          = 10
)

func (m man) square() int     { return int(m & 63) }
func (m man) kind() man       { return m & (7 << 6) }
func (m man) colour() man     { return m & black }
func (m man) on(sq int) man   { return m&^63 | man(sq) }
func (m man) bit() uint64     { return uint64(min(m, 1)) << m.square() }
func (m man) is(own man) bool { return m != 0 && m.colour() == own }

// A position has White's king, Black's king, and then up to two more men, the greater first.
type position struct {
	men  [4]man
	turn man // a colour
}

func (p *position) king(colour man) man { return p.men[colour/black] }

func (p *position) sort() { p.men[2], p.men[3] = max(p.men[2], p.men[3]), min(p.men[2], p.men[3]) }

func (p *position) occupied() uint64 {
	return p.men[0].bit() | p.men[1].bit() | p.men[2].bit() | p.men[3].bit()
}

// attacks has the squares that a man attacks on an empty board, and between those between two in a line.
var attacks, between = tables()

func tables() (attacks *[1 << manBits]uint64, between *[64][64]uint64) {
	attacks, between = new([1 << manBits]uint64), new([64][64]uint64)
	for from := range 64 {
		for to := range 64 {
			right, up := to%8-from%8, to/8-from/8
			files, ranks := max(right, -right), max(up, -up)
			distance := max(files, ranks)
			straight, diagonal := distance > 0 && files*ranks == 0, distance > 0 && files == ranks
			for _, colour := range []man{white, black} {
				for kind, reaches := range [...]bool{
					pawn >> 6: files == 1 && up == forward(colour)/8, knight >> 6: files*ranks == 2,
					bishop >> 6: diagonal, rook >> 6: straight, queen >> 6: straight || diagonal, king >> 6: distance == 1,
				} {
					if reaches {
						attacks[(colour | man(kind<<6)).on(from)] |= 1 << to
					}
				}
			}
			for step := 1; step < distance && (straight || diagonal); step++ {
				between[from][to] |= 1 << (from + (to-from)/distance*step)
			}
		}
	}
	return attacks, between
}

// forward returns the step of a pawn.
func forward(colour man) int { return 8 - 16*int(colour/black) }

func (p *position) inCheck(colour man) bool {
	sq := p.king(colour).square()
	for _, m := range &p.men {
		if attacks[m]>>sq&1 == 1 && m.colour() != colour && between[m.square()][sq]&p.occupied() == 0 {
			return true
		}
	}
	return false
}

// legal reports whether each man has a square of its own on which it may stand, and the king that has just moved is safe.
func (p *position) legal() bool {
	count := 0
	for _, m := range p.men {
		if m.kind() == pawn && onLastRank(m.square()) {
			return false
		}
		count += int(min(m, 1))
	}
	return bits.OnesCount64(p.occupied()) == count && !p.inCheck(p.turn^black)
}

func onLastRank(sq int) bool { return sq < 8 || sq >= 56 }

// targets returns the squares that a man can go to, if that leaves its king safe.
func (p *position) targets(m man) (squares uint64) {
	var own uint64
	for _, other := range &p.men {
		if other.is(p.turn) {
			own |= other.bit()
		}
	}
	all, from := p.occupied(), m.square()
	if squares = attacks[m] &^ own; m.kind() == pawn {
		step := forward(p.turn)
		ahead := uint64(1) << (from + step)
		if onLastRank(from - step) { // it has not moved yet
			ahead |= 1 << (from + 2*step)
		}
		squares = squares&all | ahead&^all
	}
	for rest := squares; rest != 0; rest &= rest - 1 {
		if to := bits.TrailingZeros64(rest); between[from][to]&all != 0 {
			squares &^= 1 << to
		}
	}
	return squares
}

// after returns the position in which man i has become another, and taken whatever stood on that one's square.
func (p position) after(i int, moved man) position {
	for k := 2; k < len(p.men); k++ {
		if p.men[k].square() == moved.square() {
			p.men[k] = 0
		}
	}
	p.men[i] = moved
	p.sort()
	p.turn ^= black
	return p
}

// moves yields the position after each legal move.
func (p *position) moves(yield func(position) bool) {
	for i, m := range &p.men {
		if !m.is(p.turn) {
			continue
		}
		for squares := p.targets(m); squares != 0; squares &= squares - 1 {
			to, kind, least := bits.TrailingZeros64(squares), m.kind(), m.kind()
			if kind == pawn && onLastRank(to) {
				kind, least = queen, knight
			}
			for ; kind >= least; kind -= pawn {
				if next := p.after(i, (p.turn | kind).on(to)); !next.inCheck(p.turn) && !yield(next) {
					return
				}
			}
		}
	}
}

type chess struct{}

// Over calls stalemate a draw. Mate needs no word, since a player with no move loses.
func (chess) Over(p position) (cgt.Outcome, bool) {
	for range p.moves {
		return cgt.Unknown, false
	}
	return cgt.Draw, !p.inCheck(p.turn)
}

func (chess) AppendMoves(dst []position, p position) []position {
	for next := range p.moves {
		dst = append(dst, next)
	}
	return dst
}
