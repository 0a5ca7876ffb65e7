// Quickstart is the first program in the README: it solves Le Monde's puzzle from its rules.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/cgt/cgt"
)

func main() {
	game := cgt.NormalPlay(func(moves []int, n int) []int {
		if n >= 1000 {
			return moves // there is no move, so the player to move has lost
		}
		return append(moves, n+1, 3*n, 4*n)
	})
	table, err := cgt.Solve(context.Background(), game, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Outcome(4), table.Outcome(6))      // loss loss
	fmt.Println(table.Outcome(7), table.WinningMoves(7)) // win [21 28]
}
