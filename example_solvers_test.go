package cgt_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/cgt/cgt"
)

// A move takes 1, 3 or 4 counters, and whoever takes the last one wins.
var takeAway = cgt.NormalPlay(func(moves []int, n int) []int {
	for _, take := range []int{1, 3, 4} {
		if take <= n {
			moves = append(moves, n-take)
		}
	}
	return moves
})

func Example_threeSolvers() {
	ctx := context.Background()

	// Solve visits everything that the start reaches.
	reached, err := cgt.Solve(ctx, takeAway, 100)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reached.Result(100))

	// A Solver visits only what its question needs.
	outcome, err := cgt.NewSolver(takeAway, nil).Outcome(ctx, 100)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome)

	// Tabulate visits every position of a numbering.
	numbered, err := cgt.Tabulate(ctx, takeAway, cgt.Range(0, 1_000_000))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(numbered.Result(100), numbered.WinningMoves(999_996))
	// Output:
	// {loss 58}
	// loss
	// {loss 58} [999992]
}

// apart numbers the ways to put two pieces on different squares of a chessboard.
type apart struct{}

func (apart) Len() int { return 64 * 64 }

func (apart) Index(p [2]int) (int, bool) {
	return 64*p[0] + p[1], p[0] != p[1] && min(p[0], p[1]) >= 0 && max(p[0], p[1]) < 64
}

func (apart) At(i int) ([2]int, bool) {
	p := [2]int{i / 64, i % 64}
	return p, p[0] != p[1]
}

// A move takes either piece to any lower square that is free.
func ExampleIndexer_illegalPositions() {
	game := cgt.NormalPlay(func(moves [][2]int, p [2]int) [][2]int {
		for piece := range p {
			next := p
			for next[piece] = range p[piece] {
				if next[0] != next[1] {
					moves = append(moves, next)
				}
			}
		}
		return moves
	})
	table, err := cgt.Tabulate(context.Background(), game, apart{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Len(), table.WinningMoves([2]int{10, 50}))
	// Output: 4032 [[10 11]]
}

const rulesName = "take 1, 3 or 4"

var heapSizes = cgt.Range(0, 1_000_000)

func save(ctx context.Context, table *cgt.Table[int], path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(table.Save(ctx, file, heapSizes, rulesName), file.Close())
}

func load(ctx context.Context, path string) (*cgt.Table[int], error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return cgt.Load(ctx, file, takeAway, heapSizes, rulesName)
}

func ExampleLoad_file() {
	ctx := context.Background()
	path := filepath.Join(must(os.MkdirTemp("", "cgt")), "take-away.cgt")
	defer func() { _ = os.RemoveAll(filepath.Dir(path)) }()
	must(0, save(ctx, must(cgt.Solve(ctx, takeAway, 100)), path))
	fmt.Println(must(load(ctx, path)).Result(100))
	// Output: {loss 58}
}
