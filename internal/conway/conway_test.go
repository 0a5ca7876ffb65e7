package conway

import (
	"errors"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// The arithmetic is tested against its twin in package partizan. These tests reach what users cannot.

func within(t *testing.T, u *Universe, work func()) {
	t.Helper()
	if err := u.Do(t.Context(), work); err != nil {
		t.Fatal(err)
	}
}

// sample returns some hundred games, most with equal stops.
func (u *Universe) sample() (games []Ref) {
	seeds := []Ref{Number(-dyadic.One), Number(dyadic.One)}
	for _, s := range []UpStar{{}, {0, 1}, {0, 2}, {0, 5}, {1, 0}, {-1, 1}, {1, 3}, {-2, 0}, {3, 1}} {
		seeds = append(seeds, u.NUS(0, s))
	}
	for _, left := range seeds {
		for _, right := range seeds {
			g := u.Between(left, right)
			games = append(games, g, u.Between(Number(0), g), u.Add(g, left))
		}
	}
	return games
}

func slowLeq(g, h Value) bool {
	for _, o := range g.Options(Left) {
		if slowLeq(h, o) {
			return false
		}
	}
	for _, o := range h.Options(Right) {
		if slowLeq(o, g) {
			return false
		}
	}
	return true
}

func TestProbesAreTrue(t *testing.T) {
	u := NewUniverse(0, nil)
	within(t, u, func() {
		for _, g := range u.sample() {
			for i, p := range probes {
				over, under := slowLeq(u.Value(g), NUSValue(g.leftStop(), p)), slowLeq(NUSValue(g.rightStop(), p), u.Value(g))
				if over != (g.over()>>i&1 == 1) || under != (g.under()>>i&1 == 1) {
					t.Fatalf("%+v is wrong about the probe %+v", g, p)
				}
			}
		}
	})
}

func TestCandidatesAreNumberedAgain(t *testing.T) {
	want, u := NewUniverse(0, nil), NewUniverse(0, nil)
	within(t, want, func() { want.sample() })
	u.candidates = maxShapes - 3
	within(t, u, func() { u.sample() })
	if u.candidates > want.candidates || u.shapes.Height != want.shapes.Height {
		t.Errorf("got %d shapes and the candidate %d, want %d shapes", u.shapes.Height, u.candidates, want.shapes.Height)
	}
}

func TestShapesWithOneHashStayApart(t *testing.T) {
	u := NewUniverse(0, nil)
	within(t, u, func() {
		intern := func(n dyadic.Number) Ref {
			left, right := []Ref{Number(n)}, []Ref{Number(-n)}
			return u.intern(7, standAtZero(boundsOf(left, right), left, right), left, right)
		}
		if g, h := intern(1), intern(2); g.shape == h.shape || intern(1) != g || intern(2) != h {
			t.Errorf("got %+v and %+v", g, h)
		}
	})
}

func TestTableKeepsItsKeysUpToTheLimit(t *testing.T) {
	for _, limit := range []int64{1000, 100_000, 2_000_000} {
		var squares table[uint64, uint64]
		budget, n := job.NewBudget(limit, ""), uint64(1)
		err := job.Catch(func() {
			for ; ; n++ {
				squares.put(budget, n, n*n)
			}
		})
		for key := uint64(1); key <= n; key++ {
			if value, found := squares.get(key); found != (key < n) || found && value != key*key {
				t.Fatalf("after %v, key %d of %d has %d, %v", err, key, n, value, found)
			}
		}
		if squares.release(budget); budget.Free() != limit {
			t.Errorf("%d bytes of %d are free after release", budget.Free(), limit)
		}
	}
}

func TestStarvedCacheIsAnError(t *testing.T) {
	var c orderCache
	j := &job.Job{Config: job.Config{Budget: job.NewBudget(2*bytesOf[comparison](firstEntries), "")}}
	c.start(j)
	if first, second := job.Catch(func() { c.grow(j) }), job.Catch(func() { c.grow(j) }); first != nil || !errors.Is(second, job.ErrLimit) {
		t.Errorf("got the errors %v and %v, want one the second time", first, second)
	}
}

func TestShapeFillsACacheLine(t *testing.T) {
	if size := raw.Size[shape](); size > 64 {
		t.Errorf("a shape takes %d bytes", size)
	}
}

func TestStacksAreCounted(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector makes frames larger")
	}
	const depth = 8000
	// After a collection that finds deep stacks, the runtime would keep large ones in reserve.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	u := NewUniverse(0, nil)
	var small, hot Ref
	within(t, u, func() {
		small, hot = Number(0), u.Between(Number(8*dyadic.One), Number(0))
		for n := range dyadic.Number(depth) {
			small = u.Between(small, u.NUS(0, star))
			hot = u.Between(hot, Number(-4*(n+1)*dyadic.One))
		}
	})
	other, foreign := NewUniverse(0, nil), Value{}
	within(t, other, func() { foreign = other.Value(other.Ref(u.Value(hot))) })
	for name, work := range map[string]func(){
		"Add": func() { u.Add(hot, u.NUS(0, star)) }, "Neg": func() { u.Neg(hot) },
		"Cool": func() { u.Cool(hot, 1) }, "Thermograph": func() { u.Thermograph(hot) },
		"AtomicWeight": func() { u.AtomicWeight(small) }, "Ref": func() { u.Ref(foreign) },
		"Heat": func() { u.Heat(hot, Number(1)) }, "Times": func() { u.Times(hot, Number(dyadic.One)) },
		"Nimber": func() { u.Add(hot, u.NUS(0, UpStar{Star: 9})) },
	} {
		levelBytes := memoLevel
		if name == "Nimber" {
			levelBytes = 2 * memoLevel
		}
		var before, now runtime.MemStats
		var peak uint64
		runtime.GC()
		runtime.ReadMemStats(&before)
		polls := 0
		ctx := job.Watch(t.Context(), func() {
			if polls++; polls%200 == 0 && polls < 10*depth {
				runtime.ReadMemStats(&now)
				peak = max(peak, now.StackInuse)
			}
		})
		err := u.Do(ctx, work)
		// No level takes less than 100 bytes, so a smaller figure means that the deepest went unsampled.
		if used := int(peak) - int(before.StackInuse); err != nil || used < 100*depth || used > (depth*levelBytes/usableStack+2)*stackBytes {
			t.Errorf("%s took %d bytes of stack a level, and the error is %v", name, used/depth, err)
		}
	}
}
