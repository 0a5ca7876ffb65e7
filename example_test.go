package cgt_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/cgt/cgt"
)

func Example() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Outcome(4), table.WinningMoves(7))
	// Output: loss [21 28]
}

// This prints the largest winning move from each of 1 to 10. The picks with none are the good ones.
func ExampleLeMonde() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	var row []string
	for n := 1; n <= 10; n++ {
		largest := "none"
		if moves := table.WinningMoves(n); moves != nil {
			largest = fmt.Sprint(slices.Max(moves))
		}
		row = append(row, largest)
	}
	fmt.Println(strings.Join(row, ", "))
	// Output: 4, 6, 4, none, 6, none, 28, 32, 36, 40
}

func ExampleMultiply() {
	game := cgt.Multiply{Target: 100, Add: []int{1, 2}, Times: []int{2}}
	fmt.Println(game.AppendMoves(nil, 49))
	fmt.Println(game.Over(102))
	// Output:
	// [50 51 98]
	// loss true
}

func ExampleNormalPlay() {
	halveOrTakeOne := cgt.NormalPlay(func(dst []int, n int) []int {
		if n > 0 {
			dst = append(dst, n/2, n-1)
		}
		return dst
	})
	fmt.Println(cgt.NewSolver(halveOrTakeOne, nil).WinningMoves(context.Background(), 5))
	// Output: [2] <nil>
}

func ExampleMisere() {
	for _, game := range []cgt.Game[cgt.Heaps]{cgt.Nim{}, cgt.Misere(cgt.Nim{})} {
		fmt.Println(cgt.NewSolver(game, nil).WinningMoves(context.Background(), cgt.NewHeaps(5)))
	}
	// Output:
	// [[0]] <nil>
	// [[1]] <nil>
}

func ExampleOutcome() {
	text, err := json.Marshal([]cgt.Outcome{cgt.Win, cgt.Win.Opposite(), cgt.Draw.Opposite()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: ["win","loss","draw"]
}

func ExampleResult() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", table.Result(249))
	// Output: {Outcome:loss Plies:2}
}

// Play can circle here, and neither side can be made to stop.
func ExampleSolve() {
	game := cgt.NormalPlay(func(dst []string, room string) []string {
		doors := map[string][]string{"hall": {"study", "garden"}, "study": {"hall"}, "garden": {"gate"}}
		return append(dst, doors[room]...)
	})
	table, err := cgt.Solve(context.Background(), game, "hall")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Outcome("hall"), table.Outcome("garden"), table.Outcome("gate"))
	// Output: draw win loss
}

func ExampleNewSolver() {
	solver := cgt.NewSolver(cgt.LeMonde(), nil)
	fmt.Println(solver.Outcome(context.Background(), 1))
	// Output: win <nil>
}

// A Solver remembers, so later questions cost little.
func ExampleSolver() {
	ctx, solver := context.Background(), cgt.NewSolver(cgt.LeMonde(), nil)
	fmt.Println(solver.Outcome(ctx, 6))
	fmt.Println(solver.WinningMoves(ctx, 10))
	// Output:
	// loss <nil>
	// [30 40] <nil>
}

// With AppendParts, a sum costs no more than its parts.
func ExampleSolver_Grundy() {
	solver := cgt.NewSolver(cgt.Nim{MaxTake: 7}, &cgt.Options[cgt.Heaps]{AppendParts: cgt.SplitHeaps})
	fmt.Println(solver.Grundy(context.Background(), cgt.NewHeaps(1001, 2002, 3004, 4000)))
	// Output: 7 <nil>
}

func ExampleSolver_GrundyValues() {
	halveOrTakeOne := cgt.NormalPlay(func(dst []int, n int) []int {
		if n > 0 {
			dst = append(dst, n/2, n-1)
		}
		return dst
	})
	fmt.Println(cgt.NewSolver(halveOrTakeOne, nil).GrundyValues(context.Background(), cgt.Range(0, 8)))
	// Output: [0 1 0 2 1 2 0 1] <nil>
}

// A Solver that lives long can be emptied when it is full.
func ExampleSolver_Reset() {
	solver := cgt.NewSolver(cgt.Nim{}, nil)
	if _, err := solver.Grundy(context.Background(), cgt.NewHeaps(9, 9)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.Len())
	solver.Reset()
	fmt.Println(solver.Len())
	// Output:
	// 100
	// 0
}

func ExampleSolver_Player() {
	player := cgt.NewSolver(cgt.LeMonde(), nil).Player(nil)
	fmt.Println(player(context.Background(), 2))
	// Output: 6 <nil>
}

// The order of the heaps does not matter, so only sorted ones need storing.
func ExampleOptions() {
	for _, opts := range []*cgt.Options[cgt.Heaps]{nil, {Representative: cgt.Heaps.Sorted, Workers: 2}} {
		table, err := cgt.NewSolver(cgt.Nim{}, opts).Solve(context.Background(), cgt.NewHeaps(9, 9, 9))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(table.Len())
	}
	// Output:
	// 1000
	// 220
}

func ExampleOptions_maxMemory() {
	endless := cgt.NormalPlay(func(dst []int, n int) []int { return append(dst, n+1) })
	_, err := cgt.NewSolver(endless, &cgt.Options[int]{MaxMemory: 1 << 20}).Solve(context.Background(), 0)
	fmt.Println(errors.Is(err, cgt.ErrLimit))
	fmt.Println(err)
	// Output:
	// true
	// cgt: limit exceeded: more than 1048576 bytes of memory are needed; raise Options.MaxMemory or, if play can reach ever new positions, give the game a horizon
}

// This stops an endless search at its first report.
func ExampleProgress() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	endless := cgt.NormalPlay(func(dst []int, n int) []int { return append(dst, n+1) })
	_, err := cgt.NewSolver(endless, &cgt.Options[int]{Progress: func(cgt.Progress) { cancel() }}).Solve(ctx, 0)
	fmt.Println(err)
	// Output: context canceled
}

func ExampleTable() {
	table, err := cgt.Solve(context.Background(), cgt.Nim{MaxTake: 3}, cgt.NewHeaps(12))
	if err != nil {
		log.Fatal(err)
	}
	var lost []int
	for h, result := range table.All() {
		if result.Outcome == cgt.Loss {
			lost = append(lost, h.At(0))
		}
	}
	slices.Sort(lost)
	fmt.Println(lost, "of", table.Len())
	// Output: [0 4 8 12] of 13
}

func ExampleTable_BestMove() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	for n, ok := 247, true; ok; n, ok = table.BestMove(n) {
		fmt.Println(n, table.Result(n))
	}
	// Output:
	// 247 {loss 4}
	// 248 {win 3}
	// 249 {loss 2}
	// 250 {win 1}
	// 1000 {loss 0}
}

// A hint: each move, with what it leaves to the other player.
func ExampleTable_Moves() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	for move, result := range table.Moves(83) {
		fmt.Println(move, result)
	}
	// Output:
	// 84 {win 167}
	// 249 {loss 2}
	// 332 {win 1}
}

// A worked solution.
func ExampleTable_Line() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Line(247))
	// Output: [247 248 249 250 1000]
}

// An opponent that sees two plies ahead never lets the other win at once, if it can help it.
func ExampleTable_Opponent() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Opponent(nil, 2)(context.Background(), 101))
	// Output: 102 <nil>
}

func ExampleTable_Player() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Player(nil)(context.Background(), 8))
	// Output: 32 <nil>
}

func ExampleTable_WriteDOT() {
	table, err := cgt.Solve(context.Background(), cgt.Nim{}, cgt.NewHeaps(1))
	if err != nil {
		log.Fatal(err)
	}
	if err := table.WriteDOT(os.Stdout, cgt.NewHeaps(1)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// digraph game {
	//   node [shape=box, style="filled,rounded", fontname="Helvetica"];
	//   edge [color="#999999"];
	//   n0 [label="[1]\nwin in 1", fillcolor="#56B4E9"];
	//   n1 [label="[0]\nloss", fillcolor="#E69F00"];
	//   n0 -> n1 [color="#0072B2", penwidth=2.5];
	// }
}

// A file can be loaded only under its own name.
func ExampleTable_Save() {
	table, err := cgt.Solve(context.Background(), cgt.LeMonde(), 1)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	numbers := cgt.Range(1, 1000) // the ends need no numbers
	if err := table.Save(context.Background(), &file, numbers, "le monde"); err != nil {
		log.Fatal(err)
	}
	_, err = cgt.Load(context.Background(), &file, cgt.LeMonde(), numbers, "nim")
	fmt.Println(err)
	// Output: cgt: bad file: the file's name is "le monde", not "nim"
}

func ExampleLoad() {
	ctx, game, numbers := context.Background(), cgt.LeMonde(), cgt.Range(1, 1000)
	table, err := cgt.Tabulate(ctx, game, numbers)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := table.Save(ctx, &file, numbers, "le monde"); err != nil {
		log.Fatal(err)
	}
	loaded, err := cgt.Load(ctx, &file, game, numbers, "le monde")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Len(), loaded.Outcome(4))
	// Output: 999 loss
}

// In Wythoff's game a move takes from one heap, or the same from both.
func ExampleTabulate() {
	wythoff := cgt.NormalPlay(func(dst [][2]int, p [2]int) [][2]int {
		for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}} {
			for a, b := p[0]-step[0], p[1]-step[1]; a >= 0 && b >= 0; a, b = a-step[0], b-step[1] {
				dst = append(dst, [2]int{a, b})
			}
		}
		return dst
	})
	table, err := cgt.Tabulate(context.Background(), wythoff, cgt.Grid([2]int{100, 100}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.WinningMoves([2]int{10, 12}))
	// Output: [[10 6] [3 5]]
}

func ExampleIndexer() {
	ix := cgt.Grid([2]int{2, 2})
	for i := range ix.Len() {
		fmt.Println(ix.At(i))
	}
	// Output:
	// [0 0] true
	// [0 1] true
	// [1 0] true
	// [1 1] true
}

func ExampleRange() {
	ix := cgt.Range(-5, 5)
	fmt.Println(ix.Index(0))
	fmt.Println(ix.Index(5))
	// Output:
	// 5 true
	// 0 false
}

func ExampleGrid() {
	ix := cgt.Grid([3]int{10, 10, 10})
	fmt.Println(ix.Index([3]int{1, 2, 3}))
	// Output: 123 true
}

// Two piles of up to two tokens, in any order.
func ExampleMultisets() {
	ix := cgt.Multisets[[2]int](3)
	for i := range ix.Len() {
		piles, _ := ix.At(i)
		fmt.Print(piles)
	}
	// Output: [0 0][0 1][1 1][0 2][1 2][2 2]
}

// Three like pieces on a chessboard.
func ExampleCombinations() {
	ix := cgt.Combinations[[3]int](64)
	fmt.Println(ix.Len())
	fmt.Println(ix.Index([3]int{0, 1, 3}))
	// Output:
	// 41664
	// 1 true
}

func ExampleMex() {
	fmt.Println(cgt.Mex(0, 1, 3, -2))
	// Output: 2
}

// The machine plays itself from 12 tokens. The first player is lost, and moves at random.
func ExamplePlay() {
	game := cgt.Nim{MaxTake: 3}
	machine := game.Player(rand.New(rand.NewPCG(1, 0)))
	record, err := cgt.Play(context.Background(), game, cgt.NewHeaps(12), machine, machine)
	if err != nil {
		log.Fatal(err)
	}
	names := []string{"Alice", "Bob"}
	for turn, to := range record.Positions[1:] {
		from := record.Positions[turn]
		fmt.Printf("%s takes %d leaving %d.\n", names[turn%2], from.At(0)-to.At(0), to.At(0))
	}
	winner, _ := record.Winner()
	fmt.Println(names[winner], "wins.")
	// Output:
	// Alice takes 2 leaving 10.
	// Bob takes 2 leaving 8.
	// Alice takes 1 leaving 7.
	// Bob takes 3 leaving 4.
	// Alice takes 3 leaving 1.
	// Bob takes 1 leaving 0.
	// Bob wins.
}

// A Player is any function that picks a move.
func ExamplePlayer() {
	timid := func(_ context.Context, n int) (int, error) { return n + 1, nil }
	fmt.Println(cgt.Play(context.Background(), cgt.LeMonde(), 997, timid, timid))
	// Output: {[997 998 999 1000] win} <nil>
}

func ExampleRecord() {
	record := cgt.Record[int]{Positions: []int{249, 250, 1000}, Outcome: cgt.Loss}
	fmt.Println(record.Winner())
	// Output: 1 true
}

func ExampleRandomPlayer() {
	game := cgt.Nim{}
	record, err := cgt.Play(context.Background(), game, cgt.NewHeaps(3, 4, 5), game.Player(nil), cgt.RandomPlayer(game, nil))
	fmt.Println(record.Outcome, err)
	// Output: win <nil>
}

// A person, here a script, plays the machine. Give it os.Stdin for a real one.
func ExamplePromptPlayer() {
	game := cgt.Nim{MaxTake: 3}
	take := func(from, to cgt.Heaps) string { return fmt.Sprint(from.At(0) - to.At(0)) }
	var screen strings.Builder
	person := cgt.PromptPlayer(game, strings.NewReader("5\n1\n2\n"), &screen, take)
	record, err := cgt.Play(context.Background(), game, cgt.NewHeaps(8), person, game.Player(nil))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(screen.String() + "...")
	fmt.Println(record.Positions, "is a", record.Outcome, "for the person")
	// Output:
	// At [8], your move (1, 2, 3): "5" is not one of the moves.
	// At [8], your move (1, 2, 3): At [4], your move (1, 2, 3): ...
	// [[8] [7] [4] [2] [0]] is a loss for the person
}

func ExampleNim() {
	heaps := cgt.NewHeaps(3, 4, 5)
	fmt.Println(cgt.Nim{}.Outcome(heaps), cgt.Nim{}.WinningMoves(heaps))
	fmt.Println(cgt.Nim{MaxTake: 3}.Outcome(cgt.NewHeaps(1_000_000_000)))
	// Output:
	// win [[1 4 5]]
	// loss
}

func ExampleHeaps() {
	heaps := cgt.NewHeaps(7, 2)
	split := heaps.Replace(0, 3, 4)
	fmt.Println(heaps, split, split.Sorted(), split.Len(), split.At(1))
	// Output: [7 2] [3 4 2] [2 3 4] 3 4
}

func ExampleNewHeaps() {
	fmt.Println(cgt.NewHeaps(1, 2) == cgt.NewHeaps(2, 1).Sorted())
	// Output: true
}

func ExampleParseHeaps() {
	fmt.Println(cgt.ParseHeaps("(3, 4, 5)"))
	fmt.Println(cgt.ParseHeaps("3 -4"))
	// Output:
	// [3 4 5] <nil>
	// [] cgt: cannot read the heaps: "-4" is negative
}

func ExampleSplitHeaps() {
	fmt.Println(cgt.SplitHeaps(nil, cgt.NewHeaps(3, 0, 5)))
	// Output: [[3] [5]]
}

func ExamplePositionError() {
	_, err := cgt.Tabulate(context.Background(), cgt.LeMonde(), cgt.Range(998, 999))
	if e, ok := errors.AsType[*cgt.PositionError](err); ok {
		fmt.Println(e.Position, errors.Is(err, cgt.ErrInvalidGame))
	}
	// Output: 999 true
}

func ExampleFusc() {
	fmt.Println(cgt.Fusc(11), cgt.Fusc(uint64(math.MaxUint64)))
	// Output: 5 64
}

// This is Project Euler's problem 169.
func ExampleFuscBig() {
	n, _ := new(big.Int).SetString("10000000000000000000000001", 10)
	fmt.Println(cgt.FuscBig(n))
	// Output: 178653872807
}

func ExampleFuscSeq() {
	fmt.Println(cgt.FuscSeq(10))
	// Output: [0 1 1 2 1 3 2 3 1 4]
}

func ExampleMemoFusc() {
	fusc := cgt.MemoFusc()
	fmt.Println(fusc(43))
	// Output: 13
}
