package cgt_test

import (
	"math"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func TestMex(t *testing.T) {
	equal(t, "mexes", []int{cgt.Mex[int](), cgt.Mex(1, 2), cgt.Mex(2, 0, -1, 1, 1), cgt.Mex[uint64](0, math.MaxUint64), cgt.Mex[int8](-128, 0)}, []int{0, 0, 3, 1, 1})
}

func TestGrundyErrors(t *testing.T) {
	whole := func(dst []int, n int) []int { return append(dst, n) }
	for _, parts := range []func([]int, int) []int{nil, whole} {
		g := testgames.Graph{Moves: [][]int{{1}, {2}, {1}, nil, {3, 5}, nil, {3}}, Ends: map[int]cgt.Outcome{5: cgt.Draw}}
		solver := cgt.NewSolver(g, &cgt.Options[int]{AppendParts: parts})
		for range 2 {
			err := testkit.ErrOf(solver.Grundy(ctx, 0))
			testkit.WantError(t, err, cgt.ErrCycle)
			testgames.WantPosition(t, err, 1)
			err = testkit.ErrOf(solver.Grundy(ctx, 4))
			testkit.WantError(t, err, cgt.ErrNotNormalPlay, "draw")
			testgames.WantPosition(t, err, 5)
			equal(t, "a value that meets neither", must(solver.Grundy(ctx, 6)), 1)
		}
	}
	for _, g := range []cgt.Game[cgt.Heaps]{cgt.Nim{Misere: true}, cgt.Misere(cgt.Nim{})} {
		solver := cgt.NewSolver(g, &cgt.Options[cgt.Heaps]{AppendParts: cgt.SplitHeaps})
		testkit.WantError(t, testkit.ErrOf(solver.Outcome(ctx, cgt.NewHeaps(1, 1))), cgt.ErrNotNormalPlay)
		testkit.WantError(t, testkit.ErrOf(solver.WinningMoves(ctx, cgt.NewHeaps(0))), cgt.ErrNotNormalPlay)
	}
}

func TestNimByParts(t *testing.T) {
	g, h := cgt.Nim{}, cgt.NewHeaps(300, 0, 512, 77, 77, 900)
	solver := cgt.NewSolver(g, &cgt.Options[cgt.Heaps]{AppendParts: cgt.SplitHeaps})
	equal(t, "Grundy", must(solver.Grundy(ctx, h)), 300^512^900)
	equal(t, "WinningMoves", must(solver.WinningMoves(ctx, h)), g.WinningMoves(h))
	equal(t, "a game", must(cgt.Play(ctx, g, h, solver.Player(nil), g.Player(nil))).Outcome, cgt.Win)
}
