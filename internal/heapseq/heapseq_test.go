package heapseq

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

// TestMain seeds the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	testkit.Must(0, flag.Set("rapid.checks", "60"))
	os.Exit(m.Run())
}

var anyCode = rapid.OneOf(rapid.StringMatching(`[04]\.[0-7]{0,4}`), rapid.StringMatching(`0\.[0-3]{1,12}`), rapid.StringMatching(`0\.[0-7]{1,3}`),
	rapid.StringMatching(`0\.[0-7]0{20,70}[0-7]`))

// gameOf returns the game of a code such as "0.77", or of "grundy".
func gameOf(code string) *Game {
	if code == "grundy" {
		return &Game{Takes: []Take{{0, LeavesTwo}}, Unequal: true}
	}
	g := new(Game)
	for tokens, digit := range strings.Replace(code, ".", "", 1) {
		if digit != '0' {
			g.Takes = append(g.Takes, Take{tokens, uint8(digit - '0')})
		}
	}
	return g
}

func subtraction(takes ...int) *Game {
	g := new(Game)
	for _, tokens := range takes {
		g.Takes = append(g.Takes, Take{tokens, LeavesNothing | LeavesOne})
	}
	return g
}

func extend(ctx context.Context, s *Sequence, c job.Config, last int) error {
	return job.Run(ctx, c, func(j *job.Job) { s.Extend(j, last) })
}

// difference describes the first thing that s says and the slow values do not, or else returns "".
func difference(s *Sequence, want []int) string {
	for heap := range s.Len() {
		if s.At(heap) != want[heap] {
			return fmt.Sprintf("heap %d has %d, want %d", heap, s.At(heap), want[heap])
		}
	}
	start, period := s.Period()
	for heap := start + period; period > 0 && heap < len(want); heap++ {
		if want[heap] != want[heap-period] {
			return fmt.Sprintf("the period %d from %d fails at heap %d", period, start, heap)
		}
	}
	return ""
}

// finish extends s to the end of the slow values, and describes any difference.
func finish(s *Sequence, c job.Config, want []int) string {
	err := extend(context.Background(), s, c, len(want)-1)
	if _, period := s.Period(); err != nil || period == 0 && s.Len() != len(want) {
		return fmt.Sprintf("%d heaps of %d; %v", s.Len(), len(want), err)
	}
	return difference(s, want)
}

func TestRandomCodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := anyCode.Draw(t, "code")
		want := slowValues(code, 2000+rapid.IntRange(0, 3000).Draw(t, "heaps"))
		s, c := New(gameOf(code)), job.Config{Workers: rapid.IntRange(1, 2).Draw(t, "workers")}
		first := rapid.IntRange(1, len(want)).Draw(t, "first")
		if d := finish(s, c, want[:first]) + finish(s, c, want); d != "" {
			t.Fatal(d)
		}
	})
}

// These run long enough for every way of working: with few rare heaps and with many,
// with late ones, with parity, with several takes, in one byte and in two.
func TestLongRuns(t *testing.T) {
	last := 13_000
	if testing.Short() {
		last = 3500
	}
	for _, code := range []string{"grundy", "0.6", "0.007", "0.106", "0.161", "0.564", "0.376", "0.142", "0.14", "0.76", "0.454", "4.045"} {
		want := slowValues(code, last)
		for _, c := range []job.Config{{}, {Workers: 3}, {Budget: job.NewBudget(3<<20, "")}} {
			if d := finish(New(gameOf(code)), c, want); d != "" {
				t.Errorf("%s with %d workers and %d bytes: %s", code, c.Workers, c.Budget.Limit(), d)
			}
		}
	}
}

// A heap at a time or in one call, the values and the moment of the proof are those of the definition.
func TestEveryLength(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := anyCode.Draw(t, "code")
		want, stepped := slowValues(code, 260), New(gameOf(code))
		for n := 1; n <= len(want); n++ {
			wantStart, wantPeriod := slowPeriod(code, want[:n])
			for _, s := range []*Sequence{stepped, New(gameOf(code))} {
				d := finish(s, job.Config{}, want[:n])
				if start, period := s.Period(); d != "" || start != wantStart || period != wantPeriod {
					t.Fatalf("with %d heaps: the period %d from %d, want %d from %d; %s", n, period, start, wantPeriod, wantStart, d)
				}
			}
		}
	})
}

func TestLongCode(t *testing.T) {
	code := "0." + strings.Repeat("7", 100) + strings.Repeat("0", 899) + "4"
	if d := finish(New(gameOf(code)), job.Config{}, slowValues(code, 1200)); d != "" {
		t.Error(d)
	}
}

func TestFourByteValues(t *testing.T) {
	// In Nim a heap is its own value, so the heaps that fit two bytes need no computing.
	want := make([]int, 1<<16+3)
	for heap := range want {
		want[heap] = heap
	}
	nim := subtraction(want[1:]...)
	narrow := &array[uint16]{game: nim}
	for _, value := range want[:1<<16-3] {
		narrow.g = append(narrow.g, uint16(value))
	}
	s := New(nim)
	s.values = narrow
	if d := finish(s, job.Config{}, want); d != "" {
		t.Errorf("Nim: %s", d)
	}

	officers := gameOf("0.6")
	s = New(officers)
	s.values = &array[uint32]{game: officers, g: make([]uint32, 1)}
	if d := finish(s, job.Config{}, slowValues("0.6", 4000)); d != "" {
		t.Errorf("Officers: %s", d)
	}
}

// Every loop polls as it goes, so the polls count the work.
func TestSmallCallsCostAsOneLarge(t *testing.T) {
	const last = 20_000
	var squares []int
	for k := 1; k <= 60; k++ {
		squares = append(squares, k*k)
	}
	for name, game := range map[string]*Game{"squares": subtraction(squares...), "0.6": gameOf("0.6"), "0.106": gameOf("0.106"), "grundy": gameOf("grundy")} {
		polls := func(step int) (count int) {
			ctx, s := job.Watch(context.Background(), func() { count++ }), New(game)
			for heap := 0; heap <= last; heap += step {
				if err := extend(ctx, s, job.Config{}, heap); err != nil || s.Len() != heap+1 {
					t.Fatalf("%s to %d: %d heaps, %v", name, heap, s.Len(), err)
				}
			}
			return count
		}
		if small, large := polls(1), polls(last); small > large+large/4 {
			t.Errorf("%s: %d polls a heap at a time, and %d in one call", name, small, large)
		}
	}
}
