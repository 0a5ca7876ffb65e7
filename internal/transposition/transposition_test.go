package transposition

import (
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func TestEntriesKeepTheirFields(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value, upper := rapid.Int64Range(-1<<30, 1<<30).Draw(t, "value"), rapid.Bool().Draw(t, "upper")
		depth, generation := rapid.IntRange(1, MaxDepth).Draw(t, "depth"), rapid.IntRange(0, Generations-1).Draw(t, "generation")
		work, move := rapid.Int64Min(0).Draw(t, "work"), rapid.IntRange(-1, 2*moveMask).Draw(t, "move")
		for inexact, e := range map[Inexact]Entry{
			0:             Proof(value, upper, work, move),
			Heuristic:     Estimate(value, upper, depth, work, move),
			PathDependent: PathEstimate(value, upper, depth, generation, move),
		} {
			e = e.aged()
			bound, open := e.Bounds()
			if upper {
				bound, open = open, -bound
			}
			switch {
			case e.Inexact() != inexact || e.rank() == 0 || bound != value || open < Infinity/2,
				e.Move() != move && (move < moveMask || e.Move() != -1),
				inexact != 0 && e.Depth() != depth,
				inexact == PathDependent && e.Generation() != generation:
				t.Fatalf("the entry of kind %d is %#x", inexact, e)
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
		"too far off":   {Proof(-maxSpan, false, 1, 0), Proof(0, true, 1, 0), -far, 0},
		"an estimate":   {Estimate(-3, false, 1, 1, 0), Proof(4, true, 1, 0), -far, 4},
	} {
		if lo, hi := c.fresh.Merge(c.old).Bounds(); max(lo, -far) != c.lo || hi != c.hi {
			t.Errorf("%s: %d to %d", why, lo, hi)
		}
	}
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

func TestKeysWithOneHashStayApart(t *testing.T) {
	for _, hash := range []uint64{0, 0x0123456789abcdef} {
		for _, shared := range []bool{false, true} {
			table := New[int](nil, 0)
			table.Shared = shared
			for key := range 2 * ways {
				if table.Find(hash, &key) != 0 {
					t.Errorf("%d is found before it is stored", key)
				}
				table.Store(hash, &key, entryOf(key))
				if numberOf(table.Find(hash, &key)) != key {
					t.Errorf("%d is not found", key)
				}
			}
		}
	}
}

func TestHeadsAgreeWithTheirEntries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var b bucket[int]
		var h heads
		var entries [ways]Entry
		for range rapid.IntRange(0, 8).Draw(t, "stores") {
			value, size := rapid.Int64Range(-1<<30, 1<<30).Draw(t, "value"), rapid.IntRange(0, 20).Draw(t, "size")
			e := rapid.SampledFrom([]Entry{Proof(value, true, 1<<size, 300), PathEstimate(value, false, size, 7, 2)}).Draw(t, "entry")
			way := rapid.IntRange(0, ways-1).Draw(t, "way")
			entries[way] = e | Entry(rapid.IntRange(0, tagMask).Draw(t, "tag"))
			h = b.put(h, way, entries[way])
		}
		hash := rapid.Uint64().Draw(t, "hash")
		var tagged uint64
		weakest := 0
		for way, e := range entries {
			testkit.Equal(t, "an entry", b.entry(h, way), e)
			if uint64(e)&tagMask == hash&tagMask {
				tagged |= 1 << (16*way + 4)
			}
			if e.rank() < entries[weakest].rank() {
				weakest = way
			}
		}
		testkit.Equal(t, "the tagged ways", h.tagged(hash), tagged)
		testkit.Equal(t, "the weakest way", b.weakest(h), weakest)
	})
}

func TestWorkIsKeptButNotForEver(t *testing.T) {
	// outlasts reports whether an entry is still there after some of the cheapest, if it is used once in so many.
	outlasts := func(e Entry, cheap, useOdds int) bool {
		table, key := New[int](nil, 0), -1
		table.Store(table.Hash(&key), &key, e)
		for n := range cheap {
			table.Store(table.Hash(&n), &n, entryOf(1))
			if n%useOdds == useOdds-1 {
				table.Find(table.Hash(&key), &key)
			}
		}
		return table.Find(table.Hash(&key), &key) != 0
	}
	dear := Proof(7, false, 1<<40, 0)
	testkit.Equal(t, "a dear entry after 50", outlasts(dear, 50, 1e6), true)
	testkit.Equal(t, "a dear entry after 2000", outlasts(dear, 2000, 1e6), false)
	testkit.Equal(t, "a cheap entry that is in use", outlasts(entryOf(1), 1000, 2), true)
}

func TestGrowingAndShrinking(t *testing.T) {
	const limit, keys = 3_000_000, 20_000
	budget := job.NewBudget(limit, "")
	before, table := testkit.LiveHeap(), New[string](budget, 0)
	spell := func(n int) string { return "a key of some length, " + strconv.Itoa(n) }
	check := func(limit int64, least int) {
		t.Helper()
		found := 0
		for n := range keys {
			key := spell(n)
			if got := numberOf(table.Find(table.Hash(&key), &key)); got == n {
				found++
			} else if got != -1 {
				t.Fatalf("%d has the entry of %d", n, got)
			}
		}
		bytes, heap := table.Bytes(), testkit.LiveHeap()-before
		if found < least || bytes > limit || bytes != budget.Limit()-budget.Free() || heap > bytes+20_000 || heap < bytes*8/10-20_000 {
			t.Errorf("%d entries in %d bytes, counted as %d", found, heap, bytes)
		}
	}
	for n := range keys {
		key := spell(n)
		table.Count(table.Store(table.Hash(&key), &key, entryOf(n)))
		table.Grow(limit, func() {})
	}
	check(limit, keys*8/10)
	for table.Bytes() > limit/10 {
		table.Shrink()
	}
	check(limit/10, keys/20)
	for table.Shrink() {
	}
	check(100, 0)
}

func TestWorkersSeeNoTornEntry(t *testing.T) {
	table := New[[3]int](nil, 0)
	table.Shared = true
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := range 20_000 {
				n := (i*7 + worker) % (ways + 3)
				key := [3]int{n, n, n}
				if got := numberOf(table.Find(0, &key)); got != n && got != -1 {
					t.Errorf("%d has the entry of %d", n, got)
				}
				table.Store(0, &key, entryOf(n))
			}
		})
	}
	workers.Wait()
}
