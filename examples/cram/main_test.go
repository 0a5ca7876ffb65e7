package main

import (
	"fmt"
	"math/bits"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
)

func TestPublishedValues(t *testing.T) {
	solver := cgt.NewSolver(cram, options)
	for _, row := range published.Rows(t, "boards.tsv", "Cram") {
		var columns, rows int
		if _, err := fmt.Sscanf(row[0], "%dx%d", &columns, &rows); err != nil {
			t.Fatal(err)
		}
		if testing.Short() && rows*columns > 20 {
			continue
		}
		if got, err := solver.Grundy(t.Context(), newBoard(rows, columns)); err != nil || got != published.Int(t, row[2]) {
			t.Errorf("%s has the value %d, want %s; %v", row[0], got, row[2], err)
		}
	}
}

func TestLaws(t *testing.T) {
	if err := cgttest.TestGame(cram, options, newBoard(4, 5)); err != nil {
		t.Error(err)
	}
}

// grundyByMap is the recursion over a map that a user would write, with the same regions and mirror images.
func grundyByMap(memo map[board]int, b board) (sum int) {
	for _, region := range appendRegions(make([]board, 0, 8), b) {
		region = least(region)
		value, known := memo[region]
		if !known {
			var seen uint64
			for _, move := range cram.AppendMoves(nil, region) {
				seen |= 1 << grundyByMap(memo, move)
			}
			value = bits.TrailingZeros64(^seen)
			memo[region] = value
		}
		sum ^= value
	}
	return sum
}

func BenchmarkGrundy(b *testing.B) {
	start := newBoard(6, 5)
	b.Run("by=map", func(b *testing.B) {
		for b.Loop() {
			grundyByMap(map[board]int{}, start)
		}
	})
	b.Run("by=cgt", func(b *testing.B) {
		for b.Loop() {
			if _, err := cgt.NewSolver(cram, options).Grundy(b.Context(), start); err != nil {
				b.Fatal(err)
			}
		}
	})
}
