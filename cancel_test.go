package cgt_test

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// spy is a game, an indexer and a file on the numbers below n. Each call of any of them is a tick.
// Its positions have many moves, some to ends past n, so that every loop over moves is long.
type spy struct {
	n      int
	cyclic bool
	tick   func()
	file   bytes.Buffer
}

func (s *spy) Over(p int) (cgt.Outcome, bool) { s.tick(); return cgt.Loss, p == s.n }
func (s *spy) Len() int                       { return s.n }
func (s *spy) Index(p int) (int, bool)        { s.tick(); return p, p < s.n }
func (s *spy) At(i int) (int, bool)           { s.tick(); return i, true }
func (s *spy) itself(p int) int               { s.tick(); return p }
func (s *spy) parts(dst []int, p int) []int   { s.tick(); return append(dst, p) }
func (s *spy) Write(p []byte) (int, error)    { s.tick(); return s.file.Write(p) }
func (s *spy) Read(p []byte) (int, error)     { s.tick(); return s.file.Read(p[:1]) }

func (s *spy) AppendMoves(dst []int, p int) []int {
	s.tick()
	for to := range s.n {
		if to < p && p < s.n || s.cyclic && to == p {
			dst = append(dst, to)
		}
	}
	if p == 1 {
		dst = append(dst, slices.Repeat([]int{s.n}, s.n)...)
	}
	return dst
}

func (s *spy) unmoves(dst []int, p int) []int {
	s.tick()
	for from := range s.n {
		if from > p || s.cyclic && from == p {
			dst = append(dst, from)
		}
	}
	return dst
}

// After a cancellation at any call of the user's code, no loop goes on calling it.
func TestEveryLoopPolls(t *testing.T) {
	const n, few = 24, 8
	table := must(cgt.Solve(ctx, &spy{n: n, tick: func() {}}, n-1))
	type solver = *cgt.Solver[int]
	for name, call := range map[string]func(context.Context, solver, *spy) error{
		"Outcome":      func(ctx context.Context, v solver, _ *spy) error { return testkit.ErrOf(v.Outcome(ctx, n-1)) },
		"WinningMoves": func(ctx context.Context, v solver, _ *spy) error { return testkit.ErrOf(v.WinningMoves(ctx, n-1)) },
		"Grundy":       func(ctx context.Context, v solver, _ *spy) error { return testkit.ErrOf(v.Grundy(ctx, n-1)) },
		"Player":       func(ctx context.Context, v solver, _ *spy) error { return testkit.ErrOf(v.Player(nil)(ctx, n-1)) },
		"Solve":        func(ctx context.Context, v solver, _ *spy) error { return testkit.ErrOf(v.Solve(ctx, n-1)) },
		"Tabulate":     func(ctx context.Context, v solver, s *spy) error { return testkit.ErrOf(v.Tabulate(ctx, s)) },
		"a Range": func(ctx context.Context, v solver, _ *spy) error {
			return testkit.ErrOf(v.Tabulate(ctx, cgt.Range(0, n)))
		},
		"GrundyValues": func(ctx context.Context, v solver, s *spy) error { return testkit.ErrOf(v.GrundyValues(ctx, s)) },
		"Save and Load": func(ctx context.Context, v solver, s *spy) error {
			return errors.Join(table.Save(ctx, s, s, ""), testkit.ErrOf(v.Load(ctx, s, s, "")))
		},
	} {
		for variant := range 6 {
			for k, ticks := 1, 1; ticks > 0; k += 1 + k/8 {
				cancellable, cancel := context.WithCancel(ctx)
				ticks = -k
				s := &spy{n: n, cyclic: variant >= 4, tick: func() {
					ticks++
					if ticks == 0 {
						cancel()
					}
				}}
				opts := []cgt.Options[int]{
					{}, {Representative: s.itself}, {AppendParts: s.parts}, {AppendUnmoves: s.unmoves, FromLosses: true}, {}, {AppendUnmoves: s.unmoves},
				}[variant]
				err := call(job.Watch(cancellable, func() {}), cgt.NewSolver(s, &opts), s)
				cancel()
				if ticks > few {
					t.Fatalf("%s, variant %d: %d calls came after a cancellation at call %d; %v", name, variant, ticks, k, err)
				}
				ticks++ // so that a call which was cancelled at all is followed by another
			}
		}
	}
}

// goroutinesEnd waits, after a test, for the goroutines that it started.
func goroutinesEnd(t *testing.T) {
	t.Helper()
	before := runtime.NumGoroutine()
	t.Cleanup(func() {
		for yields := 0; runtime.NumGoroutine() > before; yields++ {
			if yields == 10_000_000 {
				t.Fatalf("%d goroutines, up from %d", runtime.NumGoroutine(), before)
			}
			runtime.Gosched()
		}
	})
}

func TestCancellationStopsEveryWorker(t *testing.T) {
	const n = 40_000
	for name, call := range calls(n) {
		t.Run(name, func(t *testing.T) {
			goroutinesEnd(t)
			cancellable, cancel := context.WithCancel(job.Watch(ctx, func() {}))
			var late atomic.Int64
			g := testgames.Hooked{Game: trap(n/2, cancel), Hook: func() {
				if cancellable.Err() != nil {
					late.Add(1)
				}
			}}
			testkit.WantError(t, call(cancellable, g, cgt.Options[int]{}), context.Canceled)
			if late.Load() > 3 {
				t.Errorf("%d positions were looked at after the cancellation", late.Load())
			}
			testkit.WantError(t, call(cancellable, testgames.Countdown, cgt.Options[int]{}), context.Canceled)
		})
	}
}

// The game is too long to end, so each call goes on until it has reported twice.
func TestProgress(t *testing.T) {
	const n = 1 << 29
	for name, call := range map[string]func(context.Context, *cgt.Solver[int]) error{
		"Outcome": func(ctx context.Context, v *cgt.Solver[int]) error { return testkit.ErrOf(v.Outcome(ctx, n)) },
		"Grundy":  func(ctx context.Context, v *cgt.Solver[int]) error { return testkit.ErrOf(v.Grundy(ctx, n)) },
		"Solve":   func(ctx context.Context, v *cgt.Solver[int]) error { return testkit.ErrOf(v.Solve(ctx, n)) },
		"Tabulate": func(ctx context.Context, v *cgt.Solver[int]) error {
			return testkit.ErrOf(v.Tabulate(ctx, cgt.Range(0, n)))
		},
	} {
		cancellable, cancel := context.WithCancel(ctx)
		var reports []cgt.Progress // the race detector sees two calls at once
		testkit.WantError(t, call(cancellable, cgt.NewSolver(testgames.Countdown, &cgt.Options[int]{Workers: 3, Progress: func(p cgt.Progress) {
			reports = append(reports, p)
			if len(reports) > 1 && p.Done > 0 {
				cancel()
			}
		}})), context.Canceled)
		cancel()
		for i, p := range reports {
			if i > 0 && p.Done < reports[i-1].Done || p.Done > n || (p.Total == n) != (name == "Tabulate") {
				t.Errorf("%s reports %v", name, reports)
			}
		}
	}
}
