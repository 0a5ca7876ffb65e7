package tablebase_test

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

// A move puts a domino on a strip of 14 cells. A position has a bit for each cell that is covered.
func dominoes(dst []uint64, covered uint64) []uint64 {
	for domino := uint64(0b11); domino < 1<<14; domino <<= 1 {
		if covered&domino == 0 {
			dst = append(dst, covered|domino)
		}
	}
	return dst
}

func solveStrip(dir string) (err error) {
	db, err := tablebase.Open(dir, tablebase.Config[uint64]{
		Name:   "dominoes on 14 cells, version 1",
		Game:   cgt.NormalPlay(dominoes),
		Starts: []uint64{0},
		Layer:  bits.OnesCount64, // no move lowers it
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	// Solve goes on from where any earlier run stopped.
	if err := db.Solve(context.Background()); err != nil {
		return err
	}
	result, err := db.Result(0)
	if err != nil {
		return err
	}
	fmt.Println("the first player has a", result.Outcome) // the first player has a win
	return nil
}

func Example_strip() {
	dir, remove := tempFolder()
	defer remove()
	check(solveStrip(dir))
	// Output: the first player has a win
}
