// Bot is the second program in the README: it plays Le Monde's game against you.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

type state struct{ n, turn int }

func (s state) String() string { return fmt.Sprint("The number is ", s.n) }

type rules struct{}

func (rules) Turn(s *state) int           { return s.turn }
func (rules) Play(s *state, n int)        { s.n, s.turn = n, 1-s.turn }
func (rules) Winner(s *state) (int, bool) { return 1 - s.turn, true }
func (rules) AppendMoves(moves []int, s *state) []int {
	if s.n >= 1000 {
		return moves
	}
	return append(moves, s.n+1, 3*s.n, 4*s.n)
}

func main() {
	m, err := match.New(rules{}, state{n: 7})
	if err != nil {
		log.Fatal(err)
	}
	you := match.Console[state, int]{In: os.Stdin, Out: os.Stdout}.Player()
	bot := mcts.New(rules{}, nil).Player(mcts.Limit{Time: time.Second})
	if err := m.Run(context.Background(), nil, you, bot); err != nil {
		log.Fatal(err)
	}
	winner, _ := m.Winner()
	fmt.Println(m.History(), []string{"You win.", "The bot wins."}[winner])
}
