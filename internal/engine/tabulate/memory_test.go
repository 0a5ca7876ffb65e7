package tabulate_test

import (
	"bytes"
	"context"
	"math"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// leastMemory returns a limit within which a call succeeds, at most 1% above one at which it fails.
func leastMemory(t *testing.T, call func(limit int64) error) int64 {
	lo, hi := int64(1), int64(1<<26)
	testkit.Must(0, call(hi))
	for hi-lo > max(hi/100, 1) {
		mid := lo + (hi-lo)/2
		if err := call(mid); err == nil {
			hi = mid
		} else {
			testkit.WantError(t, err, cgt.ErrLimit)
			lo = mid
		}
	}
	return hi
}

// At the least limit that it takes, each method's live heap must come close to that limit and stay within it.
func TestMaxMemoryIsTrue(t *testing.T) {
	testkit.Long(t)
	chase := testgames.Chase{SideBits: 3}
	tabulate := func(g cgt.Game[int], opts cgt.Options[int], ix cgt.Indexer[int]) func(context.Context, int64) error {
		return func(ctx context.Context, limit int64) error {
			opts.MaxMemory = limit
			return testkit.ErrOf(cgt.NewSolver(g, &opts).Tabulate(ctx, ix))
		}
	}
	for name, call := range map[string]func(context.Context, int64) error{
		"a sweep":      tabulate(testgames.Countdown, cgt.Options[int]{}, cgt.Range(0, 1_000_000)),
		"stored moves": tabulate(testgames.Ladder{N: 100_000}, cgt.Options[int]{}, cgt.Range(0, 100_000)),
		"unmoves":      tabulate(chase, cgt.Options[int]{AppendUnmoves: chase.AppendUnmoves}, holed{cgt.Range(0, chase.Len()), -1}),
		"Grundy values": func(ctx context.Context, limit int64) error {
			return testkit.ErrOf(cgt.NewSolver(testgames.TakeAway{}, &cgt.Options[int]{MaxMemory: limit}).GrundyValues(ctx, cgt.Range(0, 300_000)))
		},
		"large positions": func(ctx context.Context, limit int64) error {
			return testkit.ErrOf(cgt.NewSolver(wideStep, &cgt.Options[large]{MaxMemory: limit}).Tabulate(ctx, largeNumbers{}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			limit, polls := leastMemory(t, func(limit int64) error { return call(ctx, limit) }), 0
			testkit.Must(0, call(job.Watch(ctx, func() { polls++ }), limit))
			every, peak, before := polls/60+1, int64(0), testkit.LiveHeap()
			testkit.Must(0, call(job.Watch(ctx, func() {
				polls--
				if polls%every == 0 {
					peak = max(peak, testkit.LiveHeap()-before)
				}
			}), limit))
			if peak < limit/2 || peak > limit+32<<10 {
				t.Errorf("the live heap peaked at %d bytes, with a limit of %d", peak, limit)
			}
		})
	}
}

// A large position counts in its first element, and has a string too.
type large struct {
	cells [2000]int32
	text  string
}

func newLarge(n int) large { return large{[2000]int32{int32(n)}, strings.Repeat("x", 20_000)} }

var wideStep = cgt.NormalPlay(func(dst []large, s large) []large {
	for n := int(s.cells[0]) - 1; n >= 0 && len(dst) < 10; n-- {
		dst = append(dst, newLarge(n))
	}
	return dst
})

type largeNumbers struct{}

func (largeNumbers) Len() int                  { return 100 }
func (largeNumbers) Index(s large) (int, bool) { return int(s.cells[0]), true }
func (largeNumbers) At(i int) (large, bool)    { return newLarge(i), true }

// scattered gives each of the positions below n a number far from the others.
type scattered struct{ n, gap int }

func (x scattered) Len() int                { return x.n * x.gap }
func (x scattered) Index(p int) (int, bool) { return p * x.gap, p < x.n }
func (x scattered) At(i int) (int, bool)    { return i / x.gap, i%x.gap == 0 }

func TestWhatWasMadeWithinALimitLoadsWithinIt(t *testing.T) {
	testkit.Long(t)
	type maker func(*cgt.Solver[int]) (*cgt.Table[int], error)
	solve := func(start int) maker {
		return func(v *cgt.Solver[int]) (*cgt.Table[int], error) { return v.Solve(ctx, start) }
	}
	tabulate := func(n int) maker {
		return func(v *cgt.Solver[int]) (*cgt.Table[int], error) { return v.Tabulate(ctx, cgt.Range(0, n)) }
	}
	for name, c := range map[string]struct {
		g    cgt.Game[int]
		make maker
		ix   cgt.Indexer[int]
	}{
		"a few positions":         {testgames.Countdown, solve(5), cgt.Range(0, 6)},
		"a few among many":        {cgt.LeMonde(), solve(1), cgt.Range(0, min(1<<33, math.MaxInt/2))},
		"a few in each page":      {testgames.Countdown, solve(2999), scattered{3000, 20_000}},
		"long plays, thinly laid": {testgames.Countdown, solve(39_999), scattered{40_000, 10}},
		"a small table":           {testgames.Countdown, tabulate(100), cgt.Range(0, 100)},
		"long plays first":        {cgt.Multiply{Target: 70_000, Add: []int{1}}, tabulate(800_000), cgt.Range(0, 800_000)},
	} {
		t.Run(name, func(t *testing.T) {
			solver := func(limit int64) *cgt.Solver[int] { return cgt.NewSolver(c.g, &cgt.Options[int]{MaxMemory: limit}) }
			v := solver(leastMemory(t, func(limit int64) error { return testkit.ErrOf(c.make(solver(limit))) }))
			var file bytes.Buffer
			table := testkit.Must(c.make(v))
			testkit.Must(0, table.Save(ctx, &file, c.ix, ""))
			loaded := testkit.Must(v.Load(ctx, &file, c.ix, ""))
			testkit.Equal(t, "Len", loaded.Len(), table.Len())
			for p, want := range table.All() {
				if got := loaded.Result(p); got != want {
					t.Fatalf("%d is %v, want %v", p, got, want)
				}
			}
		})
	}
}
