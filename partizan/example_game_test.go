package partizan_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/cgt/cgt/partizan"
)

// In toppling, a position is a row of dominoes, such as "LLRL". A player knocks
// one of their own to either side, and it falls with all that stand beyond it.
type toppling struct{}

func (toppling) AppendLeft(dst []string, s string) []string  { return topple(dst, s, 'L') }
func (toppling) AppendRight(dst []string, s string) []string { return topple(dst, s, 'R') }

func topple(dst []string, row string, mine rune) []string {
	for i, domino := range row {
		if domino == mine {
			dst = append(dst, row[:i], row[i+1:])
		}
	}
	return dst
}

// A game is two methods: the moves of Left, and those of Right.
func Example() {
	for _, row := range []string{"LL", "LR", "LRL", "LLRR", strings.Repeat("LR", 5)} {
		v, err := partizan.Evaluate(context.Background(), toppling{}, row)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row, "is worth", v, "and of class", v.Class())
	}
	// Output:
	// LL is worth 2 and of class L
	// LR is worth * and of class N
	// LRL is worth 1/2 and of class L
	// LLRR is worth +-1 and of class N
	// LRLRLRLRLR is worth *5 and of class N
}
