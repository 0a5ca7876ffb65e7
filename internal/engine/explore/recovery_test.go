package explore_test

import (
	"context"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// everyStop calls ask with a new Solver for each way to stop it: by the context at each poll, and by a
// panic and by a refusal at each call of the rules. After each stop it has check look at that Solver.
func everyStop[S comparable](g cgt.Game[S], opts cgt.Options[S], ask func(context.Context, *cgt.Solver[S]) error, check func(*cgt.Solver[S])) {
	for k := 1; ; k++ {
		v := cgt.NewSolver(g, &opts)
		if ask(testkit.StopAtPoll(k), v) == nil {
			break
		}
		_ = ask(testkit.StopAtPoll(1+k%7), v) // a second stop, perhaps while it tidies up after the first
		check(v)
	}
	for _, reason := range []any{"boom", cgt.ErrLimit} {
		for k, stopped := 1, true; stopped; k++ {
			fuse := k
			v := cgt.NewSolver[S](fused[S]{g, func() {
				fuse--
				if fuse == 0 {
					panic(reason)
				}
			}}, &opts)
			testkit.PanicOf(func() { _ = ask(ctx, v) })
			stopped, fuse = fuse == 0, -1
			check(v)
		}
	}
}

type fused[S comparable] struct {
	cgt.Game[S]
	tick func()
}

func (g fused[S]) Over(s S) (cgt.Outcome, bool) {
	g.tick()
	return g.Game.Over(s)
}

func (g fused[S]) AppendMoves(dst []S, s S) []S {
	g.tick()
	return g.Game.AppendMoves(dst, s)
}

// checkSolver asks for every move and outcome. The player comes first, since a question could mend what it needs.
func checkSolver(t testkit.Reporter, g testgames.Graph, want map[int]cgt.Result, v *cgt.Solver[int]) {
	t.Helper()
	player := v.Player(testkit.Seeded(1))
	for n := range g.Moves {
		if g.LiveMoves(n) == nil {
			continue
		}
		own, left := want[n].Outcome, want[testkit.Must(player(ctx, n))].Outcome
		if own == cgt.Win && left != cgt.Loss || own != cgt.Loss && left == cgt.Win {
			t.Fatalf("from %d, a %v, the player leaves a %v in %v", n, own, left, g)
		}
	}
	for n := range g.Moves {
		if got := testkit.Must(v.Outcome(ctx, n)); got != want[n].Outcome {
			t.Fatalf("Outcome(%d) = %v, want %v in %v", n, got, want[n].Outcome, g)
		}
	}
}

func checkOutcomeStops(t testkit.Reporter, g testgames.Graph, opts cgt.Options[int]) {
	want := testgames.SlowSolve(g)
	everyStop(g, opts, func(ctx context.Context, v *cgt.Solver[int]) error {
		return testkit.ErrOf(v.WinningMoves(ctx, len(g.Moves)-1))
	}, func(v *cgt.Solver[int]) { checkSolver(t, g, want, v) })
}

func TestOutcomesAreSoundAfterEveryStop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkOutcomeStops(t, testgames.DrawGraph(t), cgt.Options[int]{}) })
}

// The ring is long enough that its draws are recorded in several steps.
func TestPlayerKeepsADrawAfterEveryStop(t *testing.T) {
	const n = 2*4096 + 10
	ring := testgames.Graph{Moves: make([][]int, n+1), Ends: map[int]cgt.Outcome{n: cgt.Win}}
	for i := range n {
		ring.Moves[i] = []int{(i + n - 1) % n, n}
	}
	polls := 0
	testkit.Must(cgt.NewSolver(ring, nil).Outcome(job.Watch(ctx, func() { polls++ }), 0))
	for k := polls - 12; k <= polls; k++ {
		v := cgt.NewSolver(ring, nil)
		testkit.WantError(t, testkit.ErrOf(v.Outcome(testkit.StopAtPoll(k), 0)), context.Canceled)
		player := v.Player(nil)
		for s := 1; s < n; s++ {
			if move := testkit.Must(player(ctx, s)); move != s-1 {
				t.Fatalf("after a stop at poll %d of %d, the player moves from %d to %d", k, polls, s, move)
			}
		}
	}
}

func TestGrundyValuesAreSoundAfterEveryStop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawSums(t, 9)
		want, opts := g.slowValues(), cgt.Options[sum]{AppendParts: g.appendParts}
		start := g.drawSum(t)
		if rapid.Bool().Draw(t, "whole") {
			opts.AppendParts, start = nil, sum{min(len(g)-1, 4)}
		}
		everyStop(g, opts, func(ctx context.Context, v *cgt.Solver[sum]) error {
			return testkit.ErrOf(v.Grundy(ctx, start))
		}, func(v *cgt.Solver[sum]) {
			for part := min(len(g), 6) - 1; part >= 0; part-- {
				if got := testkit.Must(v.Grundy(ctx, sum{part})); got != want[part] {
					t.Fatalf("Grundy(%d) = %d, want %d", part, got, want[part])
				}
			}
		})
	})
}
