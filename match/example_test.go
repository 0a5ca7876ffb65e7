package match_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/match"
)

// In Sticks two players take 1 to 3 sticks in turn, and whoever takes the last wins.
type Sticks struct{}

type Pile struct{ sticks, turn int }

func (Sticks) Turn(p *Pile) int { return p.turn }

func (Sticks) AppendMoves(moves []int, p *Pile) []int {
	for take := 1; take <= min(p.sticks, 3); take++ {
		moves = append(moves, take)
	}
	return moves
}

func (Sticks) Play(p *Pile, take int) { p.sticks, p.turn = p.sticks-take, 1-p.turn }

func (Sticks) Winner(p *Pile) (player int, ok bool) { return 1 - p.turn, true }

// A program with a loop of its own, such as a server, makes the moves one by one.
func ExampleMatch() {
	m, err := match.New(Sticks{}, Pile{sticks: 5})
	if err != nil {
		log.Fatal(err)
	}
	for _, take := range []int{3, 3, 2} {
		if err := m.Play(take); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(m.Winner())
	m.Undo()
	fmt.Println(m.History(), m.Turn(), m.Moves())
	// Output:
	// cgt: illegal move: the rules do not list the move 3 (at position {2 1})
	// 1 true
	// [3] 1 [1 2]
}

func ExampleConsole() {
	m, err := match.New(Sticks{}, Pile{sticks: 5})
	if err != nil {
		log.Fatal(err)
	}
	person := match.Console[Pile, int]{
		In:   strings.NewReader("1\n3\n"), // in place of os.Stdin
		Out:  os.Stdout,
		Show: func(p *Pile) string { return strings.Repeat("|", p.sticks) },
	}
	timid := func(context.Context, *match.Match[Pile, int]) (int, error) { return 1, nil }
	if err := m.Run(context.Background(), nil, person.Player(), timid); err != nil {
		log.Fatal(err)
	}
	// Output:
	// |||||
	// Your move (1, 2, 3; or undo, quit): Player 2: 1
	// |||
	// Your move (1, 2, 3; or undo, quit):
}

// The same rules serve a solver, and its table then plays a match.
func ExampleToGame() {
	ctx, start := context.Background(), Pile{sticks: 21}
	table, err := cgt.Solve(ctx, match.ToGame(Sticks{}), start)
	if err != nil {
		log.Fatal(err)
	}
	m, err := match.New(Sticks{}, start)
	if err != nil {
		log.Fatal(err)
	}
	take, err := match.Follow(Sticks{}, table.Player(nil))(ctx, m)
	fmt.Println(table.Outcome(start), take, err)
	// Output: win 1 <nil>
}

func ExampleCompare() {
	m, err := match.New(Sticks{}, Pile{sticks: 21})
	if err != nil {
		log.Fatal(err)
	}
	leaveFours := func(_ context.Context, m *match.Match[Pile, int]) (int, error) {
		return max(m.Position().sticks%4, 1), nil
	}
	rng := rand.New(rand.NewPCG(1, 2))
	tally, err := match.Compare(context.Background(), m, rng, 100, leaveFours, match.RandomPlayer(Sticks{}, rng))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally)
	// Output: 100 won, 0 drawn, 0 lost: 100% (96% to 100%)
}
