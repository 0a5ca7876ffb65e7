package explore_test

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// layeredGraph has moves within a layer and to the one below, and ends of all kinds, of which one in endEvery says so.
func layeredGraph(seed uint64, layers, width, endEvery int) testgames.Graph {
	rng, n := testkit.Seeded(seed), layers*width
	g := testgames.Graph{Moves: make([][]int, n), Ends: map[int]cgt.Outcome{}}
	kinds := []cgt.Outcome{cgt.Win, cgt.Loss, cgt.Win, cgt.Draw, cgt.Win, cgt.Unknown}[:2+2*rng.IntN(3)]
	for node := range n {
		if rng.IntN(endEvery) == 0 {
			g.Ends[node] = kinds[rng.IntN(len(kinds))]
		}
		lowest := max(node/width-1, 0) * width
		for range rng.IntN(10) {
			g.Moves[node] = append(g.Moves[node], lowest+rng.IntN(node/width*width+width-lowest))
		}
	}
	return g
}

func TestSolveUnderEveryLimitAgainstDefinition(t *testing.T) {
	for seed := range uint64(testkit.Size(12, 2)) {
		g := layeredGraph(seed, 1+int(seed%3)*4, 16_000/(1+int(seed%3)*4), []int{2, 15}[seed%2])
		if seed%6 == 5 {
			g = testgames.RandomGraph(seed, 16_000, 6, int(seed/6)*500, 60) // long lines of play, and few cycles or none
		}
		var starts []int
		for i := range 50 {
			starts = append(starts, len(g.Moves)-1-i)
		}
		want, workers := testgames.SlowReach(g, testgames.SlowSolve(g), starts), 1+int(seed/2%3)
		for limit := int64(3 << 20); ; limit = limit * 3 / 4 {
			table, err := cgt.NewSolver(g, &cgt.Options[int]{MaxMemory: limit, Workers: workers}).Solve(ctx, starts...)
			if errors.Is(err, cgt.ErrLimit) && limit < int64(30*len(want)+workers*(160<<10)) {
				break
			}
			testgames.SameResults(t, fmt.Sprintf("seed %d in %d bytes", seed, limit), testkit.Must(table, err), want)
		}
	}
}

func TestSolveIsLean(t *testing.T) {
	testkit.Long(t)
	const n = 1 << 19
	const start = 63 << 12 // of the chase, with the quarry in the far corner
	for name, g := range map[string]cgt.Game[int]{
		"cycles": testgames.Chase{SideBits: 3},
		"layers": cgt.NormalPlay(func(dst []int, p int) []int {
			for next := 2*p + 1; next < min(2*p+4, n); next++ {
				dst = append(dst, next)
			}
			return dst
		}),
	} {
		want := testkit.Must(cgt.Tabulate(ctx, g, cgt.Range(0, n)))
		for _, rotation := range []int{0, 40} { // positions that lie close together, and far apart
			if name == "cycles" && rotation == 0 {
				continue // it takes seconds, and differs only in what the layers show
			}
			lean := &probed{game: g, rotation: rotation, before: testkit.LiveHeap()}
			table := testkit.Must(cgt.NewSolver(lean, &cgt.Options[uint64]{MaxMemory: 17 * n}).Solve(ctx, lean.spell(0), lean.spell(start)))
			held := testkit.LiveHeap() - lean.before
			if table.Len() < n*9/10 || lean.peak > 17*n+n/4 || held > 15*int64(table.Len()) {
				t.Errorf("%s, rotated by %d: %d positions peaked at %d bytes, and hold %d", name, rotation, table.Len(), lean.peak, held)
			}
			for s, got := range table.All() {
				if p := lean.read(s); got != want.Result(p) || got != table.Result(s) {
					t.Fatalf("%s: %d is %v, want %v", name, p, got, want.Result(p))
				}
			}
		}
	}
}

// probed is a game with its positions in 64 bits, which samples the live heap as it is solved.
type probed struct {
	game            cgt.Game[int]
	rotation, calls int
	before, peak    int64
	moves           []int
}

func (g *probed) spell(p int) uint64 { return bits.RotateLeft64(uint64(p), g.rotation) }
func (g *probed) read(s uint64) int  { return int(bits.RotateLeft64(s, -g.rotation)) }

func (g *probed) Over(s uint64) (cgt.Outcome, bool) { return g.game.Over(g.read(s)) }

func (g *probed) AppendMoves(dst []uint64, s uint64) []uint64 {
	g.calls++
	if g.calls%100_000 == 0 {
		g.peak = max(g.peak, testkit.LiveHeap()-g.before)
	}
	g.moves = g.game.AppendMoves(g.moves[:0], g.read(s))
	for _, move := range g.moves {
		dst = append(dst, g.spell(move))
	}
	return dst
}

func TestSolveNoticesRulesThatChange(t *testing.T) {
	const n = 20_000
	calls := 0
	g := cgt.NormalPlay(func(dst []int, p int) []int {
		if p < 0 {
			return append(dst, 0)
		}
		calls++
		if p%100 == 0 {
			return append(dst, (p+1)%n, -calls)
		}
		return slices.Repeat([]int{(p + 1) % n, p / 2}, 10)
	})
	testkit.WantError(t, testkit.ErrOf(cgt.NewSolver(g, &cgt.Options[int]{MaxMemory: 90 * n}).Solve(ctx, 0)), cgt.ErrInvalidGame, "same moves twice")
}
