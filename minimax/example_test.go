package minimax_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/minimax"
)

// Coins is a row of coins, written as digits. A move takes one from either end, and a 1 earns another move.
type Coins struct{}

func (Coins) Over(row string) (score int, over bool) { return 0, row == "" }

func (Coins) AppendMoves(dst []minimax.Move[string], row string) []minimax.Move[string] {
	last := len(row) - 1
	return append(dst,
		minimax.Move[string]{To: row[1:], Gain: int32(row[0] - '0'), Again: row[0] == '1'},
		minimax.Move[string]{To: row[:last], Gain: int32(row[last] - '0'), Again: row[last] == '1'},
	)
}

func ExampleNewScored() {
	answer, err := minimax.NewScored(Coins{}, nil).Solve(context.Background(), "391527")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %d %q\n", answer.Outcome, answer.Score, answer.Line)
	// Output:
	// win 5 ["39152" "3915" "915" "15" "5" ""]
}

func ExampleEngine_Outcome() {
	engine := minimax.New(cgt.Nim{}, &minimax.Options[cgt.Heaps]{Representative: cgt.Heaps.Sorted})
	fmt.Println(engine.Outcome(context.Background(), cgt.NewHeaps(1, 3, 5, 7)))
	// Output:
	// loss <nil>
}

func ExampleEngine_Solve() {
	answer, err := minimax.New(cgt.LeMonde(), nil).Solve(context.Background(), 7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Outcome, answer.Plies, answer.Line[0])
	// Output:
	// win 169 21
}

func ExampleEngine_Think() {
	// The estimate is that the mover gets the better of the two end coins for nothing.
	evaluate := func(row string) int { return int(max(row[0], row[len(row)-1]) - '0') }
	engine := minimax.NewScored(Coins{}, &minimax.Options[string]{Evaluate: evaluate})
	answer, err := engine.Think(context.Background(), "4927365829", minimax.Limit{Time: time.Minute, Depth: 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Line[0], answer.Depth, answer.Exact)
	// Output:
	// 492736582 4 false
}

func ExampleEngine_Player() {
	game := cgt.Nim{MaxTake: 3}
	machine := minimax.New(game, nil).Player(minimax.Limit{Depth: 20})
	record, err := cgt.Play(context.Background(), game, cgt.NewHeaps(13), machine, cgt.RandomPlayer(game, nil))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(record.Outcome)
	// Output:
	// win
}

// Counting is a race to 21, in which a player adds 1, 2 or 3. Whoever makes a multiple of 7 moves again.
type Counting struct{}

type Count struct{ Total, Player int }

func (Counting) Turn(c *Count) int { return c.Player }

func (Counting) AppendMoves(dst []int, c *Count) []int {
	for add := 1; add <= min(3, 21-c.Total); add++ {
		dst = append(dst, add)
	}
	return dst
}

func (Counting) Play(c *Count, add int) {
	c.Total += add
	if c.Total%7 != 0 {
		c.Player = 1 - c.Player
	}
}

func (Counting) Winner(c *Count) (player int, ok bool) { return c.Player, true }

func ExampleBot_Rank() {
	m, err := match.New(Counting{}, Count{Total: 12})
	if err != nil {
		log.Fatal(err)
	}
	ranks, err := minimax.NewBot(Counting{}, nil).Rank(context.Background(), m, minimax.Limit{Time: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	for _, advice := range ranks {
		fmt.Println("add", advice.Move, advice.Outcome, "in", len(advice.Line))
	}
	// Output:
	// add 2 win in 4
	// add 1 loss in 5
	// add 3 loss in 4
}

func ExampleBot_Player() {
	m, err := match.New(Counting{}, Count{Total: 12})
	if err != nil {
		log.Fatal(err)
	}
	bot := minimax.NewBot(Counting{}, nil).Player(minimax.Limit{Depth: 12})
	if err := m.Run(context.Background(), nil, bot, match.RandomPlayer(Counting{}, nil)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Winner())
	// Output:
	// 0 true
}
