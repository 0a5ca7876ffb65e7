package tablebase_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/bits"
	"os"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

// In Kayles a move knocks down one pin, or two that touch. A row has a bit for each pin that is down.
func kayles(pins int) tablebase.Config[uint64] {
	return tablebase.Config[uint64]{
		Name:   fmt.Sprint("kayles ", pins),
		Starts: []uint64{0},
		Layer:  bits.OnesCount64,
		Game: cgt.NormalPlay(func(dst []uint64, down uint64) []uint64 {
			for _, hit := range [...]uint64{0b1, 0b11} {
				for ; hit < 1<<pins; hit <<= 1 {
					if down&hit == 0 {
						dst = append(dst, down|hit)
					}
				}
			}
			return dst
		}),
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// tempFolder stands for a folder that you would keep.
func tempFolder() (dir string, remove func()) {
	dir, err := os.MkdirTemp("", "tablebase")
	check(err)
	return dir, func() { check(os.RemoveAll(dir)) }
}

func Example() {
	dir, remove := tempFolder()
	defer remove()

	db, err := tablebase.Open(dir, kayles(9))
	check(err)
	defer func() { check(db.Close()) }()
	check(db.Solve(context.Background())) // goes on from where any earlier run stopped

	positions, err := db.Len()
	check(err)
	result, err := db.Result(0)
	check(err)
	moves, err := db.WinningMoves(0)
	check(err)
	fmt.Printf("%d positions, a %v by %09b\n", positions, result.Outcome, moves)
	// Output: 512 positions, a win by [000010000]
}

// A position that is not an integer needs a key of 64 bits. Here a move takes
// any number of counters from one of two piles, or the same number from both.
func ExampleConfig() {
	dir, remove := tempFolder()
	defer remove()

	type piles struct{ a, b uint8 }
	config := tablebase.Config[piles]{
		Name: "wythoff",
		Game: cgt.NormalPlay(func(dst []piles, p piles) []piles {
			for n := range p.a {
				dst = append(dst, piles{n, p.b})
			}
			for n := range p.b {
				dst = append(dst, piles{p.a, n})
			}
			for n := range min(p.a, p.b) {
				dst = append(dst, piles{p.a - n - 1, p.b - n - 1})
			}
			return dst
		}),
		Starts:         []piles{{10, 9}},
		Layer:          func(p piles) int { return 19 - int(p.a+p.b) }, // the counters taken
		Key:            func(p piles) uint64 { return uint64(p.a)<<8 | uint64(p.b) },
		Position:       func(key uint64) piles { return piles{uint8(key >> 8), uint8(key)} },
		Representative: func(p piles) piles { return piles{min(p.a, p.b), max(p.a, p.b)} },
	}
	db, err := tablebase.Open(dir, config)
	check(err)
	defer func() { check(db.Close()) }()
	check(db.Solve(context.Background()))

	fmt.Println(db.WinningMoves(piles{10, 9}))
	_, err = db.Result(piles{10, 10})
	fmt.Println(errors.Is(err, cgt.ErrNotSolved))
	// Output:
	// [{10 6} {2 1}] <nil>
	// true
}

// This loop is Solve. A scheduler would send each task to a machine that has the folder open.
func ExampleDB_Next() {
	dir, remove := tempFolder()
	defer remove()

	config := kayles(2)
	config.Shards = 2
	db, err := tablebase.Open(dir, config)
	check(err)
	defer func() { check(db.Close()) }()

	for ctx := context.Background(); ; {
		tasks, err := db.Next(ctx)
		check(err)
		if len(tasks) == 0 {
			break
		}
		fmt.Println(tasks)
		for _, task := range tasks {
			check(db.Do(ctx, task))
		}
	}
	// Output:
	// [find-0-0]
	// [find-1-0 find-1-1]
	// [find-2-0]
	// [score-2-0]
	// [score-1-0 score-1-1]
	// [score-0-0]
}

func ExampleDB_Player() {
	dir, remove := tempFolder()
	defer remove()

	ctx, config := context.Background(), kayles(7)
	db, err := tablebase.Open(dir, config)
	check(err)
	defer func() { check(db.Close()) }()
	check(db.Solve(ctx))

	record, err := cgt.Play(ctx, config.Game, 0, db.Player(nil), cgt.RandomPlayer(config.Game, nil))
	check(err)
	fmt.Println(record.Outcome)
	// Output: win
}
