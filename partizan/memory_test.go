package partizan_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

// In ladder, position n is worth the sum of the first n powers of up.
var ladder = rules[int]{
	func(dst []int, n int) []int { return appendIf(dst, n != 0, max(n-1, 0)) },
	func(dst []int, n int) []int { return appendIf(appendIf(dst, n > 0, -1), n < 0, 0) },
}

func appendIf(dst []int, ok bool, n int) []int {
	if ok {
		return append(dst, n)
	}
	return dst
}

func TestNoFailedCallLeavesAUniverseFull(t *testing.T) {
	testkit.Long(t)
	const limit = 2 << 20
	var kept []any
	for name, fill := range map[string]func(*partizan.Universe) error{
		"forms":   func(u *partizan.Universe) error { return errorOf(u.Parse(ctx, "^<1000000>")) },
		"sums":    func(u *partizan.Universe) error { return errorOf(u.Parse(ctx, hotSum)) },
		"nimbers": func(u *partizan.Universe) error { return errorOf(u.Parse(ctx, "Tiny + *50000")) },
		"heating": func(u *partizan.Universe) error { return errorOf(u.Parse(ctx, "*:1e6")) },
		"an evaluator that is kept": func(u *partizan.Universe) error {
			e := partizan.NewEvaluator(u, rowClobber, nil)
			kept = append(kept, e)
			return errorOf(e.Value(ctx, strings.Repeat("xo", 15)))
		},
		"a cancelled call": func(u *partizan.Universe) error { return errorOf(u.Parse(testkit.StopAtPoll(45_000), "^[1000000]")) },
	} {
		u := partizan.NewUniverse(&partizan.Options{MaxMemory: limit})
		listed := 0
		e := partizan.NewEvaluator(u, rules[int]{func(dst []int, n int) []int { listed++; return ladder.left(dst, n) }, ladder.right}, nil)
		must(e.Value(ctx, 50))
		held := map[string]value{}
		for round := range 2 {
			if err := fill(u); !errors.Is(err, cgt.ErrLimit) && !errors.Is(err, context.Canceled) {
				t.Fatalf("%s: got the error %v", name, err)
			}
			for _, text := range []string{fmt.Sprintf("{7|3} + {5|1||%d} + ^*9", round), "Mean(^[5000])"} {
				g, err := u.Parse(ctx, text)
				if err != nil {
					t.Fatalf("after %s, in round %d: %s gives %v", name, round, text, err)
				}
				held[text] = g
			}
		}
		for text, g := range held {
			if g != must(u.Parse(ctx, text)) || !g.Equal(must(partizan.NewUniverse(nil).Parse(ctx, text))) {
				t.Errorf("after %s, %s has become %v", name, text, g)
			}
		}
		listed = 0
		if got := must(e.Value(ctx, 40)); got != must(u.Parse(ctx, "^[40]")) || listed > 0 {
			t.Errorf("after %s, an evaluator gives %v and lists %d positions again", name, got, listed)
		}
	}
	runtime.KeepAlive(kept)
}

func TestCollectionCanBeStoppedAnywhere(t *testing.T) {
	want := must(newTrial(nil).run(ctx))
	for stop, finished := 1, false; !finished; stop += 1 + stop/testkit.Size(4, 1) {
		r := newTrial(&partizan.Options{MaxMemory: 1 << 20})
		held := must(r.e.Value(ctx, "xoxoxox"))
		wantError(t, "a large question", errorOf(r.e.Value(ctx, strings.Repeat("xo", 20))), cgt.ErrLimit)
		_, err := r.u.Parse(testkit.StopAtPoll(stop), "Mean(^[3000])")
		if finished = err == nil; !finished {
			testkit.WantError(t, err, context.Canceled)
		}
		if got, err := r.run(ctx); got != want || err != nil || held != must(r.e.Value(ctx, "xoxoxox")) {
			t.Fatalf("after a stop at poll %d: got %s, %v; want %s", stop, got, err, want)
		}
	}
}

func TestRulesMayDoWithoutAnAnswer(t *testing.T) {
	const row = "xoxoxoxo"
	want := must(partizan.Evaluate(ctx, rowClobber, row))
	for limit := int64(100_000); limit < 1_000_000; limit *= 2 {
		for name, ask := range map[string]func(*partizan.Universe) error{
			"Value": func(u *partizan.Universe) error { return errorOf(boardValue(ctx, u, "domineering", "6x6")) },
			"Parse": func(u *partizan.Universe) error { return errorOf(u.Parse(ctx, "^[1000000]")) },
		} {
			u, asked := partizan.NewUniverse(&partizan.Options{MaxMemory: limit}), false
			game := rules[string]{rowClobber.left, func(dst []string, s string) []string {
				if !asked {
					asked = true
					wantError(t, name, ask(u), cgt.ErrLimit)
				}
				return rowClobber.right(dst, s)
			}}
			testkit.Equal(t, name, must(partizan.NewEvaluator(u, game, &partizan.Shortcuts[string]{AppendParts: appendRuns}).Value(ctx, row)), want)
		}
	}
}

func TestReadingAValueDoesNotCopyIt(t *testing.T) {
	const levels, levelBytes = 30_000, 120 // a Universe holds no level in less
	for _, format := range []string{"{{1|^[%d]}|0}", "+-(^[%d]*)", "{^[%d]*|v[%[1]d]*,*9}"} {
		text := fmt.Sprintf(format, scaled(levels))
		g, h := must(partizan.NewUniverse(nil).Parse(ctx, text)), must(partizan.NewUniverse(nil).Parse(ctx, text))
		for name, read := range map[string]func() bool{"String": func() bool { return g.String() != "" }, "Equal": func() bool { return g.Equal(h) }} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			ok := read()
			runtime.ReadMemStats(&after)
			// All that is allocated counts here, garbage too. A copy with its negative would take over 1000 bytes a level.
			if perLevel := (after.TotalAlloc - before.TotalAlloc) / uint64(scaled(levels)); !ok || perLevel > 3*levelBytes {
				t.Errorf("%s of %s allocates %d bytes a level, and gives %v", name, text, perLevel, ok)
			}
		}
	}
}

func TestOverlappingCallsPanic(t *testing.T) {
	u := partizan.NewUniverse(nil)
	var e *partizan.Evaluator[int]
	other := partizan.NewEvaluator(u, nim, nil)
	overlaps := 0
	overlap := func() {
		for _, call := range []func(){
			func() { must(u.Sum(ctx)) }, func() { must(u.Compare(ctx, value{}, value{})) }, func() { partizan.NewEvaluator(u, nim, nil) },
			func() { must(e.Value(ctx, 1)) }, func() { must(other.WinningMoves(ctx, 1, partizan.Left)) },
		} {
			panicked := make(chan any)
			go func() { panicked <- testkit.PanicOf(call) }()
			if message := fmt.Sprint(<-panicked); !strings.HasPrefix(message, "cgt: overlapping calls") {
				t.Errorf("got the panic %s", message)
			}
		}
		overlaps++
	}
	e = partizan.NewEvaluator(u, impartial(func(dst []int, n int) []int {
		overlap()
		must(other.Value(ctx, 3)) // on its own goroutine
		return nim.AppendLeft(dst, n)
	}), nil)
	testkit.Equal(t, "the value", must(e.Value(ctx, 2)), partizan.Star(2))

	// Deep arithmetic goes on in other goroutines.
	polls := 0
	must(u.Parse(job.Watch(ctx, func() {
		if polls++; polls%2000 == 0 {
			overlap()
		}
	}), "-^[3000]"))
	if overlaps < 8 {
		t.Errorf("only %d calls overlapped", overlaps)
	}
}
