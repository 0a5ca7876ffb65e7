// Tictactoe plays against you. It shows rules that are told as moves.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

// A Board is a position. The zero Board is the start.
type Board struct {
	cells [9]byte // 'X', 'O', or 0 for an empty cell
	turn  int     // 0 for X, and 1 for O
}

var lines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

func (b *Board) hasLine() bool {
	for _, line := range lines {
		mark := b.cells[line[0]]
		if mark != 0 && mark == b.cells[line[1]] && mark == b.cells[line[2]] {
			return true
		}
	}
	return false
}

// String draws the board, with its number in each empty cell.
func (b Board) String() string {
	var text strings.Builder
	for i, mark := range b.cells {
		if mark == 0 {
			mark = "123456789"[i]
		}
		text.WriteByte(mark)
		text.WriteByte("  \n"[i%3]) // each third cell ends a row
	}
	return text.String()
}

// TicTacToe is the rules. A move is the number of a cell, from 1 to 9.
type TicTacToe struct{}

// Turn says whose move it is.
func (TicTacToe) Turn(b *Board) int { return b.turn }

// AppendMoves lists the empty cells, or nothing once the game is won.
func (TicTacToe) AppendMoves(moves []int, b *Board) []int {
	if b.hasLine() {
		return moves
	}
	for i, mark := range b.cells {
		if mark == 0 {
			moves = append(moves, i+1)
		}
	}
	return moves
}

// Play marks a cell, and passes the turn.
func (TicTacToe) Play(b *Board, cell int) {
	b.cells[cell-1] = "XO"[b.turn]
	b.turn = 1 - b.turn
}

// Winner is the player who moved last, if there is a line. Otherwise the game is a draw.
func (TicTacToe) Winner(b *Board) (player int, ok bool) { return 1 - b.turn, b.hasLine() }

func main() {
	m, err := match.New(TicTacToe{}, Board{})
	if err != nil {
		log.Fatal(err)
	}
	you := match.Console[Board, int]{In: os.Stdin, Out: os.Stdout}.Player()
	bot := mcts.New(TicTacToe{}, nil).Player(mcts.Limit{Time: time.Second})
	if err := m.Run(context.Background(), nil, you, bot); err != nil {
		log.Fatal(err)
	}
	fmt.Print(m.Position())
	if winner, ok := m.Winner(); ok {
		fmt.Printf("%c wins.\n", "XO"[winner])
	} else {
		fmt.Println("A draw.")
	}
}
