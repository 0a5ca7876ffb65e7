package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
	"github.com/cgt/cgt/minimax"
)

var ctx = context.Background()

func TestLaws(t *testing.T) {
	if err := cgttest.TestRules(TicTacToe{}, Board{}); err != nil {
		t.Error(err)
	}
}

// after returns the match after some moves.
func after(cells ...int) *match.Match[Board, int] {
	m, err := match.New(TicTacToe{}, Board{})
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range cells {
		if err := m.Play(cell); err != nil {
			log.Fatal(err)
		}
	}
	return m
}

func Example_solver() {
	table, err := cgt.Solve(ctx, match.ToGame(TicTacToe{}), Board{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Len(), table.Outcome(Board{})) // 5478 draw
	perfect := match.Follow(TicTacToe{}, table.Player(nil))

	bot := mcts.New(TicTacToe{}, nil).Player(mcts.Limit{Simulations: 20_000})
	tally, err := match.Compare(ctx, after(), nil, 4, bot, perfect)
	fmt.Println(tally, err)
	// Output:
	// 5478 draw
	// 0 won, 4 drawn, 0 lost: 50% (26% to 74%) <nil>
}

func Example_think() {
	m := after(1, 2, 4, 5)
	bot := minimax.NewBot(TicTacToe{}, nil)
	advice, err := bot.Think(ctx, m, minimax.Limit{Time: time.Second})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(advice.Move, advice.Outcome)
	if err := m.Play(advice.Move); err != nil {
		log.Fatal(err)
	}
	// Output: 7 win
}

func TestTheBotBeatsCarelessPlay(t *testing.T) {
	if shown := testkit.Typed(t, main, "1\n2\n3\n4\n5\n6\n7\n8\n9\n"); !strings.HasSuffix(shown, "O wins.\n") {
		t.Error(shown)
	}
}

func TestHint(t *testing.T) {
	coach := minimax.NewBot(TicTacToe{}, nil)
	console := match.Console[Board, int]{In: os.Stdin, Out: os.Stdout}
	console.Hint = func(ctx context.Context, m *match.Match[Board, int]) ([]match.Advice[int], error) {
		return coach.Rank(ctx, m, minimax.Limit{Time: time.Second})
	}

	var out strings.Builder
	console.In, console.Out = strings.NewReader("hint\n7\n"), &out
	move, err := console.Player()(ctx, after(1, 2, 4, 5))
	if move != 7 || err != nil || !strings.HasPrefix(out.String(), "Player 2: 5\nX O 3\nX O 6\n7 8 9\n") || !strings.Contains(out.String(), "7  win") {
		t.Errorf("%s%d, %v", &out, move, err)
	}
}

func Example_compare() {
	rng := rand.New(rand.NewPCG(1, 2))
	bot := minimax.NewBot(TicTacToe{}, &minimax.BotOptions[Board, int]{Rand: rng})
	m := after()
	tally, err := match.Compare(ctx, m, rng, 100, bot.Player(minimax.Limit{}), match.RandomPlayer(TicTacToe{}, rng))
	if err != nil {
		log.Fatal(err)
	}
	_, lo, _ := tally.Score()
	fmt.Println(tally.Losses, "lost; stronger:", lo > 0.5)
	// Output: 0 lost; stronger: true
}
