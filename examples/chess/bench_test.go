package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
)

// byHand is the retrograde analysis that a user would write: a map numbers the positions, each lists
// its predecessors, and a queue takes the results back from the ends. What it leaves Unknown is drawn.
func byHand(starts []position) (positions []position, results []cgt.Result) {
	numbers := map[uint64]int32{}
	var predecessors [][]int32
	number := func(p position) int32 {
		n, known := numbers[key(p)]
		if !known {
			n = int32(len(positions))
			numbers[key(p)] = n
			positions, predecessors = append(positions, p), append(predecessors, nil)
		}
		return n
	}
	for _, p := range starts {
		number(p)
	}
	var open, queue []int32
	var moves []position
	for n := int32(0); int(n) < len(positions); n++ {
		moves = chess{}.AppendMoves(moves[:0], positions[n])
		for _, move := range moves {
			to := number(representative(move))
			predecessors[to] = append(predecessors[to], n)
		}
		open, results = append(open, int32(len(moves))), append(results, cgt.Result{})
		if len(moves) == 0 && positions[n].inCheck(white) {
			results[n].Outcome, queue = cgt.Loss, append(queue, n)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		known := results[queue[0]]
		for _, n := range predecessors[queue[0]] {
			if open[n]--; results[n].Outcome == cgt.Unknown && (known.Outcome == cgt.Loss || open[n] == 0) {
				results[n], queue = cgt.Result{Outcome: known.Outcome.Opposite(), Plies: known.Plies + 1}, append(queue, n)
			}
		}
	}
	return positions, results
}

func BenchmarkQueenAgainstRook(b *testing.B) {
	endings := []ending{"KQKR"}
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			for b.Loop() {
				db := testkit.Must(open(b.TempDir(), endings, workers))
				testkit.Must(0, db.Solve(b.Context()))
				b.ReportMetric(float64(testkit.Must(db.Len())), "positions")
				testkit.Must(0, db.Close())
			}
		})
	}
	b.Run("hand", func(b *testing.B) {
		for b.Loop() {
			_, results := byHand(allPositions(endings))
			b.ReportMetric(float64(len(results)), "positions")
			b.ReportMetric(float64(slices.MaxFunc(results, func(a, b cgt.Result) int { return a.Plies - b.Plies }).Plies), "plies")
		}
	})
}
