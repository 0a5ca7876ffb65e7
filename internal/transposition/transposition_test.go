package transposition

import (
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/testkit"
)

func TestEntriesKeepTheirFields(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value, upper := rapid.Int64Range(-1<<30, 1<<30).Draw(t, "value"), rapid.Bool().Draw(t, "upper")
		depth, era := rapid.IntRange(1, MaxDepth).Draw(t, "depth"), rapid.IntRange(0, Eras-1).Draw(t, "era")
		work, move := rapid.Int64Min(0).Draw(t, "work"), rapid.IntRange(-1, 2*moveMask).Draw(t, "move")
		for doubt, e := range map[Doubt]Entry{
			0:          Proof(value, upper, work, move),
			Unfinished: Estimate(value, upper, depth, work, move),
			Repeated:   Passing(value, upper, depth, era, move),
		} {
			e = e.aged()
			bound, open := e.Bounds()
			if upper {
				bound, open = open, -bound
			}
			switch {
			case e.Doubt() != doubt || e.rank() == 0 || bound != value || open < Infinity/2,
				e.Move() != move && (move < moveMask || e.Move() != -1),
				doubt != 0 && e.Depth() != depth,
				doubt == Repeated && e.Era() != era:
				t.Fatalf("the entry with the doubt %d is %#x", doubt, e)
			}
		}
	})
}

func TestMergeKeepsANearBoundOfAProof(t *testing.T) {
	const far = Infinity / 2
	for why, c := range map[string]struct {
		old, fresh Entry
		lo, hi     int64
	}{
		"a lower bound": {Proof(-3, false, 1, 0), Proof(4, true, 1, 0), -3, 4},
		"an upper one":  {Proof(4, true, 1, 0), Proof(4, false, 1, 0), 4, 4},
		"the same side": {Proof(9, true, 1, 0).Merge(Proof(1, false, 1, 0)), Proof(5, true, 1, 0), 1, 5},
		"too far off":   {Proof(-maxReach, false, 1, 0), Proof(0, true, 1, 0), -far, 0},
		"an estimate":   {Estimate(-3, false, 1, 1, 0), Proof(4, true, 1, 0), -far, 4},
	} {
		if lo, hi := c.fresh.Merge(c.old).Bounds(); max(lo, -far) != c.lo || hi != c.hi {
			t.Errorf("%s: %d to %d", why, lo, hi)
		}
	}
}

func TestNarrowEntriesSayWhatWideOnesDo(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		near := func(edges ...int) *rapid.Generator[int] {
			return rapid.Custom(func(t *rapid.T) int {
				return rapid.SampledFrom(edges).Draw(t, "edge") + rapid.IntRange(-2, 2).Draw(t, "off")
			})
		}
		value, upper := int64(near(-1<<29, -1024, -512, 0, 512, 1024, 1<<29).Draw(t, "value")), rapid.Bool().Draw(t, "upper")
		reach, move := near(3, 63, 128, MaxDepth-2).Draw(t, "reach"), near(1, 31, 64).Draw(t, "move")
		opposite := value + int64(reach)
		if upper {
			opposite = value - int64(reach)
		}
		proof := Proof(value, upper, 99, move)
		for _, e := range []Entry{
			proof, proof.Merge(Proof(opposite, !upper, 1, 0)), Estimate(value, upper, reach, 99, move), Passing(value, upper, reach, 7, move),
		} {
			n, fits := narrow(e)
			if want := -512 <= value && value < 512 && move < 31 && (reach < 63 || e.Doubt() == 0); fits != want || n >= 1<<32 {
				t.Fatalf("%#x narrows to %#x, %v", e, n, fits)
			}
			if e.Doubt() == 0 && reach >= 63 {
				e = proof
			}
			if fits && widen(n) != e {
				t.Fatalf("%#x comes back as %#x", e, widen(n))
			}
		}
	})
}

func TestATableWidensForAnEntryThatItRefused(t *testing.T) {
	const limit = 1 << 20
	table, key, large := New[int64](false), int64(1), Proof(1<<20, false, 1, 0)
	table.Grow(limit, limit, func() {})
	var gained Tally
	table.Store(table.Hash(&key), &key, large, &gained)
	if e := table.Find(table.Hash(&key), &key); e != 0 || !gained.Refused {
		t.Errorf("the narrow table has %#x, and the tally is %v", e, gained)
	}
	narrowBuckets := table.buckets
	table.Settle(&gained)
	table.Grow(limit, limit, func() {})
	table.Store(table.Hash(&key), &key, large, &gained)
	if numberOf(table.Find(table.Hash(&key), &key)) != 1<<20 || gained.Refused || table.Bytes() > limit || narrowBuckets < table.buckets*5/4 {
		t.Errorf("the wide table has %d buckets in %d bytes, after %d narrow ones; the tally is %v", table.buckets, table.Bytes(), narrowBuckets, gained)
	}
}

// inBothWidths runs a test on narrow tables and on wide ones.
func inBothWidths(t *testing.T, test func(t *testing.T, wide bool)) {
	t.Run("narrow", func(t *testing.T) { test(t, false) })
	t.Run("wide", func(t *testing.T) { test(t, true) })
}

// entryOf returns the entry that the tests give a number.
func entryOf(n int) Entry { return Proof(int64(n), false, int64(n%1000), -1) }

// numberOf is its inverse, and gives -1 for no entry.
func numberOf(e Entry) int {
	if e == 0 {
		return -1
	}
	lo, _ := e.Bounds()
	return int(lo)
}

func TestKeysWithOneHashStayApart(t *testing.T) { inBothWidths(t, keysWithOneHashStayApart) }

func keysWithOneHashStayApart(t *testing.T, wide bool) {
	for _, hash := range []uint64{0, 0x0123456789abcdef} {
		table, recent := New[int](wide), NewRecent[int](1<<10)
		for key := range 5 {
			if table.Find(hash, &key) != 0 || recent.Find(hash, &key) != 0 {
				t.Errorf("%d is found before it is stored", key)
			}
			table.Store(hash, &key, entryOf(key), new(Tally))
			recent.Store(hash, &key, entryOf(key))
			if numberOf(table.Find(hash, &key)) != key || numberOf(recent.Find(hash, &key)) != key {
				t.Errorf("%d is not found", key)
			}
		}
	}
}

func TestWorkIsKeptButNotForEver(t *testing.T) { inBothWidths(t, workIsKeptButNotForEver) }

func workIsKeptButNotForEver(t *testing.T, wide bool) {
	table, dear := New[int](wide), -1
	table.Store(table.Hash(&dear), &dear, Proof(7, false, 1<<40, 0), new(Tally))
	lasted := 0
	for ; table.Find(table.Hash(&dear), &dear) != 0 && lasted < 10_000; lasted++ {
		table.Store(table.Hash(&lasted), &lasted, entryOf(1), new(Tally))
	}
	if lasted < 100 || lasted > 1000 {
		t.Errorf("the dearest entry outlasts %d of the cheapest", lasted)
	}
}

func TestGrowingAndShrinking(t *testing.T) { inBothWidths(t, growingAndShrinking) }

func growingAndShrinking(t *testing.T, wide bool) {
	const limit, keys = 3_000_000, 20_000
	before, table := testkit.LiveHeap(), New[string](wide)
	spell := func(n int) string { return "a key of some length, " + strconv.Itoa(n) }
	values := keys
	if !wide {
		values = 509 // about all that a narrow entry tells apart
	}
	check := func(limit int64, least int) {
		t.Helper()
		found := 0
		for n := range keys {
			key := spell(n)
			if got := numberOf(table.Find(table.Hash(&key), &key)); got == n%values {
				found++
			} else if got != -1 {
				t.Fatalf("%d has the entry of %d", n, got)
			}
		}
		bytes, heap := table.Bytes(), testkit.LiveHeap()-before
		if found < least || int64(found) != table.held.Entries || bytes > limit || heap > bytes+20_000 || heap < bytes*8/10-20_000 {
			t.Errorf("%d entries, counted as %d, in %d bytes, counted as %d", found, table.held.Entries, heap, bytes)
		}
	}
	var gained Tally
	for n, room := 0, int64(0); n < keys; n++ {
		if gained.Entries >= room {
			table.Settle(&gained)
			room = table.Grow(limit, 0, func() {})
		}
		key := spell(n)
		table.Store(table.Hash(&key), &key, entryOf(n%values), &gained)
	}
	table.Settle(&gained)
	check(limit, keys*8/10)
	table.Shrink(limit/10, func() {})
	check(limit/10, keys/20)
	table.Shrink(100, func() {})
	check(100, 0)
}

func TestWorkersSeeNoTornEntry(t *testing.T) { inBothWidths(t, workersSeeNoTornEntry) }

func workersSeeNoTornEntry(t *testing.T, wide bool) {
	table := New[[3]int](wide)
	table.Shared = true
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := range 20_000 {
				n := (i*7 + worker) % 5
				key := [3]int{n, n, n}
				if got := numberOf(table.Find(0, &key)); got != n && got != -1 {
					t.Errorf("%d has the entry of %d", n, got)
				}
				table.Store(0, &key, entryOf(n), new(Tally))
			}
		})
	}
	workers.Wait()
}
