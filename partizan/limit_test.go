package partizan_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

func TestNumbersNeitherWrapNorRound(t *testing.T) {
	u := partizan.NewUniverse(nil)
	const most, least = "2147483647", "1/1073741824"
	for _, text := range []string{
		"2147483648", "-2147483648", "1/2147483648", "99999999999999999999999", strings.Repeat("9", 1<<20),
		most + " + 1", "{" + most + "|}", "{|-" + most + "}", "{0|" + least + "}", "{*|" + least + "} + {0|" + least + "}",
		"+-" + most + " + 1", "Tiny(" + most + ") - 1", "+-" + most + " + +-2147483646",
		"*1048576", "^1048576", "v1048575 + v", "{0|^1048575}", "^[1048576]", strings.Repeat("^", 1<<20),
		strings.Repeat(" ", 16<<20) + "0",
	} {
		_, err := u.Parse(ctx, text)
		wantError(t, fmt.Sprintf("Parse(%.40q)", text), err, cgt.ErrLimit)
	}
	for text, want := range map[string]string{
		"+-" + most + " + +-" + most:                 "0",
		"Tiny(" + most + ") + Miny(" + most + ")":    "0",
		"{" + most + "||" + most + "|-" + most + "}": "{" + most + "||+-" + most + "}",
		"{0|" + least + "*}":                         least,
		"{0|" + least + "v}":                         "",
		"{^|" + least + "}":                          "",
		"+-" + least + " + " + least:                 "{1/536870912|0}",
	} {
		g, err := u.Parse(ctx, text)
		if want == "" {
			wantError(t, text, err, cgt.ErrLimit)
		} else if err != nil || g != must(u.Parse(ctx, want)) {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, g, err, want)
		}
	}
	_, err := u.Thermograph(ctx, must(u.Parse(ctx, least+"|0")))
	wantError(t, "a temperature of 2^-31", err, cgt.ErrLimit)
	if got := must(u.Cool(ctx, must(u.Parse(ctx, "4|"+least)), partizan.Int(1))); got != must(u.Parse(ctx, "3|1+"+least)) {
		t.Errorf("a game with too fine a mean cools to %v", got)
	}
	if got := must(u.Thermograph(ctx, must(u.Parse(ctx, "+-"+most)))).Temperature().String(); got != most {
		t.Errorf("got the temperature %s, want %s", got, most)
	}
}

func TestConstructors(t *testing.T) {
	for want, x := range map[string]partizan.Number{
		"0": partizan.Dyadic(0, math.MaxInt), "-3/4": partizan.Dyadic(-12, 4), "24": partizan.Dyadic(3, -3),
		"1/1073741824": partizan.Dyadic(4, 32), "-2147483647": partizan.Int(-math.MaxInt32),
	} {
		float, _ := x.Rat().Float64()
		if back, _ := x.Value().Number(); x.String() != want || x.Rat().RatString() != want || x.Float64() != float || back != x {
			t.Errorf("%s is %v, %v, %v and %v", want, x, x.Rat(), x.Float64(), back)
		}
	}
	if partizan.Int(1).Compare(partizan.Dyadic(3, 2)) != 1 {
		t.Error("1 is not greater than 3/4")
	}
	for i, f := range []func(){
		func() { partizan.Int(math.MinInt32) }, func() { partizan.Dyadic(1, 31) }, func() { partizan.Dyadic(1, -31) },
		func() { partizan.Dyadic(math.MinInt, math.MinInt) }, func() { partizan.Dyadic(-1, math.MaxInt) },
		func() { partizan.Star(1 << 20) }, func() { partizan.Up(-1 << 20) }, func() { partizan.Up(math.MinInt) },
	} {
		err, _ := testkit.PanicOf(f).(error)
		wantError(t, fmt.Sprint("constructor ", i), err, cgt.ErrLimit)
	}
}

func TestMistakesPanic(t *testing.T) {
	u := partizan.NewUniverse(nil)
	for i, f := range []func(){
		func() { partizan.Star(-1) },
		func() { must(u.Cool(ctx, partizan.Value{}, partizan.Int(-1))) },
		func() { partizan.Thermograph{}.At(partizan.Int(-1)) },
		func() { partizan.NewEvaluator[int](u, nil, nil) },
		func() { partizan.NewEvaluator(nil, nim, nil) },
		func() { partizan.Alternate[int](nil) },
		func() { must(new(partizan.Universe).Sum(ctx)) },
		func() { must(new(partizan.Universe).Compare(ctx, value{}, value{})) },
		func() { must((*partizan.Universe)(nil).Parse(ctx, "0")) },
		func() { partizan.NewEvaluator(new(partizan.Universe), nim, nil) },
		func() { must(new(partizan.Evaluator[int]).Value(ctx, 0)) },
		func() { must(new(partizan.Evaluator[int]).WinningMoves(ctx, 0, partizan.Left)) },
		func() { must(partizan.NewEvaluator(u, nim, nil).WinningMoves(ctx, 1, 2)) },
	} {
		if message, _ := testkit.PanicOf(f).(string); !strings.HasPrefix(message, "cgt:") {
			t.Errorf("mistake %d panics with %q", i, message)
		}
	}
}

func TestNoDepthOverflowsTheStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	depth := scaled(20_000)
	u := partizan.NewUniverse(nil)
	for _, text := range []string{
		strings.Repeat("(", depth) + "0" + strings.Repeat(")", depth),
		strings.Repeat("-", 2*depth) + "0",
		strings.Repeat("{", depth) + "|" + strings.Repeat("}|", depth-1) + fmt.Sprint("} - ", depth-1),
	} {
		if g := must(u.Parse(ctx, text)); g != (partizan.Value{}) {
			t.Errorf("%.9s... is %v, want 0", text, g)
		}
	}

	// From n, Left moves to n-1 and Right to a number that falls with n: the form is as deep as the game.
	ladder := func(bottom string) partizan.Value {
		g := must(u.Parse(ctx, bottom))
		for n := range depth {
			g = must(u.New(ctx, []partizan.Value{g}, []partizan.Value{partizan.Int(-4 * (n + 1)).Value()}))
		}
		return g
	}
	g, h := ladder("8|0"), ladder("8|*")
	if got := must(u.Compare(ctx, g, h)); got != partizan.Confused {
		t.Errorf("the ladders are %v", got)
	}
	if must(u.Neg(ctx, must(u.Neg(ctx, g)))) != g || must(u.Parse(ctx, g.String())) != g {
		t.Error("the ladder was not negated, or not read back")
	}
	if must(u.Sum(ctx, must(partizan.NewUniverse(nil).Sum(ctx, g, partizan.Star(1))), partizan.Star(1))) != g {
		t.Error("the ladder changed in another Universe")
	}
	if got, want := g.Birthday(), 4*depth+1; got != want {
		t.Errorf("got the birthday %d, want %d", got, want)
	}
	_, right := must(u.Cool(ctx, g, partizan.Dyadic(1, 2))).Stops()
	if _, want := must(u.Thermograph(ctx, g)).At(partizan.Dyadic(1, 2)); right != want {
		t.Errorf("the cooled ladder has the right stop %v, want %v", right, want)
	}
	if got := must(u.AtomicWeight(ctx, must(u.Parse(ctx, fmt.Sprintf("^[%d]", depth))))); got.String() != "1" {
		t.Errorf("a sum of powers of up weighs %v, want 1", got)
	}
	one := partizan.Int(1).Value()
	if must(u.Cool(ctx, must(u.Heat(ctx, g, one)), partizan.Int(1))) != g || must(u.Times(ctx, g, one)) != g || must(u.Overheat(ctx, g, one, value{})) != g {
		t.Error("the ladder changed by heating and cooling, or as a product with 1")
	}
	if must(u.Reduce(ctx, h)) != g || must(u.Sum(ctx, must(u.Sum(ctx, g, partizan.Star(9))), partizan.Star(9))) != g {
		t.Error("the ladder was not reduced, or changed by two nimbers")
	}
	if got := must(u.Parse(ctx, fmt.Sprintf("*:^%d", depth))).Birthday(); got < depth {
		t.Errorf("an ordinal sum with so many ups has the birthday %d", got)
	}
	if got := must(partizan.Evaluate(ctx, countdown, 20*depth)); got != partizan.Int(20*depth).Value() {
		t.Errorf("so many moves of Left's are worth %v", got)
	}
}

// endless is a game without end below 0, and countdown from 0 up.
var endless = rules[int]{
	func(dst []int, n int) []int {
		for k := 0; n < 0 && k < 50; k++ {
			dst = append(dst, -1-int((uint32(n)*50+uint32(k))*0x9e3779b1>>1))
		}
		return countdown.left(dst, n)
	},
	countdown.right,
}

func TestMemoryLimitIsTrue(t *testing.T) {
	const limit = 2 << 20
	words := impartial(func(dst []string, s string) []string { return append(dst, s+"a", s+"b") })
	for name, work := range map[string]func(context.Context, *partizan.Universe) error{
		"positions": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(boardValue(ctx, u, "toads", "TTTTTTT.....FFFFFFF"))
		},
		"strings": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(partizan.NewEvaluator(u, words, nil).Value(ctx, ""))
		},
		"a long game": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(partizan.NewEvaluator(u, countdown, nil).Value(ctx, 1e9))
		},
		"forms": func(ctx context.Context, u *partizan.Universe) error { return errorOf(u.Parse(ctx, "^[1000000]")) },
		"sums": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(u.Parse(ctx, "^[99] + v<88> + {^3|v*} + {0,*|v} + +-(^*) + Tiny(2) + {*2|-1} + ^[77]"))
		},
		"nimbers": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(u.Parse(ctx, "^[20] + v<9> + *20000"))
		},
		"products": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(u.Times(ctx, switches(u, 25, 0), partizan.Int(2).Value()))
		},
		"text": func(ctx context.Context, u *partizan.Universe) error { return errorOf(u.Parse(ctx, deepText)) },
	} {
		before, peak, polls, due := testkit.LiveHeap(), int64(0), 0, 500
		watched := job.Watch(ctx, func() {
			if polls++; polls == due {
				due += due / 8
				peak = max(peak, testkit.LiveHeap()-before)
			}
		})
		wantError(t, name, work(watched, partizan.NewUniverse(&partizan.Options{MaxMemory: limit})), cgt.ErrLimit)
		if peak > limit+limit/20 || peak < limit/3 {
			t.Errorf("%s: the heap reached %d bytes under a limit of %d", name, peak, limit)
		}
		if left := testkit.LiveHeap() - before; left > limit/50 {
			t.Errorf("%s: %d bytes outlive the Universe", name, left)
		}
	}
}

var deepText = strings.Repeat("(", 1<<20)

func errorOf[T any](_ T, err error) error { return err }

func TestFailedCallLeavesItsRoom(t *testing.T) {
	u := partizan.NewUniverse(&partizan.Options{MaxMemory: 4 << 20})
	e := partizan.NewEvaluator(u, endless, nil)
	wantError(t, "an endless game", errorOf(e.Value(ctx, -1)), cgt.ErrLimit)
	must(u.Parse(ctx, "^[5000]"))
	must(e.Value(ctx, 10_000))
}

func TestDroppedEvaluatorsLeaveTheirRoom(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	u := partizan.NewUniverse(&partizan.Options{MaxMemory: 1 << 20})
	for range 30 {
		must(partizan.NewEvaluator(u, countdown, nil).Value(ctx, 2000))
	}
	var kept []*partizan.Evaluator[int]
	var err error
	for err == nil && len(kept) < 30 {
		kept = append(kept, partizan.NewEvaluator(u, countdown, nil))
		_, err = kept[len(kept)-1].Value(ctx, 2000)
	}
	wantError(t, "evaluators that are kept", err, cgt.ErrLimit)
}

func TestMemoryFollowsPositionsAndNotMoves(t *testing.T) {
	// The moves of one line of play would take 32 MB.
	game := rules[int]{
		func(dst []int, n int) []int {
			for k := 0; n > 0 && k < 2000; k++ {
				dst = append(dst, n-1)
			}
			return dst
		},
		countdown.right,
	}
	u := partizan.NewUniverse(&partizan.Options{MaxMemory: 2 << 20})
	if got := must(partizan.NewEvaluator(u, game, nil).Value(ctx, scaled(2000))); got != partizan.Int(scaled(2000)).Value() {
		t.Errorf("got %v, want %d", got, scaled(2000))
	}
}

// A trial is some work of every kind in one Universe. It gives the same answers however often it is broken off.
type trial struct {
	u *partizan.Universe
	e *partizan.Evaluator[string]
}

func newTrial(opts *partizan.Options) trial {
	u := partizan.NewUniverse(opts)
	return trial{u, partizan.NewEvaluator(u, rowClobber, &partizan.Shortcuts[string]{AppendParts: appendRuns})}
}

var foreign = must(partizan.NewUniverse(nil).Parse(ctx, "{9|4||1|-3} + {7|2||0|-8} + {5|3||-1|-6} + {8|6||-2|-5} + +-3*"))

func (r trial) run(ctx context.Context) (string, error) {
	small, err1 := r.e.Value(ctx, "xoxoxoxoox")
	deep, err2 := r.u.Parse(ctx, "^[600] + *")
	weight, err3 := r.u.AtomicWeight(ctx, deep)
	hot, err4 := r.u.Sum(ctx, small, foreign)
	cooled, err5 := r.u.Cool(ctx, hot, partizan.Dyadic(1, 1))
	mixed, err6 := r.u.Parse(ctx, "Reduce(Heat(Tiny + *9, 1)) + (1/2).(1*):2 + Overheat(3/4, 2, ^)")
	left, right := cooled.Stops()
	return fmt.Sprint(small, weight, hot.Birthday(), cooled.Birthday(), left, right, mixed.Birthday()), errors.Join(err1, err2, err3, err4, err5, err6)
}

func TestSoundAfterAnyInterruption(t *testing.T) {
	want := must(newTrial(nil).run(ctx))
	for _, panics := range []bool{false, true} {
		for stop, finished := 1, false; !finished; stop += 1 + stop/scaled(10) {
			polls, r := 0, newTrial(nil)
			cancellable, cancel := context.WithCancel(ctx)
			watched := job.Watch(cancellable, func() {
				if polls++; polls == stop && panics {
					panic("stop")
				} else if polls == stop {
					cancel()
				}
			})
			var err error
			p := testkit.PanicOf(func() { _, err = r.run(watched) })
			cancel()
			if finished = polls < stop; !finished && p != "stop" && !errors.Is(err, context.Canceled) {
				t.Fatalf("stopped at poll %d: got the error %v and the panic %v", stop, err, p)
			}
			if got, err := r.run(ctx); got != want || err != nil {
				t.Fatalf("after a stop at poll %d: got %s, %v; want %s", stop, got, err, want)
			}
		}
	}
}

func TestSoundUnderAnyMemoryLimit(t *testing.T) {
	want := must(newTrial(nil).run(ctx))
	for limit, err := 1, cgt.ErrLimit; err != nil; limit += 1 + limit/scaled(10)*2 {
		r := newTrial(&partizan.Options{MaxMemory: int64(limit)})
		for range 2 {
			var got string
			if got, err = r.run(ctx); err == nil && got != want || err != nil && !errors.Is(err, cgt.ErrLimit) {
				t.Fatalf("under %d bytes: got %s, %v; want %s", limit, got, err, want)
			}
		}
	}
}

func TestCancelledContextEndsEveryCall(t *testing.T) {
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	u, g := partizan.NewUniverse(nil), partizan.Up(1)
	e := partizan.NewEvaluator(u, nim, nil)
	for i, err := range []error{
		errorOf(u.Parse(cancelled, "0")), errorOf(u.New(cancelled, nil, nil)), errorOf(u.Sum(cancelled)),
		errorOf(u.Neg(cancelled, g)), errorOf(u.Compare(cancelled, g, g)), errorOf(u.Cool(cancelled, g, partizan.Int(1))),
		errorOf(u.AtomicWeight(cancelled, g)), errorOf(u.Thermograph(cancelled, g)),
		errorOf(u.Times(cancelled, g, g)), errorOf(u.OrdinalSum(cancelled, g, g)), errorOf(u.Heat(cancelled, g, g)),
		errorOf(u.Overheat(cancelled, g, g, g)), errorOf(u.Reduce(cancelled, g)),
		errorOf(e.Value(cancelled, 0)), errorOf(e.WinningMoves(cancelled, 0, partizan.Left)),
	} {
		wantError(t, fmt.Sprint("call ", i), err, context.Canceled)
	}
}

func TestProgressReportsLongWork(t *testing.T) {
	for name, work := range map[string]func(context.Context, *partizan.Universe) error{
		"evaluation": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(boardValue(ctx, u, "domineering", "8x8"))
		},
		"a search that only descends": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(partizan.NewEvaluator(u, countdown, nil).Value(ctx, math.MaxInt32))
		},
		"arithmetic": func(ctx context.Context, u *partizan.Universe) error {
			return errorOf(u.Parse(ctx, "Tiny + *1000000"))
		},
	} {
		cancellable, cancel := context.WithCancel(ctx)
		var u *partizan.Universe
		u = partizan.NewUniverse(&partizan.Options{Progress: func(p cgt.Progress) {
			if testkit.PanicOf(func() { must(u.Sum(ctx)) }) == nil {
				t.Errorf("%s: Progress could call the Universe", name)
			}
			if p.Done > 0 {
				cancel()
			}
		}})
		wantError(t, name, work(cancellable, u), context.Canceled)
		cancel()
	}
}

func TestTextIsCheckedBeforeArithmetic(t *testing.T) {
	_, err := partizan.NewUniverse(&partizan.Options{MaxMemory: 50_000}).Parse(ctx, hotSum+"}")
	if err == nil || errors.Is(err, cgt.ErrLimit) {
		t.Errorf("got the error %v, want one about the brace", err)
	}
}

// switches returns the sum of +-1, +-2, +-4 and so on, times 2^-exponent. It has n forms and 2^n stops.
func switches(u *partizan.Universe, n, exponent int) partizan.Value {
	var sum partizan.Value
	for i := range n {
		sum = must(u.Sum(ctx, sum, must(u.Parse(ctx, "+-"+partizan.Dyadic(1<<i, exponent).String()))))
	}
	return sum
}

func TestFormsOfExponentialLength(t *testing.T) {
	u := partizan.NewUniverse(nil)
	g := switches(u, 30, 0)
	if text := g.String(); len(text) != 1<<20 || !strings.HasSuffix(text, "...") {
		t.Errorf("the text has %d bytes, and ends in %s", len(text), text[len(text)-9:])
	}
	// The last stop is 30 moves away. It is 2^30 - 1, or else 1 - 2^-30, which is born on day 31.
	if got, want := g.Birthday(), 30+1<<30-1; got != want {
		t.Errorf("got the birthday %d, want %d", got, want)
	}
	if got, want := switches(u, 30, 30).Birthday(), 30+31; got != want {
		t.Errorf("got the birthday %d, want %d", got, want)
	}
	if g = switches(u, 12, 3); must(u.Parse(ctx, g.String())) != g {
		t.Error("a long text was not read back")
	}
}
