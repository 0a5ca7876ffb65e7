package partizan_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

var nim = impartial(func(dst []int, heap int) []int {
	for n := range heap {
		dst = append(dst, n)
	}
	return dst
})

// In countdown, Left has so many moves and Right has none.
var countdown = rules[int]{
	func(dst []int, n int) []int {
		if n > 0 {
			dst = append(dst, n-1)
		}
		return dst
	},
	func(dst []int, _ int) []int { return dst },
}

// rowClobber is Clobber in one row, such as "xo.ox".
var rowClobber = rules[string]{replacing("xo", ".x", "ox", "x."), replacing("ox", ".o", "xo", "o.")}

func replacing(pairs ...string) func([]string, string) []string {
	return func(dst []string, row string) []string {
		for i := range row {
			for pair := range slices.Chunk(pairs, 2) {
				if rest, ok := strings.CutPrefix(row[i:], pair[0]); ok {
					dst = append(dst, row[:i]+pair[1]+rest)
				}
			}
		}
		return dst
	}
}

func appendRuns(dst []string, row string) []string {
	return append(dst, strings.FieldsFunc(row, func(r rune) bool { return r == '.' })...)
}

func TestNimHeapsAreNimbers(t *testing.T) {
	if got := must(partizan.Evaluate(ctx, nim, scaled(1000))); got != partizan.Star(scaled(1000)) {
		t.Errorf("got %v, want *%d", got, scaled(1000))
	}
}

func TestBadRules(t *testing.T) {
	loop := impartial(func(dst []int, n int) []int { return append(dst, max((n+1)%9, 5)) })
	_, err := partizan.Evaluate(ctx, loop, 0)
	if at, ok := errors.AsType[*cgt.PositionError](err); !ok || !errors.Is(err, cgt.ErrCycle) || at.Position.(int) < 5 {
		t.Errorf("got the error %v, want a cycle through 5 to 8", err)
	}
	nan := impartial(func(dst []float64, _ float64) []float64 { return append(dst, math.NaN()) })
	wantError(t, "NaN", errorOf(partizan.Evaluate(ctx, nan, 0)), cgt.ErrInvalidGame)

	var refusal any
	var e *partizan.Evaluator[int]
	e = partizan.NewEvaluator(partizan.NewUniverse(nil), impartial(func(dst []int, n int) []int {
		if n == 3 && refusal == "again" {
			must(e.Value(ctx, 1))
		} else if n == 3 && refusal != nil {
			panic(refusal)
		}
		return nim.AppendLeft(dst, n)
	}), nil)
	refusal = fmt.Errorf("%w: too many", cgt.ErrLimit)
	wantError(t, "a refusal", errorOf(e.Value(ctx, 6)), cgt.ErrLimit)
	for r, want := range map[string]string{"bug": "bug", "again": "cgt: an Evaluator was called from its own rules"} {
		refusal = r
		if got := testkit.PanicOf(func() { must(e.Value(ctx, 6)) }); got != want {
			t.Errorf("got the panic %v, want %s", got, want)
		}
	}
	refusal = nil
	if got := must(e.Value(ctx, 6)); got != partizan.Star(6) {
		t.Errorf("after the panics: got %v, want *6", got)
	}
}

func TestRulesMayReuseOneSliceAndCallTheUniverse(t *testing.T) {
	u := partizan.NewUniverse(nil)
	var own []string
	reusing := func(f func([]string, string) []string) func([]string, string) []string {
		return func(dst []string, row string) []string {
			if len(dst) != 0 {
				t.Fatal("dst is not empty")
			}
			must(u.Parse(ctx, "+-1 + ^"))
			own = f(own[:0], row)
			return own
		}
	}
	game := rules[string]{reusing(rowClobber.left), reusing(rowClobber.right)}
	e := partizan.NewEvaluator(u, game, &partizan.Shortcuts[string]{AppendParts: reusing(appendRuns)})
	plain := partizan.NewEvaluator(u, rowClobber, nil)
	const row = "xoxox.oox.xo"
	if got, want := must(e.Value(ctx, row)), must(plain.Value(ctx, row)); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	got, want := must(e.WinningMoves(ctx, row, partizan.Right)), must(plain.WinningMoves(ctx, row, partizan.Right))
	if d := cmp.Diff(want, got); d != "" || got == nil {
		t.Errorf("winning moves (-want +got):\n%s", d)
	}
}

func TestEachPositionIsListedOnce(t *testing.T) {
	listed := map[string]int{}
	game := rules[string]{func(dst []string, row string) []string {
		listed[row]++
		return rowClobber.left(dst, row)
	}, rowClobber.right}
	e := partizan.NewEvaluator(partizan.NewUniverse(nil), game, &partizan.Shortcuts[string]{AppendParts: appendRuns})
	must(e.Value(ctx, "xoxoxoxoxoxo"))
	must(e.Value(ctx, "xoxoxoxoxoxoxo"))
	for row, times := range listed {
		if times != 1 {
			t.Errorf("%s was listed %d times", row, times)
		}
	}
}

func TestValuesAreForManyGoroutines(t *testing.T) {
	g := must(boardValue(ctx, partizan.NewUniverse(nil), "domineering", "4x4"))
	describe := func() string {
		return fmt.Sprint(g, g.Left(), g.Birthday(), g.Class(), must(partizan.NewUniverse(nil).Neg(ctx, g)))
	}
	got := make([]string, 4)
	var group sync.WaitGroup
	for i := range got {
		group.Go(func() { got[i] = describe() })
	}
	group.Wait()
	if d := cmp.Diff(slices.Repeat([]string{describe()}, len(got)), got); d != "" {
		t.Error(d)
	}
}

func TestPlainValuesBelongToNoUniverse(t *testing.T) {
	for _, text := range []string{"{0|1}", "{1|1}", "{0,*|0} + 1/2", "+-1 + +-1 + v3*2", "{0|^3*5}"} {
		one, other := partizan.NewUniverse(nil), partizan.NewUniverse(nil)
		if must(one.Parse(ctx, text)) != must(other.Parse(ctx, text)) {
			t.Errorf("%s differs between two Universes", text)
		}
	}
}

func TestNames(t *testing.T) {
	got := fmt.Sprint(partizan.Left, partizan.Right, partizan.Side(2), partizan.Second, partizan.First, partizan.LeftWins, partizan.RightWins,
		partizan.Equal, partizan.Less, partizan.Greater, partizan.Confused, partizan.Value{}, partizan.Thermograph{}.Temperature())
	if want := "Left Right Side(2) P N L R = < > || 0 -1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
