package cgt_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/big"
	"runtime"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

var huge = flag.Bool("huge", false, "run BenchmarkHuge, which takes minutes and gigabytes")

// measure runs work, which returns what it built and its count of positions. It
// reports the time for each position, and the bytes that stay alive for each.
func measure[T any](b *testing.B, name string, work func() (T, int)) {
	b.Run(name, func(b *testing.B) {
		built := make([]T, 1)
		var positions int
		before := testkit.LiveHeap()
		for b.Loop() {
			b.StopTimer()
			clear(built)
			runtime.GC()
			b.StartTimer()
			built[0], positions = work()
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(positions), "ns/pos")
		b.ReportMetric(float64(max(testkit.LiveHeap()-before, 0))/float64(positions), "B/pos")
		runtime.KeepAlive(built)
	})
}

func counted[S comparable](table *cgt.Table[S], err error) (*cgt.Table[S], int) {
	return table, must(table, err).Len()
}

// solveByMap is the recursion over a map that a user would write for a game without cycles.
func solveByMap[S comparable](g cgt.Game[S], start S) (map[S]testgames.SmallResult, int) {
	memo := map[S]testgames.SmallResult{}
	var buffers [][]S // one for each depth, so that it allocates no more than a version for one game
	var solve func(s S, depth int) testgames.SmallResult
	solve = func(s S, depth int) testgames.SmallResult {
		r, ok := memo[s]
		if ok {
			return r
		}
		if r.Outcome, ok = g.Over(s); !ok {
			if r.Outcome = cgt.Loss; depth == len(buffers) {
				buffers = append(buffers, nil)
			}
			buffers[depth] = g.AppendMoves(buffers[depth][:0], s)
			for _, move := range buffers[depth] {
				switch next := solve(move, depth+1); {
				case next.Outcome == cgt.Loss && (r.Outcome != cgt.Win || next.Plies < r.Plies):
					r = testgames.SmallResult{Outcome: cgt.Win, Plies: next.Plies + 1}
				case next.Outcome == cgt.Draw && r.Outcome == cgt.Loss:
					r = testgames.SmallResult{Outcome: cgt.Draw, Plies: 0}
				case next.Outcome == cgt.Win && r.Outcome == cgt.Loss:
					r.Plies = max(r.Plies, next.Plies+1)
				}
			}
		}
		memo[s] = r
		return r
	}
	solve(start, 0)
	return memo, len(memo)
}

func benchmarkSolve[S comparable](b *testing.B, name string, g cgt.Game[S], start S) {
	measure(b, "game="+name+"/by=map", func() (map[S]testgames.SmallResult, int) { return solveByMap(g, start) })
	for workers, by := range []string{"cgt", "cgt-2-workers"} {
		measure(b, "game="+name+"/by="+by, func() (*cgt.Table[S], int) {
			return counted(cgt.NewSolver(g, &cgt.Options[S]{Workers: workers + 1}).Solve(ctx, start))
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	benchmarkSolve(b, "connect-four", connectFour{5, 4}, 0)
	benchmarkSolve(b, "counters", counterRace{}, counters{a: 110, b: 110, c: 110})
	benchmarkSolve(b, "toads-and-frogs", toadsAndFrogs{}, "TTTTT......FFFFF")
	benchmarkSolve(b, "chomp", chomp{}, newBar(11, 11))
	benchmarkSolve(b, "nim", cgt.Nim{MaxTake: 3}, cgt.NewHeaps(35, 35, 35, 35))
}

// BenchmarkSolveScaling shows that the cost of a position hardly depends on how many there are.
func BenchmarkSolveScaling(b *testing.B) {
	for _, n := range []int{2_000_000, 20_000_000} {
		for _, workers := range []int{1, 2} {
			measure(b, fmt.Sprintf("game=chain/n=%d/workers=%d", n, workers), func() (*cgt.Table[int], int) {
				return counted(cgt.NewSolver(testgames.Countdown, &cgt.Options[int]{Workers: workers}).Solve(ctx, n))
			})
		}
		for _, workers := range []int{1, 2} {
			measure(b, fmt.Sprintf("game=chain/Tabulate/n=%d/workers=%d", n, workers), func() (*cgt.Table[int], int) {
				return counted(cgt.NewSolver(testgames.Countdown, &cgt.Options[int]{Workers: workers}).Tabulate(ctx, cgt.Range(0, n)))
			})
		}
		measure(b, fmt.Sprintf("game=ladder/n=%d", n), func() (*cgt.Table[int], int) { return counted(cgt.Solve(ctx, testgames.Ladder{N: n}, 0)) })
	}
}

// askByMap is the recursion over a map that a user would write to learn who wins.
func askByMap[S comparable](g cgt.Game[S], questions []S) map[S]bool {
	memo := map[S]bool{}
	var stack, moves []S
	var wins func(s S) bool
	wins = func(s S) bool {
		if o, over := g.Over(s); over {
			return o == cgt.Win
		}
		w, ok := memo[s]
		if !ok {
			bottom := len(stack)
			moves = g.AppendMoves(moves[:0], s)
			stack = append(stack, moves...)
			for i := bottom; i < len(stack) && !w; i++ {
				w = !wins(stack[i])
			}
			memo[s], stack = w, stack[:bottom]
		}
		return w
	}
	for _, s := range questions {
		wins(s)
	}
	return memo
}

// benchmarkOutcome divides both sides by the same count of positions, though each visits its own share.
func benchmarkOutcome[S comparable](b *testing.B, name string, g cgt.Game[S], positions int, questions []S) {
	measure(b, "game="+name+"/by=map", func() (map[S]bool, int) { return askByMap(g, questions), positions })
	measure(b, "game="+name+"/by=cgt", func() (*cgt.Solver[S], int) {
		solver := cgt.NewSolver(g, nil)
		for _, s := range questions {
			must(solver.Outcome(ctx, s))
		}
		return solver, positions
	})
}

func BenchmarkOutcome(b *testing.B) {
	benchmarkOutcome(b, "multiply", testgames.Multiply(2_000_000), 2_000_000, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
	benchmarkOutcome(b, "chomp", chomp{}, 5_200_299, chomp{}.AppendMoves(nil, newBar(12, 13)))
}

// wythoffByLoop is the array loop that a user would write for all Grundy values of Wythoff's game.
func wythoffByLoop(side int) ([]int32, int) {
	values, seen := make([]int32, side*side), make([]bool, 3*side)
	var moves [][2]int
	for number := range values {
		moves = testgames.Wythoff.AppendMoves(moves[:0], [2]int{number / side, number % side})
		clear(seen)
		for _, move := range moves {
			seen[values[move[0]*side+move[1]]] = true
		}
		values[number] = int32(slices.Index(seen, false))
	}
	return values, len(values)
}

func BenchmarkGrundy(b *testing.B) {
	const side = 300
	measure(b, "game=wythoff/by=loop", func() ([]int32, int) { return wythoffByLoop(side) })
	measure(b, "game=wythoff/by=GrundyValues", func() ([]int32, int) {
		return must(cgt.NewSolver(testgames.Wythoff, nil).GrundyValues(ctx, cgt.Grid([2]int{side, side}))), side * side
	})
	measure(b, "game=wythoff/by=Grundy", func() (*cgt.Solver[[2]int], int) {
		solver := cgt.NewSolver(testgames.Wythoff, nil)
		must(solver.Grundy(ctx, [2]int{side - 1, side - 1}))
		return solver, side * side
	})
}

func tabulateMultiply(target, workers int) (*cgt.Table[int], int) {
	return counted(cgt.NewSolver(testgames.Multiply(target), &cgt.Options[int]{Workers: workers}).Tabulate(ctx, cgt.Range(1, target)))
}

func BenchmarkTabulate(b *testing.B) {
	const target = 100_000_000
	g := testgames.Chase{SideBits: 4}
	tabulateChase := func(opts cgt.Options[int]) (*cgt.Table[int], int) {
		return counted(cgt.NewSolver(g, &opts).Tabulate(ctx, cgt.Range(0, g.Len())))
	}
	measure(b, "game=multiply/by=loop", func() ([]int32, int) { return testgames.SweepByLoop(target) })
	measure(b, "game=multiply/by=cgt", func() (*cgt.Table[int], int) { return tabulateMultiply(target, 1) })
	measure(b, "game=multiply/by=cgt-2-workers", func() (*cgt.Table[int], int) { return tabulateMultiply(target, 2) })
	measure(b, "game=chase/by=loop", func() ([]testgames.SmallResult, int) { return testgames.AnalyseByLoop(g) })
	for _, c := range []struct {
		by   string
		opts cgt.Options[int]
	}{
		{"cgt", cgt.Options[int]{AppendUnmoves: g.AppendUnmoves}},
		{"cgt-2-workers", cgt.Options[int]{AppendUnmoves: g.AppendUnmoves, Workers: 2}},
		{"cgt-stored-moves", cgt.Options[int]{}},
	} {
		measure(b, "game=chase/by="+c.by, func() (*cgt.Table[int], int) { return tabulateChase(c.opts) })
	}
	measure(b, "game=chase/by=Solve", func() (*cgt.Table[int], int) { return counted(cgt.Solve(ctx, g, 0xff0000)) })
}

// BenchmarkFromLosses takes 1 to most counters, so that one position in most+1 is lost.
func BenchmarkFromLosses(b *testing.B) {
	const n = 3_000_000
	for _, most := range []int{1, 3, 6, 20} {
		shifts := func(step int) func([]int, int) []int {
			return func(dst []int, p int) []int {
				for k := 1; k <= most && p+k*step >= 0; k++ {
					dst = append(dst, p+k*step)
				}
				return dst
			}
		}
		for _, fromLosses := range []bool{false, true} {
			measure(b, fmt.Sprintf("most=%d/FromLosses=%v", most, fromLosses), func() (*cgt.Table[int], int) {
				opts := &cgt.Options[int]{AppendUnmoves: shifts(1), FromLosses: fromLosses}
				return counted(cgt.NewSolver(cgt.NormalPlay(shifts(-1)), opts).Tabulate(ctx, cgt.Range(0, n)))
			})
		}
	}
}

// BenchmarkFile reports the size of the file as the bytes of Save.
func BenchmarkFile(b *testing.B) {
	g := connectFour{5, 4}
	table, ix := must(cgt.Solve(ctx, g, 0)), connectFourIndex{g}
	save := func() ([]byte, int) {
		var file bytes.Buffer
		must(0, table.Save(ctx, &file, ix, "connect four"))
		return bytes.Clone(file.Bytes()), table.Len()
	}
	file, _ := save()
	measure(b, "Save", save)
	measure(b, "Load", func() (*cgt.Table[uint64], int) {
		return counted(cgt.Load(ctx, bytes.NewReader(file), g, ix, "connect four"))
	})
}

func BenchmarkResult(b *testing.B) {
	table, n := must(cgt.Solve(ctx, cgt.LeMonde(), 1)), 0
	for b.Loop() {
		n = (n + table.Result(n+1).Plies + 1) % 999
	}
}

func BenchmarkHuge(b *testing.B) {
	if !*huge {
		b.Skip("needs -huge")
	}
	for _, workers := range []int{1, 2} {
		var table *cgt.Table[uint64]
		measure(b, fmt.Sprintf("game=connect-four-5x5/workers=%d", workers), func() (*cgt.Table[uint64], int) {
			table = must(cgt.NewSolver(connectFour{5, 5}, &cgt.Options[uint64]{Workers: workers}).Solve(ctx, 0))
			return table, table.Len()
		})
		if table != nil {
			equal(b, "outcomes", countOutcomes(table), map[cgt.Outcome]int{cgt.Win: 27_296_634, cgt.Loss: 28_047_793, cgt.Draw: 14_419_273})
		}
	}
	benchmarkDobutsu(b)
	for _, n := range []int{100_000_000, 1_000_000_000} {
		measure(b, fmt.Sprintf("game=multiply/n=%d", n), func() (*cgt.Table[int], int) { return tabulateMultiply(n, 1) })
	}
}

func collatz(self func(int64) int, n int64) int {
	if n == 1 {
		return 0
	}
	if n&1 == 1 {
		return self(3*n+1) + 1
	}
	return self(n/2) + 1
}

func memoizeByMap[K comparable, V any](f func(self func(K) V, key K) V) (self func(K) V) {
	memo := map[K]V{}
	return func(key K) V {
		v, ok := memo[key]
		if !ok {
			v = f(self, key)
			memo[key] = v
		}
		return v
	}
}

// askUpTo returns f once it has been asked about 1 to n.
func askUpTo[K int | int64](f func(K) int, n int) (func(K) int, int) {
	for key := range n {
		f(K(key + 1))
	}
	return f, n
}

func BenchmarkMemoize(b *testing.B) {
	const n = 2_000_000
	measure(b, "f=collatz/by=map", func() (func(int64) int, int) { return askUpTo(memoizeByMap(collatz), n) })
	measure(b, "f=collatz/by=cgt", func() (func(int64) int, int) { return askUpTo(cgt.Memoize(collatz), n) })
}

// BenchmarkMemoizePairs counts lattice paths, with keys that no array can index.
func BenchmarkMemoizePairs(b *testing.B) {
	const side = 1500
	paths := func(self func([2]int) int, p [2]int) int {
		if min(p[0], p[1]) == 0 {
			return 1
		}
		return (self([2]int{p[0] - 1, p[1]}) + self([2]int{p[0], p[1] - 1})) % 1_000_000_007
	}
	ask := func(f func([2]int) int) (func([2]int) int, int) {
		f([2]int{side, side})
		return f, side * side
	}
	measure(b, "by=map", func() (func([2]int) int, int) { return ask(memoizeByMap(paths)) })
	measure(b, "by=cgt", func() (func([2]int) int, int) { return ask(cgt.Memoize(paths)) })
}

func BenchmarkFusc(b *testing.B) {
	const n = 1_000_000
	measure(b, "by=map", func() (func(int) int, int) { return askUpTo(memoizeByMap(fuscDefinition), n) })
	measure(b, "by=MemoFusc", func() (func(int) int, int) { return askUpTo(cgt.MemoFusc(), n) })
	measure(b, "by=Fusc", func() (func(int) int, int) { return askUpTo(cgt.Fusc[int], n) })
	measure(b, "by=FuscBig", func() (func(int) int, int) {
		return askUpTo(func(k int) int { return cgt.FuscBig(big.NewInt(int64(k))).Sign() }, n)
	})
	measure(b, "by=FuscSeq", func() ([]int, int) { return cgt.FuscSeq(n), n })
}
