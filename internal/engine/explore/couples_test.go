package explore_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/heapgame"
	"github.com/cgt/cgt/internal/testkit"
)

// A sum is some parts, by their numbers from 1 up. It has room for any that these tests reach.
type sum [12]int

// sums is a game of parts: a move in part i leaves one of the pairs in sums[i], whose
// parts are at most i-1 together. Part 0 is nothing.
type sums [][][2]int

func drawSums(t *rapid.T, most int) sums {
	g := make(sums, rapid.IntRange(2, most).Draw(t, "parts"))
	for i := 1; i < len(g); i++ {
		g[i] = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) [2]int {
			larger := i - 1 - rapid.IntRange(0, i-1).Draw(t, "fall")
			return [2]int{larger, rapid.IntRange(0, min(larger, i-1-larger)).Draw(t, "smaller")}
		}), 0, 3+most/2).Draw(t, "moves")
	}
	return g
}

func (g sums) drawSum(t *rapid.T) (s sum) {
	for i := range rapid.IntRange(0, 3).Draw(t, "count") {
		s[i] = len(g) - 1 - rapid.IntRange(0, len(g)-1).Draw(t, "part")
	}
	return s
}

func (sums) Over(sum) (cgt.Outcome, bool) { return cgt.Unknown, false }

func (g sums) AppendMoves(dst []sum, s sum) []sum {
	for i, part := range s {
		for _, left := range g[part] {
			next := s
			next[i], next[slices.Index(s[:], 0)] = left[0], left[1]
			dst = append(dst, next)
		}
	}
	return dst
}

func (sums) appendParts(dst []sum, s sum) []sum {
	for _, part := range s {
		if part > 0 {
			dst = append(dst, sum{part})
		}
	}
	return dst
}

// slowValues is the definition of each part's Grundy value.
func (g sums) slowValues() []int {
	values := make([]int, len(g))
	for i, moves := range g {
		for slices.ContainsFunc(moves, func(left [2]int) bool { return values[left[0]]^values[left[1]] == values[i] }) {
			values[i]++
		}
	}
	return values
}

func (s sum) value(values []int) (value int) {
	for _, part := range s {
		value ^= values[part]
	}
	return value
}

func checkSum(t testkit.Reporter, g sums, want []int, v *cgt.Solver[sum], s sum, question int) {
	t.Helper()
	var winning []sum
	for _, move := range g.AppendMoves(nil, s) {
		if move.value(want) == 0 && !slices.Contains(winning, move) {
			winning = append(winning, move)
		}
	}
	switch question % 4 {
	case 0:
		testkit.Equal(t, fmt.Sprint("Grundy of ", s), testkit.Must(v.Grundy(ctx, s)), s.value(want))
	case 1:
		testkit.Equal(t, fmt.Sprint(s, " is lost"), testkit.Must(v.Outcome(ctx, s)) == cgt.Loss, s.value(want) == 0)
	case 2:
		testkit.Equal(t, fmt.Sprint("WinningMoves of ", s), testkit.Must(v.WinningMoves(ctx, s)), winning)
	default:
		if move, _ := v.Player(nil)(ctx, s); winning != nil && !slices.Contains(winning, move) {
			t.Fatalf("the player moves from %v to %v, not to one of %v", s, move, winning)
		}
	}
}

func TestCouplesAgainstDefinition(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := drawSums(t, 30)
		want, v := g.slowValues(), cgt.NewSolver(g, &cgt.Options[sum]{AppendParts: g.appendParts})
		for range 6 {
			checkSum(t, g, want, v, g.drawSum(t), rapid.IntRange(0, 3).Draw(t, "question"))
		}
	})
}

// These are deep enough for the exhaustive search, wide enough for ordering, and have values past those that couples take.
func TestLargeSumsAgainstDefinition(t *testing.T) {
	for seed, c := range []struct{ parts, moves, fall, smaller int }{
		{3000, 4, 3, 1}, {20_000, 12, 3000, 9}, {8000, 30, 2000, 200}, {1500, 120, 700, 100}, {300, 300, 300, 1},
	} {
		rng, g := testkit.Seeded(uint64(seed)), make(sums, c.parts)
		for i := 1; i < len(g); i++ {
			for range 1 + rng.IntN(c.moves) {
				g[i] = append(g[i], [2]int{max(i-1-rng.IntN(c.fall), 0), rng.IntN(min(i, c.smaller))})
			}
		}
		want, v := g.slowValues(), cgt.NewSolver(g, &cgt.Options[sum]{AppendParts: g.appendParts})
		for question := 1; question < 40; question++ {
			checkSum(t, g, want, v, sum{c.parts - question, rng.IntN(c.parts) * (question / 20)}, question)
		}
	}
}

// The exhaustive search would store every region.
func TestCouplesSkipPositions(t *testing.T) {
	// A move takes two neighbouring squares of a 4 by 5 board.
	grid := cgt.NormalPlay(func(dst []uint64, b uint64) []uint64 {
		for _, step := range []int{1, 8} {
			for rest := b & (b >> step); rest != 0; rest &= rest - 1 {
				p := rest & -rest
				dst = append(dst, b&^(p|p<<step))
			}
		}
		return dst
	})
	regions := func(dst []uint64, b uint64) []uint64 {
		for b != 0 {
			region := b & -b
			for before := uint64(0); region != before; {
				before, region = region, b&(region|region<<1|region>>1|region<<8|region>>8)
			}
			dst = append(dst, region)
			b &^= region
		}
		return dst
	}
	const start = 0x1f1f1f1f
	all := map[uint64]bool{}
	for b := range testkit.Must(cgt.Solve(ctx, grid, start)).All() {
		for _, region := range regions(nil, b) {
			all[region] = true
		}
	}
	couples := cgt.NewSolver(grid, &cgt.Options[uint64]{AppendParts: regions})
	testkit.Equal(t, "the value", testkit.Must(couples.Grundy(ctx, start)), testkit.Must(cgt.NewSolver(grid, nil).Grundy(ctx, start)))
	if couples.Len() > len(all)*4/5 {
		t.Errorf("couples stored %d regions of %d", couples.Len(), len(all))
	}
}

func TestHeapsCostLittleMoreThanOneListingEach(t *testing.T) {
	const n = 600
	for name, g := range map[string]cgt.Game[cgt.Heaps]{
		"nim": cgt.Nim{}, "take-away": cgt.Nim{MaxTake: 5}, "kayles": testkit.Must(heapgame.Parse("kayles")),
	} {
		listings := 0
		counted := cgt.NormalPlay(func(dst []cgt.Heaps, h cgt.Heaps) []cgt.Heaps {
			listings++
			return g.AppendMoves(dst, h)
		})
		testkit.Must(cgt.NewSolver(counted, &cgt.Options[cgt.Heaps]{AppendParts: cgt.SplitHeaps}).Grundy(ctx, cgt.NewHeaps(n)))
		if listings > n+n/2 {
			t.Errorf("%s: %d listings for %d heaps", name, listings, n)
		}
	}
}
