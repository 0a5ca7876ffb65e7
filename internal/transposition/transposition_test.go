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
		table, recent := New[int](), NewRecent[int](1<<10)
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

func TestWorkIsKeptButNotForEver(t *testing.T) {
	table, dear := New[int](), -1
	table.Store(table.Hash(&dear), &dear, Proof(7, false, 1<<40, 0), new(Tally))
	lasted := 0
	for ; table.Find(table.Hash(&dear), &dear) != 0 && lasted < 10_000; lasted++ {
		table.Store(table.Hash(&lasted), &lasted, entryOf(1), new(Tally))
	}
	if lasted < 100 || lasted > 1000 {
		t.Errorf("the dearest entry outlasts %d of the cheapest", lasted)
	}
}

func TestGrowingAndShrinking(t *testing.T) {
	const limit, keys = 3_000_000, 20_000
	before, table := testkit.LiveHeap(), New[string]()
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
		table.Store(table.Hash(&key), &key, entryOf(n), &gained)
	}
	table.Settle(&gained)
	check(limit, keys*8/10)
	table.Shrink(limit/10, func() {})
	check(limit/10, keys/20)
	table.Shrink(100, func() {})
	check(100, 0)
}

func TestWorkersSeeNoTornEntry(t *testing.T) {
	table := New[[3]int]()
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
