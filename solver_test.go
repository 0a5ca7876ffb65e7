package cgt_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func TestSmallGames(t *testing.T) {
	for why, c := range map[string]struct {
		g    testgames.Graph
		want cgt.Result
		best int
	}{
		"the win is by the end, not round the cycle": {testgames.Graph{Moves: [][]int{{1, 2}, {0}, nil}}, cgt.Result{Outcome: cgt.Win, Plies: 1}, 2},
		"take 1 listed first":                        {testgames.Graph{Moves: [][]int{{1, 2}, {2}, nil}}, cgt.Result{Outcome: cgt.Win, Plies: 1}, 2},
		"take 2 listed first":                        {testgames.Graph{Moves: [][]int{{2, 1}, {2}, nil}}, cgt.Result{Outcome: cgt.Win, Plies: 1}, 2},
		"Over speaks for the next mover":             {testgames.Graph{Moves: [][]int{{1}, nil}, Ends: map[int]cgt.Outcome{1: cgt.Win}}, cgt.Result{Outcome: cgt.Loss, Plies: 1}, 1},
		"no move is a loss":                          {testgames.Graph{Moves: [][]int{{1}, nil}}, cgt.Result{Outcome: cgt.Win, Plies: 1}, 1},
		"a move to itself":                           {testgames.Graph{Moves: [][]int{{0}}}, cgt.Result{Outcome: cgt.Draw}, 0},
		"a horizon beside a draw":                    {testgames.Graph{Moves: [][]int{{1, 2}, nil, {2}}, Ends: map[int]cgt.Outcome{1: cgt.Unknown}}, cgt.Result{}, 2},
	} {
		t.Run(why, func(t *testing.T) {
			table, solver := must(cgt.Solve(ctx, c.g, 0)), cgt.NewSolver(c.g, nil)
			best, _ := table.BestMove(0)
			equal(t, "Result", table.Result(0), c.want)
			equal(t, "Outcome", must(solver.Outcome(ctx, 0)), c.want.Outcome)
			equal(t, "the moves", []int{best, must(table.Player(nil)(ctx, 0)), must(solver.Player(nil)(ctx, 0))}, []int{c.best, c.best, c.best})
		})
	}
}

// The ladder would take a million passes over its table if each ply took one.
func TestDeepAndCyclic(t *testing.T) {
	testkit.Long(t)
	g := testgames.Ladder{N: 1_000_000}
	table := must(cgt.Tabulate(ctx, g, cgt.Range(0, g.N)))
	equal(t, "Tabulate", table.Result(0), cgt.Result{Outcome: cgt.Win, Plies: g.N - 1})
	testgames.SameResults(t, "Solve", must(cgt.Solve(ctx, g, 0)), testgames.Results(table))
	equal(t, "Outcome", must(cgt.NewSolver(g, nil).Outcome(ctx, 1)), cgt.Loss)
}

// calls has each way of solving a game on 0 to n, with one worker and with three.
func calls(n int) map[string]func(context.Context, cgt.Game[int], cgt.Options[int]) error {
	all := map[string]func(context.Context, cgt.Game[int], cgt.Options[int]) error{}
	for name, call := range map[string]func(context.Context, *cgt.Solver[int]) error{
		"Outcome":      func(ctx context.Context, v *cgt.Solver[int]) error { return testkit.ErrOf(v.Outcome(ctx, n)) },
		"WinningMoves": func(ctx context.Context, v *cgt.Solver[int]) error { return testkit.ErrOf(v.WinningMoves(ctx, n)) },
		"Grundy":       func(ctx context.Context, v *cgt.Solver[int]) error { return testkit.ErrOf(v.Grundy(ctx, n)) },
		"Player":       func(ctx context.Context, v *cgt.Solver[int]) error { return testkit.ErrOf(v.Player(nil)(ctx, n)) },
		"Solve": func(ctx context.Context, v *cgt.Solver[int]) error {
			return testkit.ErrOf(v.Solve(ctx, append(testkit.Seeded(1).Perm(n), n)...))
		},
		"Tabulate": func(ctx context.Context, v *cgt.Solver[int]) error {
			return testkit.ErrOf(v.Tabulate(ctx, cgt.Range(0, n+1)))
		},
	} {
		for _, workers := range []int{1, 3} {
			all[fmt.Sprint(name, "/", workers)] = func(ctx context.Context, g cgt.Game[int], opts cgt.Options[int]) error {
				opts.Workers = workers
				return call(ctx, cgt.NewSolver(g, &opts))
			}
		}
	}
	return all
}

// trap is the countdown, with a call of spring at one position.
func trap(at int, spring func()) cgt.Game[int] {
	return cgt.NormalPlay(func(dst []int, n int) []int {
		if n == at {
			spring()
		}
		return testgames.Countdown.AppendMoves(dst, n)
	})
}

func TestPanicsAndRefusals(t *testing.T) {
	n := testkit.Size(50_000, 20_000)
	refusal, other := fmt.Errorf("too big: %w", cgt.ErrLimit), errors.New("other")
	for name, call := range calls(n) {
		t.Run(name, func(t *testing.T) {
			goroutinesEnd(t)
			for _, p := range []any{"boom", other} {
				if got := testkit.PanicOf(func() { _ = call(ctx, trap(n/2, func() { panic(p) }), cgt.Options[int]{}) }); got != p {
					t.Errorf("the panic %v came out as %v", p, got)
				}
			}
			testkit.WantError(t, call(ctx, trap(n/2, func() { panic(refusal) }), cgt.Options[int]{}), refusal)
			returned := make(chan bool)
			go func() {
				defer close(returned)
				_ = call(ctx, trap(n/2, runtime.Goexit), cgt.Options[int]{})
				returned <- true
			}()
			equal(t, "a return after Goexit", <-returned, false)
		})
	}
}

func TestInvalidGames(t *testing.T) {
	bad := testgames.Graph{Moves: [][]int{nil, {0}, {1}}, Ends: map[int]cgt.Outcome{0: 9}}
	for _, call := range calls(2) {
		err := call(ctx, bad, cgt.Options[int]{})
		testkit.WantError(t, err, cgt.ErrInvalidGame, "Outcome(9)")
		testgames.WantPosition(t, err, 0)
	}
	nan := cgt.NewSolver(cgt.NormalPlay(func(dst []float64, _ float64) []float64 { return append(dst, math.NaN()) }), nil)
	for _, start := range []float64{1, math.NaN()} {
		testkit.WantError(t, testkit.ErrOf(nan.Solve(ctx, start)), cgt.ErrInvalidGame, "NaN")
		testkit.WantError(t, testkit.ErrOf(nan.Outcome(ctx, start)), cgt.ErrInvalidGame, "NaN")
		testkit.WantError(t, testkit.ErrOf(nan.Grundy(ctx, start)), cgt.ErrInvalidGame, "NaN")
	}
}

func TestTableOfRefusingRules(t *testing.T) {
	table := must(cgt.Solve(ctx, cgt.Nim{}, cgt.NewHeaps(3)))
	vast := cgt.NewHeaps(math.MaxInt)
	_, ok := table.BestMove(vast)
	equal(t, "Result", table.Result(vast), cgt.Result{})
	equal(t, "any move", ok || table.WinningMoves(vast) != nil, false)
	equal(t, "an end that is not held", table.Outcome(cgt.NewHeaps(0, 0)), cgt.Loss)
}

// checkKeys solves a countdown whose positions are spelt in some type.
func checkKeys[S comparable](t *testing.T, n int, spell func(int) S) {
	t.Helper()
	number := map[S]int{}
	for i := range n {
		number[spell(i)] = i
	}
	table := must(cgt.Solve(ctx, cgt.NormalPlay(func(dst []S, s S) []S {
		for _, move := range (testgames.TakeAway{}).AppendMoves(nil, number[s]) {
			dst = append(dst, spell(move))
		}
		return dst
	}), spell(n-1)))
	equal(t, fmt.Sprintf("positions of type %T", spell(0)), table.Len(), n)
	for i := range n {
		if (table.Outcome(spell(i)) == cgt.Loss) != (i%4 == 0) {
			t.Fatalf("%#v is %v", spell(i), table.Outcome(spell(i)))
		}
	}
}

func TestPositionTypes(t *testing.T) {
	pointers := make([]int, 500)
	checkKeys(t, 1, func(int) struct{} { return struct{}{} })
	checkKeys(t, 2, func(i int) bool { return i == 1 })
	checkKeys(t, 256, func(i int) int8 { return int8(i - 128) })
	checkKeys(t, 5000, func(i int) uint64 { return uint64(i) - 2500 })
	checkKeys(t, 5000, func(i int) int64 { return math.MinInt64 + int64(i) })
	checkKeys(t, 5000, func(i int) uint64 { return uint64(i) << 48 })
	checkKeys(t, 5000, func(i int) [40]int32 { return [40]int32{39: int32(i)} })
	checkKeys(t, 40_000, func(i int) string { return fmt.Sprint(i) })
	checkKeys(t, 500, func(i int) *int { return &pointers[i] })
	checkKeys(t, 500, func(i int) any { return []any{nil, i, fmt.Sprint(i)}[min(i, 1+i%2)] })
	sign := 1.0
	checkKeys(t, 500, func(i int) [2]float64 { sign = -sign; return [2]float64{float64(i), math.Copysign(0, sign)} })
}

func TestMistakesPanicWithThePackageName(t *testing.T) {
	for i, mistake := range []func(){
		func() { cgt.NewSolver[int](nil, nil) },
		func() { cgt.Misere[int](nil) },
		func() { cgt.NormalPlay[int](nil) },
		func() { cgt.Memoize[int, int](nil) },
		func() { cgt.RandomPlayer[int](nil, nil) },
		func() { _, _ = cgt.Play(ctx, testgames.Countdown, 1, nil, nil) },
		func() { _, _ = cgt.Tabulate(ctx, testgames.Countdown, nil) },
		func() { cgt.Grid([2]int{1, -1}) },
		func() { cgt.Multisets[[2]int](-1) },
		func() { cgt.Combinations[[2]int](-1) },
		func() { must(cgt.Solve(ctx, cgt.LeMonde())).Opponent(nil, -1) },
		func() {
			_, _ = cgt.NewSolver(cgt.LeMonde(), &cgt.Options[int]{FromLosses: true}).Tabulate(ctx, cgt.Range(1, 1000))
		},
		func() { cgt.NewHeaps(-1) },
		func() { cgt.NewHeaps(1).At(1) },
		func() { cgt.NewHeaps(1).Replace(0, -1) },
		func() { cgt.Fusc(-1) },
		func() { cgt.FuscBig(nil) },
		func() { cgt.FuscSeq(-1) },
		func() { cgt.MemoFusc()(-1) },
	} {
		if p, _ := testkit.PanicOf(mistake).(string); !strings.HasPrefix(p, "cgt:") {
			t.Errorf("mistake %d panics with %q", i, p)
		}
	}
}

func TestOutcomeText(t *testing.T) {
	for o, name := range []string{"unknown", "loss", "draw", "win"} {
		var back cgt.Outcome
		must(0, back.UnmarshalText([]byte(name)))
		equal(t, "the round trip", string(must(back.MarshalText())), name)
		equal(t, "the value", back, cgt.Outcome(o))
	}
	if testkit.ErrOf(cgt.Outcome(4).MarshalText()) == nil || new(cgt.Outcome).UnmarshalText([]byte("won")) == nil {
		t.Error("a fifth outcome is accepted")
	}
}

func TestErrorsKeepPositionsShortAndPlain(t *testing.T) {
	text := (&cgt.PositionError{Position: "\x1b[2J\n" + strings.Repeat("x", 5000), Err: cgt.ErrCycle}).Error()
	if len(text) > 300 || strings.ContainsAny(text, "\x1b\n") {
		t.Errorf("got %q", text)
	}
}
