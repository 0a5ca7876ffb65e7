package heapgame_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/heapgame"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testkit"
)

// checkPeriod takes a row of octal-periods.tsv.
func checkPeriod(tb testing.TB, row []string) {
	tb.Helper()
	want := heapgame.Period{Start: published.Int(tb, row[2]), Length: published.Int(tb, row[3])}
	if got, ok := compute(row[0], math.MaxInt).Period(); !ok || got != want {
		tb.Errorf("%s has the period %v, want %v", row[0], got, want)
	}
}

func TestPublishedPeriods(t *testing.T) {
	for _, row := range published.Rows(t, "octal-periods.tsv") {
		if start := published.Int(t, row[2]); start < 10_000 || start < 1_000_000 && !testing.Short() {
			checkPeriod(t, row)
		}
	}
}

func subtracting(allowed func(int) bool) heapgame.Rules {
	return must(heapgame.Subtraction(slices.DeleteFunc(upTo(2000), func(take int) bool { return !allowed(take) })...))
}

var lasker = heapgame.Func(func(dst []heapgame.Move, heap int) []heapgame.Move {
	for left := range heap {
		if dst = append(dst, heapgame.Move{left}); left > 0 {
			dst = append(dst, heapgame.Move{left, heap - left})
		}
	}
	return dst
})

func TestPublishedSequences(t *testing.T) {
	squares := subtracting(func(n int) bool { return math.Mod(math.Sqrt(float64(n)), 1) == 0 })
	primes := subtracting(func(n int) bool { return big.NewInt(int64(n)).ProbablyPrime(0) })
	games := map[string]heapgame.Rules{
		"laskers-nim": lasker, "subtract-a-square": squares, "subtract-a-square-cold": squares, "subtract-a-prime": primes, "subtract-a-prime-cold": primes,
	}
	for name, text := range map[string]string{
		"kayles": "kayles", "dawsons-chess": "dawson-chess", "dawsons-kayles-cold": "dawson-kayles", "grundys-game": "grundy",
		"grundys-game-cold": "grundy", "officers": "officers", "treblecross": "treblecross", "octal-0.56": "0.56",
	} {
		games[name] = must(heapgame.Parse(text))
	}
	for name, rules := range games {
		first, want := published.Sequence(t, name)
		got := valuesTo(must(heapgame.Compute(ctx, rules, 1500, nil)), 1500)
		if strings.HasSuffix(name, "-cold") {
			got, first = slices.DeleteFunc(append([]int{0}, upTo(1500)...), func(n int) bool { return got[n] != 0 }), 0
		}
		if d := cmp.Diff(want, got[first:][:len(want)]); d != "" {
			t.Errorf("%s (-want +got):\n%s", name, d)
		}
	}
}

func TestPublishedMisereOutcomes(t *testing.T) {
	for name, text := range map[string]string{"misere-kayles": "kayles", "misere-dawsons-kayles": "dawson-kayles"} {
		_, values := published.Sequence(t, name)
		solver := cgt.NewSolver(cgt.Misere(must(heapgame.Parse(text))), &cgt.Options[cgt.Heaps]{Representative: cgt.Heaps.Sorted})
		for n, value := range values {
			if got := must(solver.Outcome(ctx, cgt.NewHeaps(n))); (got == cgt.Loss) != (value == 0) {
				t.Errorf("%s: a heap of %d is a %v", name, n, got)
			}
		}
	}
}

func TestEuler306(t *testing.T) {
	for _, limit := range []int{5, 50, 1_000_000} {
		wins := slices.DeleteFunc(valuesTo(compute("0.07", limit), limit), func(v int) bool { return v == 0 })
		if got, want := fmt.Sprint(len(wins)), published.Answer(t, "euler-306", fmt.Sprint("wins to ", limit)); got != want {
			t.Errorf("%s wins up to %d, want %s", got, limit, want)
		}
	}
}

func TestTwentyRowsOfKayles(t *testing.T) {
	rules := must(heapgame.Parse("kayles"))
	h := cgt.NewHeaps(append(slices.Repeat([]int{50}, 19), 49)...)
	solver := cgt.NewSolver(rules, &cgt.Options[cgt.Heaps]{AppendParts: cgt.SplitHeaps, MaxMemory: 1 << 20})
	want := slices.Collect(compute("kayles", 50).WinningMoves(h))
	if must(solver.Outcome(ctx, h)) != cgt.Win || !slices.Equal(must(solver.WinningMoves(ctx, h)), want) || !slices.Contains(want, must(solver.Player(nil)(ctx, h))) {
		t.Errorf("the solver does not find the %d winning moves", len(want))
	}
}

func TestHugeHeaps(t *testing.T) {
	q := compute("kayles", math.MaxInt)
	near := 120 + math.MaxInt%12
	want := must(cgt.NewSolver(must(heapgame.Parse("kayles")), &cgt.Options[cgt.Heaps]{AppendParts: cgt.SplitHeaps}).Grundy(ctx, cgt.NewHeaps(near)))
	if got, ok := q.At(math.MaxInt); !ok || got != want {
		t.Errorf("the largest heap has %d, want %d", got, want)
	}
	// For some partners no split wins, and the search must still end.
	for partner := range 90 {
		h, count := cgt.NewHeaps(math.MaxInt, partner), 0
		for move := range q.WinningMoves(h) {
			if value, _ := q.Grundy(move); value != 0 {
				t.Fatalf("the move from %v to %v does not win", h, move)
			}
			if count++; count == 50 {
				break
			}
		}
		if value, _ := q.Grundy(h); (value == 0) != (count == 0) {
			t.Errorf("%v has the value %d and %d winning moves", h, value, count)
		}
	}
	for _, h := range []cgt.Heaps{cgt.NewHeaps(math.MaxInt, math.MaxInt), cgt.NewHeaps(1 << 23)} {
		if _, err := cgt.Solve(ctx, must(heapgame.Parse("kayles")), h); !errors.Is(err, cgt.ErrLimit) {
			t.Errorf("listing the moves of %v: %v", h, err)
		}
	}
}

func TestHeapsNotComputed(t *testing.T) {
	q := compute("grundy", 100)
	_, at := q.At(101)
	_, negative := compute("kayles", 1000).At(-1)
	_, sum := q.Grundy(cgt.NewHeaps(3, 101))
	if at || negative || sum || slices.Collect(q.WinningMoves(cgt.NewHeaps(3, 101))) != nil {
		t.Error("a heap that is not computed has an answer")
	}
}

func TestStoppedSequenceStaysUsable(t *testing.T) {
	for _, code := range []string{"0.6", "0.106", "0.564"} {
		for _, limit := range []int64{1, 5000, 100_000, 400_000} {
			q, err := heapgame.Compute(ctx, must(heapgame.Parse(code)), math.MaxInt, &heapgame.Options{MaxMemory: limit})
			if !errors.Is(err, cgt.ErrLimit) || !errors.Is(q.Extend(ctx, math.MaxInt), cgt.ErrLimit) || int64(q.Len()) > limit {
				t.Fatalf("%s within %d bytes: %d heaps, %v", code, limit, q.Len(), err)
			}
			if d := firstDifference(valuesTo(q, q.Len()-1), valuesTo(compute(code, q.Len()), q.Len()-1)); d != "" {
				t.Error(d)
			}
		}
	}
}

func TestProgress(t *testing.T) {
	const far = 1 << 30
	cancellable, cancel := context.WithCancel(ctx)
	defer cancel()
	var last cgt.Progress
	q, err := heapgame.Compute(cancellable, must(heapgame.Parse("0.6")), far, &heapgame.Options{Workers: 2, Progress: func(p cgt.Progress) {
		last = p
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || last.Total != far+1 || last.Done < 1 || last.Done > int64(q.Len()) {
		t.Errorf("%v after %+v, with %d heaps", err, last, q.Len())
	}
}

func TestFuncStoppedAtEveryCall(t *testing.T) {
	heaps := 260 // past the widening at 256
	if testing.Short() {
		heaps = 50
	}
	want := append([]int{0}, upTo(heaps)...)
	for k := 1; k <= heaps; k++ {
		for _, byPanic := range []bool{false, true} {
			cancellable, cancel := context.WithCancel(job.Watch(ctx, func() {}))
			calls := 0
			nim := heapgame.Func(func(dst []heapgame.Move, heap int) []heapgame.Move {
				calls++
				if calls == k && byPanic {
					panic(cgt.ErrLimit)
				} else if calls == k {
					cancel()
				}
				for left := range heap {
					dst = append(dst, heapgame.Move{left})
				}
				return dst
			})
			q, err := heapgame.Compute(cancellable, nim, heaps+1, nil)
			cancel()
			if err == nil || calls != k {
				t.Fatalf("stopped at call %d: %d calls, %v", k, calls, err)
			}
			must(0, q.Extend(ctx, heaps))
			if d := firstDifference(valuesTo(q, heaps), want); d != "" {
				t.Fatalf("stopped at call %d: %s", k, d)
			}
		}
	}
}

func TestMemoryOfAFunc(t *testing.T) {
	const limit = 4 << 20
	testkit.LiveHeap() // the second collection empties the pools of earlier tests
	before, peak := testkit.LiveHeap(), int64(0)
	many := heapgame.Func(func(dst []heapgame.Move, heap int) []heapgame.Move {
		peak = max(peak, testkit.LiveHeap()-before)
		for range 5000 * heap {
			dst = append(dst, heapgame.Move{heap - 1})
		}
		return dst
	})
	if _, err := heapgame.Compute(ctx, many, 100, &heapgame.Options{MaxMemory: limit}); !errors.Is(err, cgt.ErrLimit) || peak > limit || peak < limit/3 {
		t.Errorf("%v, with %d bytes live under a limit of %d", err, peak, limit)
	}
}

func TestInvalidFunc(t *testing.T) {
	for _, move := range []heapgame.Move{{5}, {1, 6}, {-1, 2}} {
		rules := heapgame.Func(func(dst []heapgame.Move, heap int) []heapgame.Move {
			if heap == 5 {
				dst = append(dst, move)
			}
			return dst
		})
		q, err := heapgame.Compute(ctx, rules, 10, nil)
		_, solveErr := cgt.Solve(ctx, rules, cgt.NewHeaps(5))
		if !errors.Is(err, cgt.ErrInvalidGame) || !errors.Is(solveErr, cgt.ErrInvalidGame) || q.Len() != 5 {
			t.Errorf("a move to %v: %v and %v, with %d heaps", move, err, solveErr, q.Len())
		}
	}
}

func TestMoveOrder(t *testing.T) {
	if got, want := fmt.Sprint(must(heapgame.Parse("kayles")).AppendMoves(nil, cgt.NewHeaps(1, 0, 4))), "[[0 4] [1 0 3] [1 0 1 2] [1 0 2] [1 0 1 1]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

var spellings = map[string][]string{
	"0.77":    {"0.77", ".77", "·77", "0·77", "0,77", "\ufeff 0.7700\r\n", "KAYLES", "０．７７"},
	"4.":      {"4.", "4.0"},
	"4.3":     {"4.3", "4.3" + strings.Repeat("0", 999)},
	"0.137":   {"Dawson-Chess", "Dawson’s chess", "dawson_chess"},
	"grundy":  {"grundy", "Grundy's game"},
	"{1,3,4}": {"{1,3,4}", "S(1, 3, 4)", "s {4 3\u00a01 1}", "(1;3;4)", "{1e0, 3.0, 2^2}"},
}

func TestParse(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			if got := must(heapgame.Parse(text)).String(); got != want {
				t.Errorf("Parse(%q) is %s, want %s", text, got, want)
			}
		}
	}
	for text, cause := range map[string]string{
		"": "empty", "0.78": "'8' is not an octal digit", "{}": "set is empty", "{1,0}": "a take of 0", "{-1}": "negative", "{1,2": "brackets",
		"nim": "dawson-chess, dawson-kayles, grundy, kayles", "77": "no point", "1.77": "0 or 4 before", ".": "no digit", "0.7.7": "'.'", "1,3,4": "{1,3,4}",
		"0." + strings.Repeat("7", 1001): "1000 digits", "{1000000001}": "largest allowed", "\x1b[2J": `\x1b`,
	} {
		if _, err := heapgame.Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Parse(%.20q) fails with %v, want %q", text, err, cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := heapgame.Parse(text)
		if err != nil {
			return
		}
		again, h := must(heapgame.Parse(rules.String())), cgt.NewHeaps(1, 2, 30)
		if again.String() != rules.String() || !slices.Equal(again.AppendMoves(nil, h), rules.AppendMoves(nil, h)) {
			t.Errorf("%q is read as %v, and that as another game", text, rules)
		}
	})
}

func TestSavingAsJSON(t *testing.T) {
	type saved struct {
		Rules  heapgame.Rules
		Period heapgame.Period
		Move   heapgame.Move
	}
	for _, rules := range []heapgame.Rules{must(heapgame.Parse("kayles")), must(heapgame.Parse("grundy")), must(heapgame.Subtraction(1, 4)), {}} {
		in, out := saved{rules, heapgame.Period{Start: 1, Length: 2}, heapgame.Move{3, 4}}, saved{}
		must(0, json.Unmarshal(must(json.Marshal(in)), &out))
		testkit.Equal(t, "after JSON", fmt.Sprint(out), fmt.Sprint(in))
		testkit.Equal(t, "its values", valuesTo(must(heapgame.Compute(ctx, out.Rules, 20, nil)), 20), valuesTo(must(heapgame.Compute(ctx, rules, 20, nil)), 20))
	}
	for _, v := range []any{heapgame.Func(func(dst []heapgame.Move, _ int) []heapgame.Move { return dst }), compute("kayles", 5)} {
		if text, err := json.Marshal(v); err == nil {
			t.Errorf("a %T was saved as %s", v, text)
		}
	}
	for _, text := range []string{`{}`, `"func"`} {
		if json.Unmarshal([]byte(text), new(heapgame.Rules)) == nil {
			t.Errorf("%s was read as rules", text)
		}
	}
}

// callsOf returns a call of each method.
func callsOf(q *heapgame.Sequence) []func() {
	h := cgt.NewHeaps(1)
	return []func(){
		func() { q.Len() }, func() { q.At(1) }, func() { q.Period() }, func() { q.Grundy(h) },
		func() { _ = slices.Collect(q.WinningMoves(h)) }, func() { must(0, q.Extend(ctx, 0)) },
	}
}

func TestZeroSequencePanics(t *testing.T) {
	for i, call := range slices.Concat(callsOf(nil), callsOf(new(heapgame.Sequence))) {
		if message, _ := testkit.PanicOf(call).(string); !strings.HasPrefix(message, "cgt:") {
			t.Errorf("call %d panics with %q", i, message)
		}
	}
}

func TestCallsThatOverlapExtendPanic(t *testing.T) {
	var q *heapgame.Sequence
	var messages []string
	rules := heapgame.Func(func(dst []heapgame.Move, heap int) []heapgame.Move {
		if heap == 3 {
			q.At(1) // on its own goroutine
			for _, call := range callsOf(q) {
				panicked := make(chan any)
				go func() { panicked <- testkit.PanicOf(call) }()
				message, _, _ := strings.Cut(fmt.Sprint(<-panicked), " from")
				messages = append(messages, message)
			}
		}
		return append(dst, heapgame.Move{heap - 1})
	})
	q = must(heapgame.Compute(ctx, rules, 1, nil))
	must(0, q.Extend(ctx, 5))
	testkit.Equal(t, "the panics", messages, slices.Repeat([]string{"cgt: overlapping calls"}, 6))
}

func TestProgressMayAskFromAnyWorker(t *testing.T) {
	testkit.Long(t)
	cancellable, cancel := context.WithCancel(ctx)
	defer cancel()
	var q *heapgame.Sequence
	reports := 0
	q = must(heapgame.Compute(ctx, must(heapgame.Parse("0.6")), 0, &heapgame.Options{Workers: 4, Progress: func(cgt.Progress) {
		if reports += q.Len(); reports >= 6 {
			cancel()
		}
	}}))
	testkit.WantError(t, q.Extend(cancellable, 1<<28), context.Canceled)
}
