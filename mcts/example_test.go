package mcts_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

// A Count is a game of Twenty-One: the players take turns to add 1, 2 or 3, and whoever reaches 21 wins.
type Count struct{ Total, Turn int }

type TwentyOne struct{}

func (TwentyOne) Turn(c *Count) int           { return c.Turn }
func (TwentyOne) Play(c *Count, add int)      { c.Total, c.Turn = c.Total+add, 1-c.Turn }
func (TwentyOne) Winner(c *Count) (int, bool) { return 1 - c.Turn, true }

func (TwentyOne) AppendMoves(dst []int, c *Count) []int {
	for add := 1; add <= min(3, 21-c.Total); add++ {
		dst = append(dst, add)
	}
	return dst
}

func Example() {
	m, err := match.New(TwentyOne{}, Count{Total: 11})
	if err != nil {
		log.Fatal(err)
	}
	bot := mcts.New(TwentyOne{}, nil)
	best, err := bot.Think(context.Background(), m, mcts.Limit{Time: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("add", best.Move, "for a", best.Outcome) // at once, since it is proved
	// Output: add 2 for a win
}
