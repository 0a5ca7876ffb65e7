package main

// What a tablebase needs beside the rules: layers, keys, the symmetry and the starts.

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// material is a position's layer. It rises with each capture and promotion, and differs between any two endings.
func material(p position) int {
	var age [2]int // 1 for a pawn to 5 for a queen, and 6 for a man that is gone
	for i, m := range p.men[2:] {
		age[i] = int(m.kind()/pawn+5)%6 + 1
	}
	layer := 100*(age[0]+age[1]) + 10*min(age[0], age[1])
	if p.men[3] != 0 && p.men[2].colour() != p.men[3].colour() {
		layer++
	}
	return layer
}

// key puts the men side by side. It is asked only about representatives, where White is to move.
func key(p position) (k uint64) {
	for _, m := range p.men {
		k = k<<manBits | uint64(m)
	}
	return k
}

func positionOf(k uint64) position {
	const mask = 1<<manBits - 1
	return position{men: [4]man{man(k >> (3 * manBits)), man(k >> (2 * manBits) & mask), man(k >> manBits & mask), man(k & mask)}}
}

// representative swaps the colours if Black is to move, and turns the board until White's king is
// on the queen's side. With no pawns, it goes on until that king is in the triangle a1, d1, d4.
func representative(p position) position {
	var flips man // of each man's colour, rank and file
	if p.turn == black {
		p.men[0], p.men[1], p.turn, flips = p.men[1], p.men[0], white, black|56
	}
	pawns := p.men[2].kind() == pawn || p.men[3].kind() == pawn
	if (p.men[0]^flips)&4 != 0 {
		flips ^= 7
	}
	if (p.men[0]^flips)&32 != 0 && !pawns {
		flips ^= 56
	}
	for i, m := range p.men {
		p.men[i] ^= flips * min(m, 1)
	}
	p.sort()
	if sq := p.men[0].square(); pawns || sq/8 < sq%8 {
		return p
	}
	mirrored := p
	for i, m := range p.men {
		mirrored.men[i] = m.on(m.square()%8*8 + m.square()/8)
	}
	mirrored.sort()
	if key(mirrored) < key(p) {
		return mirrored
	}
	return p
}

// An ending is named by White's men and then Black's, as in KQKR.
type ending string

var threeMen = []ending{"KQK", "KRK", "KBK", "KNK", "KPK"}

// parseEnding reads the name of an ending of four men.
func parseEnding(text string) (ending, error) {
	name := regexp.MustCompile(`VS?\.?|[-\s]`).ReplaceAllString(strings.ToUpper(text), "")
	switch {
	case len(name) != 4 || !regexp.MustCompile(`^K[QRBNP]*K[QRBNP]*$`).MatchString(name):
		return "", fmt.Errorf("%.40q is not an ending of four men, such as KQKR", text)
	case name == "KPKP":
		return "", fmt.Errorf("%s needs en passant, which these rules lack", name)
	}
	return ending(name), nil
}

// positions yields the legal positions of an ending with one side to move, each as its representative.
func (e ending) positions(turn man) iter.Seq[position] {
	// Where Black is to move, the representatives have the colours swapped.
	p, count, colour := position{men: [4]man{white | king, black | king}}, 2, turn
	for _, letter := range e[1:] {
		if letter == 'K' {
			colour ^= black
			continue
		}
		p.men[count] = colour | kindOf(letter)
		count++
	}
	p.sort()
	return func(yield func(position) bool) {
		for squares := range 1 << (6 * count) {
			if squares>>(6*count-6)&4 != 0 {
				continue // White's king is on the wrong side
			}
			for i := range count {
				p.men[i] = p.men[i].on(squares >> (6 * (count - 1 - i)) & 63)
			}
			if representative(p) == p && p.legal() && !yield(p) {
				return
			}
		}
	}
}

func allPositions(endings []ending) (all []position) {
	for _, e := range endings {
		all = slices.AppendSeq(all, e.positions(white))
		all = slices.AppendSeq(all, e.positions(black))
	}
	return all
}
