// Solve finds who wins tic-tac-toe. It shows rules that are told as positions.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/cgt/cgt"
)

// A Board has a bit for each cell, in two sets: the marks of the player to move, and those of the other.
type Board struct{ mine, theirs uint16 }

const allCells = 0b111_111_111

var lines = [8]uint16{
	0b111_000_000, 0b000_111_000, 0b000_000_111, // rows
	0b100_100_100, 0b010_010_010, 0b001_001_001, // columns
	0b100_010_001, 0b001_010_100, // diagonals
}

// TicTacToe is the rules.
type TicTacToe struct{}

// Over says whether the game has ended and, if so, how: for the player who would move next.
func (TicTacToe) Over(b Board) (cgt.Outcome, bool) {
	for _, line := range lines {
		if b.theirs&line == line {
			return cgt.Loss, true // the other player has just won
		}
	}
	return cgt.Draw, b.mine|b.theirs == allCells
}

// AppendMoves lists the board after each move, as the other player sees it.
func (TicTacToe) AppendMoves(boards []Board, b Board) []Board {
	for i := range 9 {
		if cell := uint16(1) << i; (b.mine|b.theirs)&cell == 0 {
			boards = append(boards, Board{mine: b.theirs, theirs: b.mine | cell})
		}
	}
	return boards
}

func main() {
	table, err := cgt.Solve(context.Background(), TicTacToe{}, Board{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Len(), table.Outcome(Board{})) // 5478 draw

	// X has taken the centre, and O has answered on an edge.
	result := table.Result(Board{mine: 0b000_010_000, theirs: 0b010_000_000})
	fmt.Println(result.Outcome, "in", result.Plies, "plies") // win in 5 plies
}
