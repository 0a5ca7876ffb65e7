package heapgame_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/heapgame"
	"github.com/cgt/cgt/internal/published"
)

var huge = flag.Bool("huge", false, "run BenchmarkLongPeriods")

func benchmarkCompute(b *testing.B, text string, maxHeap, workers int) {
	b.Run(fmt.Sprintf("game=%s/to=%d/workers=%d", text, maxHeap, workers), func(b *testing.B) {
		rules := must(heapgame.Parse(text))
		for b.Loop() {
			must(heapgame.Compute(ctx, rules, maxHeap, &heapgame.Options{Workers: workers}))
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(maxHeap), "ns/heap")
	})
}

func BenchmarkCompute(b *testing.B) {
	for _, c := range []struct {
		game    string
		maxHeap int
	}{
		{"0.16", 500_000}, {"0.56", 650_000}, {"0.127", 93_000}, {"0.354", 2_000_000},
		{"0.6", 1 << 20}, {"0.007", 1 << 17}, {"0.106", 1 << 22}, {"0.161", 1 << 19},
		{"0.14", 1 << 18}, {"0.04", 1 << 16}, {"0.76", 1 << 16}, {"0.564", 1 << 17}, {"0.104", 1 << 21}, {"grundy", 1 << 19},
	} {
		benchmarkCompute(b, c.game, c.maxHeap, 1)
	}
}

func BenchmarkWorkers(b *testing.B) {
	for workers := 1; workers <= 2; workers++ {
		benchmarkCompute(b, "0.6", 1<<21, workers)
		benchmarkCompute(b, "0.007", 1<<17, workers)
	}
}

func BenchmarkSubtraction(b *testing.B) {
	for _, heaps := range []int{1_000_000, 10_000_000} {
		benchmarkCompute(b, "{1,4,9,10,25,1000000000}", heaps, 1)
	}
}

// BenchmarkExtend asks for a million heaps of a subtraction game, one at a time.
func BenchmarkExtend(b *testing.B) {
	const heaps = 1_000_000
	var squares []int
	for k := 1; k <= 60; k++ {
		squares = append(squares, k*k)
	}
	rules := must(heapgame.Subtraction(squares...))
	for _, step := range []int{1, heaps} {
		b.Run(fmt.Sprint("step=", step), func(b *testing.B) {
			for b.Loop() {
				q := must(heapgame.Compute(ctx, rules, 0, nil))
				for heap := step; heap <= heaps; heap += step {
					must(0, q.Extend(ctx, heap))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/heaps, "ns/heap")
		})
	}
}

func BenchmarkLongPeriods(b *testing.B) {
	if !*huge {
		b.Skip("needs -huge")
	}
	for _, code := range []string{"0.376", "0.354"} {
		b.Run(code, func(b *testing.B) {
			for b.Loop() {
				checkPeriod(b, append([]string{code}, published.Rows(b, "octal-periods.tsv", code)[0]...))
			}
		})
	}
}

// BenchmarkSum asks the general solver for the winning moves of twenty rows of Kayles.
func BenchmarkSum(b *testing.B) {
	rules, rows := must(heapgame.Parse("kayles")), cgt.NewHeaps(slices.Repeat([]int{50}, 20)...)
	for b.Loop() {
		must(cgt.NewSolver(rules, &cgt.Options[cgt.Heaps]{AppendParts: cgt.SplitHeaps}).WinningMoves(ctx, rows))
	}
}
