package heapseq

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

// extendToPoll extends s, but stops at the k-th poll. It reports whether there were so many.
func extendToPoll(s *Sequence, c job.Config, last, k int) (stopped bool) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var polls atomic.Int64
	return extend(job.Watch(ctx, func() {
		if polls.Add(1) == int64(k) {
			cancel()
		}
	}), s, c, last) != nil
}

func TestStopAtEveryPoll(t *testing.T) {
	stride := 1
	if testing.Short() {
		stride = 17
	}
	// These prove a period, start a second block, widen their sets and never split.
	for code, last := range map[string]int{"0.77": 200, "0.106": 1000, "0.564": 300, "grundy": 150, "0.3003030000003": 100} {
		want := slowValues(code, last)
		for k := 1; ; k += stride {
			s := New(gameOf(code))
			if !extendToPoll(s, job.Config{}, last, k) {
				break
			}
			if d := difference(s, want) + finish(s, job.Config{}, want); d != "" {
				t.Fatalf("%s, stopped at poll %d: %s", code, k, d)
			}
		}
	}
}

// Longer runs have too many polls to start afresh at each, so one run is stopped again and again.
func TestStopAgainAndAgain(t *testing.T) {
	last := 6000
	if testing.Short() {
		last = 3000
	}
	codes := []string{"0.6", "0.564", "0.161", "grundy"}
	slow := map[string][]int{}
	for _, code := range codes {
		slow[code] = slowValues(code, last)
	}
	rapid.Check(t, func(t *rapid.T) {
		code, c := rapid.SampledFrom(codes).Draw(t, "code"), job.Config{Workers: rapid.IntRange(1, 3).Draw(t, "workers")}
		s := New(gameOf(code))
		for _, k := range rapid.SliceOfN(rapid.IntRange(1, 2000), 30, 60).Draw(t, "polls") {
			extendToPoll(s, c, last, k)
		}
		if d := finish(s, c, slow[code]); d != "" {
			t.Fatal(d)
		}
	})
}

// The budget starts all but full, and opens so slowly that it refuses charge after charge.
func TestStopAtEveryCharge(t *testing.T) {
	const limit = 64 << 20
	for _, code := range []string{"0.6", "0.564", "0.106", "0.3003030000003"} {
		want := slowValues(code, 3000)
		s, c := New(gameOf(code)), job.Config{Budget: job.NewBudget(limit, ""), Workers: 2}
		var ballast job.Account
		ballast.Take(c.Budget, limit)
		for {
			err := extend(context.Background(), s, c, len(want)-1)
			if err == nil {
				break
			}
			if d := difference(s, want); d != "" || !errors.Is(err, job.ErrLimit) {
				t.Fatalf("%s: %v; %s", code, err, d)
			}
			ballast.Give(c.Budget, 32+(limit-ballast.Held())/100)
		}
		if d := finish(s, c, want); d != "" {
			t.Errorf("%s: %s", code, d)
		}
	}
}

func TestAccountsAgainstTheHeap(t *testing.T) {
	takes := make([]int, 50_000)
	for i := range takes {
		takes[i] = 20_000*(i+1) + i%2
	}
	for name, c := range map[string]struct {
		game *Game
		last int
	}{
		"few rare heaps":  {gameOf("0.106"), 300_000},
		"many rare heaps": {gameOf("0.76"), 7000},
		"a period":        {gameOf("0.356"), 20_000},
		"many takes":      {subtraction(takes...), 100_000},
	} {
		s, budget := New(c.game), job.NewBudget(0, "")
		before := testkit.LiveHeap()
		compare := func() {
			// The allocator rounds a slice up to a size class, or to pages.
			live, charged := testkit.LiveHeap()-before, budget.Limit()-budget.Free()
			if slack := 12<<10 + charged/12; live > charged+slack || live < charged-slack {
				t.Fatalf("%s: %d bytes are live and %d are charged, at %d heaps", name, live, charged, s.values.Len())
			}
		}
		polls, next := 0, 1
		err := extend(job.Watch(context.Background(), func() {
			polls++
			if polls == next {
				next += next/3 + 1
				compare()
			}
		}), s, job.Config{Budget: budget}, c.last)
		if err != nil {
			t.Fatal(err)
		}
		compare()
		if _, period := s.Period(); period > 0 && budget.Limit()-budget.Free() > 2*int64(c.last) {
			t.Errorf("%s: more than the values is kept after the proof", name)
		}
	}
}
