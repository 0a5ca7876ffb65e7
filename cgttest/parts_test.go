package cgttest_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
)

// A board has a bit for each free square, in rows of 8 of which the last is never free.
type board struct {
	free   uint64
	across bool // in Domineering: the player to move lays dominoes across
}

func emptyBoard(rows, columns int) (b board) {
	for row := range rows {
		b.free |= (1<<columns - 1) << (8 * row)
	}
	return b
}

func appendDominoes(dst []board, free, domino uint64, nextAcross bool) []board {
	for ; domino>>63 == 0; domino <<= 1 {
		if free&domino == domino {
			dst = append(dst, board{free &^ domino, nextAcross})
		}
	}
	return dst
}

func domineering(dst []board, b board) []board {
	if b.across {
		return appendDominoes(dst, b.free, 0b11, false)
	}
	return appendDominoes(dst, b.free, 1<<8|1, true)
}

func cram(dst []board, b board) []board {
	return appendDominoes(appendDominoes(dst, b.free, 0b11, false), b.free, 1<<8|1, false)
}

func appendRegions(dst []board, b board) []board {
	for rest := b.free; rest != 0; {
		region, grown := uint64(0), rest&-rest
		for grown != region {
			region = grown
			grown = rest & (region | region<<1 | region>>1 | region<<8 | region>>8)
		}
		dst = append(dst, board{region, b.across})
		rest &^= region
	}
	return dst
}

func TestPartsOfAGameThatIsNotImpartial(t *testing.T) {
	opts := &cgt.Options[board]{AppendParts: appendRegions}
	for _, size := range [][2]int{{3, 3}, {2, 5}, {4, 4}, {7, 7}} {
		err := cgttest.TestGame(cgt.NormalPlay(domineering), opts, emptyBoard(size[0], size[1]))
		if !errors.Is(err, cgt.ErrInvalidGame) || !strings.Contains(err.Error(), "impartial") {
			t.Errorf("Domineering on %v: %v", size, err)
		}
	}
	if err := cgttest.TestGame(cgt.NormalPlay(cram), opts, emptyBoard(3, 4)); err != nil {
		t.Errorf("Cram, which is impartial: %v", err)
	}
}
