package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/examples/internal/connectfour"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/tablebase"
)

// BenchmarkFiveByFive takes about a minute, and its run of cgt.Solve over 2 GiB.
func BenchmarkFiveByFive(b *testing.B) {
	const positions = 69_763_700
	g, root := testkit.Must(connectfour.New(5, 5)), b.TempDir()
	solve := func(workers int) (db *tablebase.DB[uint64], dir string) {
		dir = testkit.Must(os.MkdirTemp(root, ""))
		db = testkit.Must(tablebase.Open(dir, tablebase.Config[uint64]{
			Game: g, Starts: []uint64{g.Start()}, Layer: g.Stones, Workers: workers, MaxMemory: 256 << 20,
		}))
		testkit.Must(0, db.Solve(b.Context()))
		return db, dir
	}
	var solved *tablebase.DB[uint64]
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			var dir string
			for b.Loop() {
				solved, dir = solve(workers)
			}
			b.ReportMetric(float64(folderBytes(dir))/positions, "B/pos")
		})
	}
	b.Run("Result", func(b *testing.B) {
		if solved == nil {
			solved, _ = solve(2)
		}
		var boards []uint64
		player := cgt.RandomPlayer(g, rand.New(rand.NewPCG(1, 1)))
		for range 5000 {
			boards = append(boards, testkit.Must(cgt.Play(b.Context(), g, g.Start(), player, player)).Positions...)
		}
		for i := 0; b.Loop(); i++ {
			testkit.Must(solved.Result(boards[i%len(boards)]))
		}
	})
	b.Run("cgt.Solve", func(b *testing.B) {
		for b.Loop() {
			testkit.Must(cgt.Solve(b.Context(), g, g.Start()))
		}
	})
}

func folderBytes(dir string) (n int64) {
	for _, entry := range testkit.Must(os.ReadDir(dir)) {
		n += testkit.Must(entry.Info()).Size()
	}
	return n
}
