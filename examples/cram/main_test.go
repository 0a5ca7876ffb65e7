package main

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testkit"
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

// winsByMap is the search that a user would write to learn who wins. It stops at
// the first winning move, and needs Grundy values only where the board falls apart.
func winsByMap(wins map[board]bool, values map[board]int, b board) bool {
	regions := appendRegions(make([]board, 0, 8), b)
	if len(regions) != 1 {
		return grundyByMap(values, b) != 0
	}
	region := least(regions[0])
	won, known := wins[region]
	if !known {
		won = slices.ContainsFunc(cram.AppendMoves(nil, region), func(move board) bool { return !winsByMap(wins, values, move) })
		wins[region] = won
	}
	return won
}

func BenchmarkOutcome(b *testing.B) {
	start, answers := newBoard(6, 5), map[bool]bool{}
	b.Run("by=map", func(b *testing.B) {
		for b.Loop() {
			answers[winsByMap(map[board]bool{}, map[board]int{}, start)] = true
		}
	})
	b.Run("by=cgt", func(b *testing.B) {
		for b.Loop() {
			answers[testkit.Must(cgt.NewSolver(cram, options).Outcome(b.Context(), start)) == cgt.Win] = true
		}
	})
	if len(answers) > 1 {
		b.Error("the answers differ")
	}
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
