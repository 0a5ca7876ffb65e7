// Dotsandboxes solves Dots and Boxes on 2 by 2 boxes. It shows gains and
// extra turns: a closed box is a point, and whoever closes one moves again.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/cgt/cgt/minimax"
)

// A position has a bit for each edge that is drawn. They are numbered by rows:
//
//	. 0 . 1 .
//	2   3   4
//	. 5 . 6 .
//	7   8   9
//	.10 .11 .
type edges uint16

const (
	allEdges edges = 1<<12 - 1
	firstBox edges = 1<<0 | 1<<2 | 1<<3 | 1<<5
)

var boxes = [...]edges{firstBox, firstBox << 1, firstBox << 5, firstBox << 6}

type dotsAndBoxes struct{}

func (dotsAndBoxes) Over(drawn edges) (score int, over bool) { return 0, drawn == allEdges }

func (dotsAndBoxes) AppendMoves(dst []minimax.Move[edges], drawn edges) []minimax.Move[edges] {
	for free := allEdges &^ drawn; free != 0; free &= free - 1 {
		edge := free & -free
		var closed int32
		for _, box := range boxes {
			if box&^drawn == edge {
				closed++
			}
		}
		dst = append(dst, minimax.Move[edges]{To: drawn | edge, Gain: closed, Again: closed > 0})
	}
	return dst
}

func main() {
	answer, err := minimax.NewScored(dotsAndBoxes{}, nil).Solve(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The first player wins by %d boxes\n", answer.Score)
}
