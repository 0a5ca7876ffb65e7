package cgt_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func TestLeMonde(t *testing.T) {
	table, solver := must(cgt.Solve(ctx, cgt.LeMonde(), 1)), cgt.NewSolver(cgt.LeMonde(), nil)
	for i, want := range []int{4, 6, 4, 0, 6, 0, 28, 32, 36, 40} {
		moves := must(solver.WinningMoves(ctx, i+1))
		equal(t, "the solver against the table", moves, table.WinningMoves(i+1))
		equal(t, fmt.Sprint("the largest winning move from ", i+1), slices.Max(append(moves, 0)), want)
	}
}

func TestTicTacToe(t *testing.T) {
	value := func(quantity string) string { return published.Board(t, "tic-tac-toe", "3x3", quantity) }
	all := must(cgt.Solve(ctx, ticTacToe{}, board{}))
	folded := must(cgt.NewSolver(ticTacToe{}, &cgt.Options[board]{Representative: leastBoard}).Solve(ctx, board{}))
	equal(t, "positions", fmt.Sprint(all.Len()), value("reachable positions,"))
	equal(t, "up to symmetry", fmt.Sprint(folded.Len()), value("reachable positions up to"))
	equal(t, "the start", all.Outcome(board{}).String(), value("value"))
	lazy := cgt.NewSolver(ticTacToe{}, &cgt.Options[board]{Representative: leastBoard})
	for b, r := range all.All() {
		winning := all.WinningMoves(b)
		if folded.Result(b) != r || !slices.Equal(folded.WinningMoves(b), winning) || !slices.Equal(must(lazy.WinningMoves(ctx, b)), winning) {
			t.Fatalf("symmetry changes the answers for %v", b)
		}
	}
}

func TestConnectFour(t *testing.T) {
	for _, g := range []connectFour{{4, 4}, {4, 5}, {5, 4}} {
		size := fmt.Sprintf("%d columns x %d rows", g.cols, g.rows)
		t.Run(size, func(t *testing.T) {
			if g.cols+g.rows > 8 {
				testkit.Long(t)
			}
			table := must(cgt.NewSolver(g, &cgt.Options[uint64]{Workers: 4}).Solve(ctx, 0))
			equal(t, "positions", fmt.Sprint(table.Len()), published.Board(t, "Connect Four", size, "reachable"))
			equal(t, "the start", table.Outcome(0).String(), published.Board(t, "Connect Four", size, "value"))
			equal(t, "lazily", must(cgt.NewSolver(g, nil).Outcome(ctx, 0)), table.Outcome(0))
			byMap, _ := solveByMap(g, 0)
			for p, r := range table.All() {
				if want := byMap[p]; r != (cgt.Result{Outcome: want.Outcome, Plies: int(want.Plies)}) {
					t.Fatalf("%x is %v, want %v", p, r, want)
				}
			}
		})
	}
}

func TestChomp(t *testing.T) {
	solver := cgt.NewSolver(chomp{}, nil)
	for _, row := range published.Rows(t, "boards.tsv", "Chomp") {
		var rows, cols int
		must(fmt.Sscanf(row[0], "%d rows x %d columns", &rows, &cols))
		var want []bar
		for bite := range strings.SplitSeq(row[2], ";") {
			var r int
			var c uint8
			must(fmt.Sscanf(bite, "(%d,%d)", &r, &c))
			want = append(want, newBar(rows, cols).bite(r, c))
		}
		equal(t, row[0], must(solver.WinningMoves(ctx, newBar(rows, cols))), want)
	}
}

func TestMuTorere(t *testing.T) {
	const start = "bbbbwwww.b"
	count := func(quantity string) int { return published.Int(t, published.Board(t, "Mu Torere", "", quantity)) }
	table := must(cgt.Solve(ctx, muTorere, start))
	equal(t, "outcomes", countOutcomes(table), map[cgt.Outcome]int{
		cgt.Win: count("reachable positions won"), cgt.Loss: count("reachable positions lost"), cgt.Draw: count("reachable positions drawn"),
	})
	equal(t, "the start", table.Outcome(start).String(), published.Board(t, "Mu Torere", "", "value"))
	solver := cgt.NewSolver(muTorere, &cgt.Options[string]{Representative: leastRing})
	equal(t, "up to symmetry", must(solver.Solve(ctx, start)).Len(), count("reachable positions (board and player to move) up to"))
	for s, r := range table.All() {
		equal(t, s, must(solver.Outcome(ctx, s)), r.Outcome)
	}
}

func TestWythoff(t *testing.T) {
	testkit.Long(t)
	_, lower := published.Sequence(t, "wythoff-cold-lower")
	_, upper := published.Sequence(t, "wythoff-cold-upper")
	side := upper[len(upper)-1] + 1
	want := map[[2]int]bool{{0, 0}: true}
	for i := range lower {
		want[[2]int{lower[i], upper[i]}], want[[2]int{upper[i], lower[i]}] = true, true
	}
	solver := cgt.NewSolver(testgames.Wythoff, &cgt.Options[[2]int]{Workers: 2})
	table := must(solver.Tabulate(ctx, cgt.Grid([2]int{side, side})))
	testgames.SameResults(t, "Solve", must(solver.Solve(ctx, [2]int{side - 1, side - 1})), testgames.Results(table))
	for p, r := range table.All() {
		if (r.Outcome == cgt.Loss) != want[p] || must(solver.Outcome(ctx, p)) != r.Outcome {
			t.Fatalf("%v is %v", p, r)
		}
	}
	_, diagonal := published.Sequence(t, "wythoff-grundy-diagonal")
	for n, value := range diagonal {
		equal(t, fmt.Sprint("Grundy on the diagonal at ", n), must(solver.Grundy(ctx, [2]int{n, n})), value)
	}
	_, values := published.Sequence(t, "wythoff-grundy-antidiagonals")
	for sum := 0; len(values) > sum; sum, values = sum+1, values[sum+1:] {
		for a := range sum + 1 {
			equal(t, fmt.Sprint("Grundy at ", a, sum-a), must(solver.Grundy(ctx, [2]int{a, sum - a})), values[a])
		}
	}
}

func TestMonde905(t *testing.T) {
	solver := cgt.NewSolver(cgt.NormalPlay(func(dst [][2]int, p [2]int) [][2]int {
		for take := 1; take <= min(2*p[1], p[0]); take++ {
			dst = append(dst, [2]int{p[0] - take, take})
		}
		return dst
	}), nil)
	var found []string
	for n := 10; n <= 25; n++ {
		if must(solver.Outcome(ctx, [2]int{n, 3})) == cgt.Win && must(solver.Outcome(ctx, [2]int{n, 2})) == cgt.Loss {
			found = append(found, fmt.Sprint(n))
		}
	}
	equal(t, "n", found, published.Rows(t, "problems.tsv", "monde-905")[0][1:2])
}

func TestMisereNim(t *testing.T) {
	g := cgt.Nim{Misere: true}
	for _, row := range published.Rows(t, "problems.tsv", "misere-nim") {
		h := must(cgt.ParseHeaps(row[0]))
		equal(t, "by formula", g.Outcome(h).String(), row[1])
		equal(t, "by search", must(cgt.NewSolver(cgt.Misere(cgt.Nim{}), nil).Outcome(ctx, h)).String(), row[1])
	}
}

func TestMultiplySaturates(t *testing.T) {
	g := cgt.Multiply{Add: []int{1, -1, math.MaxInt}, Times: []int{3, -1, 0, math.MinInt}}
	const most, least = math.MaxInt, math.MinInt
	for n, want := range map[int][]int{
		most:       {most, most - 1, most, most, -most, 0, least},
		least:      {least + 1, least, -1, least, most, 0, most},
		-1:         {0, -2, most - 1, -3, 1, 0, most},
		0:          {1, -1, most, 0, 0, 0, 0},
		most/3 + 1: {most/3 + 2, most / 3, most, most, -(most/3 + 1), 0, least},
	} {
		equal(t, fmt.Sprint("moves from ", n), g.AppendMoves([]int{7}, n), append([]int{7}, want...))
	}
	equal(t, "the largest target", must(cgt.Solve(ctx, testgames.Multiply(most), most-2)).Result(most-2), cgt.Result{Outcome: cgt.Win, Plies: 1})
}

func TestTheseGamesKeepTheLaws(t *testing.T) {
	pursuit, dobutsu := testgames.Chase{SideBits: 2}, testgames.Dobutsu{}
	err := errors.Join(
		cgttest.TestGame(testgames.TakeAway{}, nil, 50),
		cgttest.TestGame(testgames.Countdown, nil, 50),
		cgttest.TestGame(ticTacToe{}, &cgt.Options[board]{Representative: leastBoard}, board{}),
		cgttest.TestGame(connectFour{5, 4}, nil, 0),
		cgttest.TestGame(dobutsu, &cgt.Options[uint64]{Representative: dobutsu.Representative}, dobutsu.Start()),
		cgttest.TestGame(chomp{}, nil, newBar(4, 5)),
		cgttest.TestGame(muTorere, &cgt.Options[string]{Representative: leastRing}, "bbbbwwww.b"),
		cgttest.TestGame(testgames.Wythoff, nil, [2]int{20, 20}),
		cgttest.TestGame(toadsAndFrogs{}, nil, "TTT..FFF"),
		cgttest.TestGame(counterRace{}, nil, counters{a: 5, b: 5, c: 5}),
		cgttest.TestGame(pursuit, &cgt.Options[int]{AppendUnmoves: pursuit.AppendUnmoves, Workers: 2}, 0xf00),
		cgttest.TestGame(testgames.Ladder{N: 50}, nil, 0),
		cgttest.TestGame(sampler{}, nil, 300, 590_020),
		cgttest.TestIndexer[uint64](connectFourIndex{connectFour{5, 4}}),
		cgttest.TestIndexer[int](testgames.SparseReverse{N: 50}),
	)
	if err != nil {
		t.Error(err)
	}
}
