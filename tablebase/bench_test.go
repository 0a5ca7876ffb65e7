package tablebase_test

// The benchmarks on Connect Four are in examples/connectfourdb.

import (
	"fmt"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

func benchmarkSolve[S comparable](b *testing.B, c tablebase.Config[S]) {
	var positions int64
	for b.Loop() {
		positions = must(solve(b, b.TempDir(), c).Len())
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(positions), "ns/pos")
}

// Kayles has 17 moves a position, into two layers.
func BenchmarkManyMoves(b *testing.B) { benchmarkSolve(b, kayles(22)) }

// These moves land all over the next layer. With 64 shards their scores are gathered.
func BenchmarkScatteredMoves(b *testing.B) {
	for _, shards := range []int{1, 8, 64} {
		for _, mebibytes := range []int64{8, 256} {
			b.Run(fmt.Sprintf("shards=%d/MiB=%d", shards, mebibytes), func(b *testing.B) {
				c := scatter{layers: 8, width: 1 << 20, moves: 3}.config(shards)
				c.MaxMemory = mebibytes << 20
				benchmarkSolve(b, c)
			})
		}
	}
}

// Each layer has one position.
func BenchmarkLayers(b *testing.B) {
	c := tablebase.Config[int]{Starts: []int{0}, Layer: func(n int) int { return n }}
	c.Game = cgt.NormalPlay(func(dst []int, n int) []int {
		if n < 999 {
			dst = append(dst, n+1)
		}
		return dst
	})
	benchmarkSolve(b, c)
}
